"""Turns the solver's routes into days: stops with their times, legs, scores and reasons."""

from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.clock import moment_at, round_up
from domain.geo import Place
from domain.itinerary.costs import meal_cost, ticket_cost
from domain.itinerary.limits import PACE
from domain.itinerary.plan import Day
from domain.itinerary.scoring import site_score
from domain.itinerary.stops import Meal, Rest, Stop, Transfer, Visit
from domain.itinerary.wording import say
from domain.planner.draft import Draft, Eatery, Slot
from domain.planner.outline.cruises import BOARDS, LANDS
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.outline.transfers import transfer_name
from domain.planner.pauses import spans_of, spots_along
from domain.planner.prizes import dishes_to_look_for
from domain.planner.reasons import reason_for
from domain.travel.legs import Leg, LegMode, LegSource
from domain.travel.roads import Waypoint

LATEST_SETTING_OUT = 13 * 60  # so that a drive with nothing before it is over by dark
SHORTEST_DRIVE = 5


def day_of(draft: Draft, outline: DayOutline) -> Day:
    stops: list[Stop] = []
    return_leg = None
    for part in outline.parts:
        if isinstance(part, Transfer):
            transfer = replace(part, leg=return_leg)
            if stops and outline.overnight is None and part is outline.parts[-1] and _is_free_to_leave(draft):
                transfer = _without_waiting(transfer, stops[-1])
            stops.append(_as_locked(transfer, draft))
            return_leg = None
        else:
            more, return_leg = _frame_stops(draft, part)
            stops += more
    return Day(
        date=outline.date,
        time_zone=outline.town.time_zone,
        start=outline.start.location,
        end=outline.end.location,
        overnight=outline.overnight,
        stops=tuple(stops),
        return_leg=return_leg,
        forecast=draft.forecasts[outline.town.id, outline.date],
    )


def _is_free_to_leave(draft: Draft) -> bool:
    return not draft.request.departure_time and not any(isinstance(stop, Transfer) for stop in draft.locked)


def _without_waiting(home: Transfer, last: Stop) -> Transfer:
    """The way home, from when the day's last stop is over. Dinner is then had at home, if they are back by it."""
    ready = last.ends_at + timedelta(minutes=round_up(home.leg.minutes if home.leg else 0))
    early = home.starts_at - max(ready, home.starts_at.replace(hour=10, minute=0))
    if early <= timedelta(0) or MealKind.LUNCH in home.included_meals:
        return home
    ends_at = home.ends_at - early
    meals = home.included_meals if ends_at.hour >= 19 else ()
    return replace(home, starts_at=home.starts_at - early, ends_at=ends_at, included_meals=meals)


def _frame_stops(draft: Draft, block: TimeBlock) -> tuple[list[Stop], Leg | None]:
    slots = draft.routes[block]
    legs = [_leg(draft, one, other) for one, other in pairwise(spots_along(block, slots))]
    spans = spans_of(block, slots, draft.roads)
    drives = _drives(draft, slots, legs) if block.leaves else []
    stops: list[Stop] = []
    last_leg: Leg | None = None
    for k, leg in enumerate(legs):
        slot, last_leg = slots[k] if k < len(slots) else None, None if k in drives else leg
        if k in drives:
            sets_out = min(spans[0][0] - round_up(leg.minutes), LATEST_SETTING_OUT) if slots else block.opens
            transfer = _transfer(draft, block, leg, spans[k - 1][1] if k else sets_out, slot, is_last=k == max(drives))
            stops.append(_as_locked(transfer, draft))
        if slot:
            stops.append(_stop(draft, block, slot, *spans[k], last_leg))
    if block.cruise:
        return [*stops, _cruise(draft, block, block.cruise, last_leg)], None
    return stops, last_leg if stops or block.start != block.end else None


def _drives(draft: Draft, slots: list[Slot], legs: list[Leg]) -> list[int]:
    """On a day that moves on by road, the legs that are its transfer: the longest, as many as pass the pace."""
    busy = sum(slot.minutes for slot in slots if isinstance(slot.what, Site)) + sum(leg.minutes for leg in legs)
    first, *others = sorted(range(len(legs)), key=lambda k: -legs[k].minutes)
    drives, busy = [first], busy - legs[first].minutes
    for k in sorted(others, key=lambda k: legs[k].mode is LegMode.WALK):
        if busy > PACE[draft.request.pace].minutes and legs[k].minutes >= SHORTEST_DRIVE:
            drives, busy = [*drives, k], busy - legs[k].minutes
    return drives


