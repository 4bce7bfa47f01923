"""Moves a route's nights to suit what is fixed. Bookings settle some; the rest stay as planned as far as they can."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from domain.catalog.destination import Town
from domain.clock import minute_of
from domain.geo import Coordinates, Place
from domain.itinerary.limits import DAWN_START, DAY_END, DAY_START
from domain.itinerary.plan import seen_in
from domain.itinerary.stops import BookedStop, Stop, Visit
from domain.itinerary.times import is_journey, is_night_away, margins
from domain.planner.outline.anchors import Anchor
from domain.planner.outline.model import Night, RouteDay
from domain.planner.outline.region import SAME_STAY_KM, SAME_TOWN_KM, Region
from domain.planner.outline.route import homes_of
from domain.planner.task import Task
from domain.travel.terminals import flight_door_to_door

# In nights that are not spent where they were planned:
SEEING_A_TOWN, TURNING_THE_ROUTE = 12.0, 3.0
PER_KM_MOVED, PER_KM_TO_A_BOOKING, PER_HOUR_BEFORE_DAWN = 1 / 150, 1 / 25, 2.0
FOR_A_TICKET = 3  # times the cost of the way to an airport, since it is made there and back
NEARBY_KM = 40
MINUTES_PER_KM, AT_A_PINCH = 1.5, 60  # roughly, door to door
WIDTH = 60  # of the search
LANDS_TO_SLEEP_BEFORE = 4  # o'clock


@dataclass(frozen=True, slots=True)
class _Path:
    cost: float
    nights: tuple[Night, ...]
    seen: frozenset[Town]


def fit_route(task: Task, region: Region, route: list[RouteDay], journeys: Sequence[Anchor]) -> list[RouteDay]:
    if not (task.fixed or task.appointments or task.resume or task.context.reservations or not task.has_same_bookings):
        return route
    planned, dates = [route[0].start, *(day.end for day in route)], [route[0].date - timedelta(1), *task.request.dates]
    options = [_options(task, region, day, night, journeys) for day, night in zip(dates, planned, strict=True)]
    has_a_choice = any(len(each) > 1 for each in options)
    nights = _cheapest(task, region, options, journeys) if has_a_choice else [each[0] for each in options]
    for end, beside in ((0, 1), (-1, -2)):  # a trip starts and ends at its hotel, not in the middle of that town
        here, there = nights[end], nights[beside]
        if here.lodging and there.stay and not here.stay and _km(here.location, there.location) <= SAME_STAY_KM:
            nights[end] = here if task.is_past(dates[end] + timedelta(1)) else replace(there, stay=None)
    return [_between(day, start, end) for day, (start, end) in zip(route, pairwise(nights), strict=True)]


def _between(day: RouteDay, start: Night, end: Night) -> RouteDay:
    def is_same(one: Night, other: Night) -> bool:
        is_alike = bool(one.base and other.base) and one.is_home == other.is_home
        return one.location == other.location or (is_alike and _km(one.location, other.location) <= SAME_TOWN_KM)

    is_as_planned = is_same(day.start, start) and is_same(day.end, end)
    by_night = day.by_night and is_as_planned and not end.stay
    lodgings = [base for base in (None if by_night else end.lodging, start.lodging) if base]
    if is_as_planned and day.via:
        lodgings = [base for base in lodgings if base.location.km_to(day.via.location) <= SAME_TOWN_KM]
    keeps = is_as_planned and not (end.stay and any(map(is_night_away, day.legs_to_keep)))
    via = lodgings[0] if lodgings else day.via
    if day.by_night and not by_night:
        via = end.lodging or via
    legs = day.legs_to_keep if keeps else ()
    return replace(day, start=start, end=end, via=via, by_night=by_night, is_as_planned=keeps, legs_to_keep=legs)


def _options(task: Task, region: Region, day: date, planned: Night, journeys: Sequence[Anchor]) -> list[Night]:
    """Where the night after a date could be spent."""
    request, language = task.request, task.request.language
    if task.resume and (was := task.earlier_days.get(day + timedelta(1))) and day < task.resume.date:
        return [planned if planned.location == was.start else region.night_at(was.start)]
    is_settled = task.keeps_route and task.has_same_bookings
    if elsewhere := _on_board(day, task.fixed) or _on_the_way(day, journeys):
        return [replace(planned, base=None) if is_settled else elsewhere]
    stay = next((each for each in task.context.reservations if day in each.nights), None)
    if stay and stay.start and stay.start.location:
        base = region.base_at(stay.start.location)
        base = region.base_in(base.town) if stay.is_roughly_placed else base
        return [Night(base.location, base, Place(stay.title, base.location, base.town.time_zone), stay)]
    if is_settled:
        return [planned]
    if not stay and day in (request.start_date - timedelta(1), task.last_date):
        home = planned.base if planned.is_home else homes_of(request, task.context.atlas)[day == task.last_date]
        arrived = next((j.stop.location for j in reversed(journeys) if j.date == day), None)
        if home and not (arrived and arrived.km_to(home.location) > 4 * NEARBY_KM):
            return [Night(home.location, home, is_home=True)]
    was_booked = planned.location in region.booked_before or _is_ticketed(task, day)
    as_planned = planned.lodging.town if planned.lodging and not was_booked else None
    return [planned if town == as_planned else Night.at(region.base_in(town), language) for town in region.towns]


def _is_ticketed(task: Task, day: date) -> bool:
    """A planned night on board gives way to a ticket for that cruise."""
    visits = task.earlier_days[day].visits if task.keeps_route and day in task.earlier_days else []
    return any(is_night_away(visit) and visit.site_id in task.ticketed for visit in visits)


def _on_board(day: date, fixed: Sequence[Stop]) -> Night | None:
    """A booked or locked cruise or trek is where its nights are spent."""
    for stop in fixed:
        is_a_bed = isinstance(stop, BookedStop | Visit) and not is_journey(stop) and is_night_away(stop)
        if is_a_bed and stop.starts_at.date() <= day < stop.ends_at.date():
            return Night(stop.location, place=Place(stop.name, None, str(stop.ends_at.tzinfo)))
    return None


def _on_the_way(day: date, journeys: Sequence[Anchor]) -> Night | None:
    """A night before the arrival, on a journey, or after the departure."""
    if not (made := [journey for journey in journeys if journey.date <= day]):
        return Night(journeys[0].stop.entrance) if journeys and not journeys[0].from_trip else None
    last, landing = made[-1], made[-1].stop.ends_at
    if (landing.date(), landing.hour) >= (day + timedelta(1), LANDS_TO_SLEEP_BEFORE):
        return Night(last.stop.location, place=Place(last.stop.name, None, str(landing.tzinfo)))
    return None if last.into_trip else Night(last.stop.location)


def _cheapest(task: Task, region: Region, options: list[list[Night]], journeys: Sequence[Anchor]) -> list[Night]:
    """A beam search over the nights, for the route as it was planned and for that route turned round."""
    dates, goals = task.request.dates, _goals(task, region)
    days = [
        ([j for j in journeys if j.date == day], [s for s in task.fixed_on(day) if not is_journey(s)]) for day in dates
    ]

    def best(usual: Sequence[Town | None], handicap: float) -> _Path:
        paths = [_Path(handicap, (), frozenset())]
        for k, choices in enumerate(options):
            longer: dict[object, _Path] = {}
            for path, night in ((path, night) for path in paths for night in choices):
                town = night.lodging and night.lodging.town
                cost = path.cost + bool(usual[k] and town != usual[k])
                if k:
                    before = path.nights[-1]
                    as_planned = (before.lodging and before.lodging.town, town) == (usual[k - 1], usual[k])
                    cost += _day_cost(before, night, *days[k - 1], as_planned)
                at = night.location if town and (0 < k < len(dates) or town == usual[k]) else None
                new = {goal for goal in goals - path.seen if at and _serves(night, goal, at)}
                step = _Path(cost - SEEING_A_TOWN * len(new), (*path.nights, night), path.seen | new)
                if (key := (night.location, step.seen)) not in longer or step.cost < longer[key].cost:
                    longer[key] = step
            paths = sorted(longer.values(), key=lambda path: path.cost + _haste(path, usual[: k + 1]))[:WIDTH]
        return min(paths, key=lambda path: path.cost)

    return list(min(best(region.usual, 0), best(region.usual[::-1], TURNING_THE_ROUTE), key=lambda p: p.cost).nights)


def _goals(task: Task, region: Region) -> set[Town]:
    """The towns that should have a night: those planned, and destinations that earlier bookings crowded out."""
    context, goals = task.context, set(filter(None, region.usual))
    if task.previous and task.previous.reservations and task.keeps_route:
        seen = {context.sites[id].town_id for id in seen_in(task.previous.stops) if id in context.sites}
        destinations = (context.atlas.destinations[id] for id in task.request.destination_ids)
        goals |= {each.base for each in destinations if not any(town.id in seen for town in each.towns)}
    beds = [night.location for day in task.request.dates if (night := _on_board(day, task.fixed)) and night.location]
    return {goal for goal in goals if all(bed.km_to(goal.location) > SAME_STAY_KM for bed in beds)}


def _serves(night: Night, goal: Town, at: Coordinates) -> bool:
    return goal.location.km_to(at) <= SAME_STAY_KM if night.stay else bool(night.base and night.base.town == goal)


def _haste(path: _Path, usual: Sequence[Town | None]) -> float:
    """Seeing a town ahead of its time is no gain yet, and must not crowd the patient paths out of the search."""
    return SEEING_A_TOWN * len(path.seen - set(usual))


def _day_cost(start: Night, end: Night, journeys: Sequence[Anchor], fixed: Sequence[Stop], as_planned: bool) -> float:
    kms = (_km_to_reach(stop, start, end, is_carried=bool(journeys)) for stop in fixed)
    cost = sum(_detour(km) for km in kms) * FOR_A_TICKET
    terminals = (at for journey in journeys for at in (journey.stop.entrance, journey.stop.location))
    points = [start.location, *terminals, end.location]
    if not journeys or not all(points[1:-1]):
        km = _km(start.location, end.location)
        return cost + (0 if as_planned or km < 1 else 1 + km * PER_KM_MOVED)
    ways = [_km(*pair) for pair in [*pairwise(points)][::2]]
    first = journeys[0]
    due = minute_of(first.stop.starts_at) - sum(margins(first.stop))
    before_dawn = max(0, DAWN_START - (due - ways[0] * MINUTES_PER_KM)) / 60
    return cost + sum(map(_detour, ways)) + ways[0] / 100 * min(before_dawn, 5) * PER_HOUR_BEFORE_DAWN


def _km_to_reach(stop: Stop, start: Night, end: Night, *, is_carried: bool) -> float:
    """From the nearer night; but an early stop needs the night before close by, and a late one the night after."""
    kms = [night.location.km_to(stop.location) if night.location and stop.location else None for night in (start, end)]
    spare = minute_of(stop.starts_at) - DAY_START, DAY_END - minute_of(stop.starts_at) - stop.minutes
    tight = [
        km
        for km, minutes in zip(kms, spare, strict=True)
        if km and min(km * MINUTES_PER_KM, flight_door_to_door(km)) > minutes + AT_A_PINCH
    ]
    return max(tight) if tight and not is_carried else min((km for km in kms if km is not None), default=0)


def _km(one: Coordinates | None, other: Coordinates | None) -> float:
    return one.km_to(other) if one and other else 0


def _detour(km: float) -> float:
    return max(0, km - NEARBY_KM) * PER_KM_TO_A_BOOKING