def _leg(draft: Draft, one: Waypoint, other: Waypoint) -> Leg:
    leg = draft.roads.leg(one, other)
    return replace(leg, path=draft.paths.get((one, other), leg.path)) if leg.source is LegSource.ROUTED else leg


def _stop(draft: Draft, block: TimeBlock, slot: Slot, start: int, end: int, leg: Leg | None) -> Stop:
    request, what, language = draft.request, slot.what, draft.request.language
    starts_at, ends_at = (moment_at(block.date, minute, block.town.time_zone) for minute in (start, end))
    location = slot.waypoint.location
    if isinstance(what, Site):
        return _visit(draft, block, what, start, end, leg, (slot.meal,) if slot.meal else ())
    if isinstance(what, Eatery) and slot.meal:
        restaurant = what.restaurant
        return Meal(
            key=f"{slot.meal}-{block.date}",
            name=restaurant.name if restaurant else say(f"free_{slot.meal}", language),
            location=location,
            starts_at=starts_at,
            ends_at=ends_at,
            leg=leg,
            kind=slot.meal,
            restaurant_id=restaurant.id if restaurant else None,
            dishes=restaurant.specialties if restaurant else dishes_to_look_for(block.town, draft.request),
            cost=meal_cost(restaurant, request, draft.currency),
        )
    if what is None or isinstance(what, Eatery):
        key = f"rest-{block.date}-{slot.earliest // 60}"
        return Rest(
            key=key, name=say("rest", language), location=location, starts_at=starts_at, ends_at=ends_at, leg=leg
        )
    return replace(what, leg=leg)


def _visit(
    draft: Draft, block: TimeBlock, site: Site, start: int, end: int, leg: Leg | None, meals: tuple[MealKind, ...]
) -> Visit:
    request, forecast = draft.request, draft.forecasts[block.town.id, block.date]
    starts_at, ends_at = (moment_at(block.date, minute, block.town.time_zone) for minute in (start, end))
    hour, parts = forecast.nearest(starts_at), draft.sights.parts.get(site.id, [])
    return Visit(
        key=f"visit-{site.id}",
        name=site.name.of(request.language),
        location=draft.waypoint_of(site).location,
        starts_at=starts_at,
        ends_at=ends_at,
        leg=leg,
        included_meals=meals,
        site_id=site.id,
        score=site_score(site, request, block.start.location.km_to(site.location), hour),
        reason=reason_for(site, parts, request, starts_at, ends_at, hour, is_must=site.id in draft.sights.must),
        part_ids=tuple(part.id for part in parts),
        cost=ticket_cost(site, request.people, draft.currency),
    )


def _cruise(draft: Draft, block: TimeBlock, site: Site, leg: Leg | None) -> Visit:
    meals = tuple(kind for kind in (MealKind.LUNCH, MealKind.DINNER, MealKind.BREAKFAST) if kind in draft.request.meals)
    return _visit(draft, block, site, BOARDS, 24 * 60 + LANDS, leg, meals)


def _transfer(
    draft: Draft, block: TimeBlock, leg: Leg, leaves: int, arrives: Slot | None, *, is_last: bool
) -> Transfer:
    """A long leg of a day that moves on by road."""
    language, town = draft.request.language, block.town
    location = arrives.waypoint.location if arrives else block.end.location
    starts_at = moment_at(block.date, leaves, town.time_zone)
    name, to = transfer_name(block.leaves or town, town, leg.mode, language), town.name.of(language)
    if location.km_to(town.location) > 15 or not is_last:
        name = say("on_the_road", language, town=to)
        to = arrives.what.name.of(language) if arrives and isinstance(arrives.what, Site) else name
    return Transfer(
        key=f"transfer-{block.date}-{town.id}-{leaves}",
        name=name,
        location=location,
        starts_at=starts_at,
        ends_at=starts_at + timedelta(minutes=round_up(leg.minutes)),
        to=Place(to, location, town.time_zone),
        mode=leg.mode,
        meters=leg.meters,
        via=leg.piers,
        path=leg.path,
    )


def _as_locked(transfer: Transfer, draft: Draft) -> Stop:
    """A locked transfer keeps its key and its lock, if the new outline has it at the same time."""
    for stop in draft.locked:
        if isinstance(stop, Transfer) and (stop.starts_at, stop.to) == (transfer.starts_at, transfer.to):
            return replace(stop, leg=transfer.leg)
    return transfer
