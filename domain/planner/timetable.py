"""Turns what the solver selected into stops, and has `schedule` give each day its times and legs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise

from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.catalog.transport import LegMode
from domain.clock import instant_at, moment_at, round_up
from domain.geo import Coordinates, Place
from domain.itinerary.keys import Keys, event_key
from domain.itinerary.limits import PACE
from domain.itinerary.new_stops import new_meal, new_visit, rescore
from domain.itinerary.order import StopOrder, start_after
from domain.itinerary.plan import Day, site_id_of
from domain.itinerary.rules import Violation
from domain.itinerary.schedule import schedule
from domain.itinerary.stops import BookedStop, CustomStop, Rest, Stop, Transfer
from domain.itinerary.themes import FOR_THE_NIGHT, is_beach_time
from domain.itinerary.times import is_at_a_trip_end, is_free_time, overlaps, span, starting
from domain.itinerary.wording import say
from domain.planner.eateries import Eatery
from domain.planner.options.model import Event, Forecasts, Slot
from domain.planner.outline.blocks import spans
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.outline.transfers import leave_when_done, straight_from, transfer_name
from domain.planner.pauses import effort_of, waypoints_along
from domain.planner.selection import Selection
from domain.planner.task import Task
from domain.requests.model import Arrangement, Interest, TripRequest
from domain.travel.legs import Leg, LegSource
from domain.travel.roads import Waypoint

LATEST_SETTING_OUT = 13 * 60  # so that a drive with nothing before it is over by dark
IN_TOWN_KM = 15
AN_AFTERNOON = 165  # minutes
SHORTEST_DRIVE, A_REAL_DRIVE = 5, 45  # minutes; the second where no leg has to be taken off the pace

BlockLegs = Mapping[TimeBlock, Sequence[Leg]]  # to each slot, and then to the block's end


@dataclass(frozen=True)
class Timetable:
    days: list[Day]
    given: set[str]  # the keys of the stops that the planner took as they were, rather than made
    violations: list[Violation]  # of the days that were solved


def build_days(
    task: Task, outline: Sequence[DayOutline], selection: Selection, legs: BlockLegs, forecasts: Forecasts
) -> Timetable:
    """On a day that moves on by road, the longest legs become its transfers."""
    builder = _Builder(task, outline, selection, legs, forecasts)
    days: list[Day] = []
    violations: list[Violation] = []
    for each in outline:
        day = each.day
        if each.parts is not None:
            town = max(each.blocks, key=lambda block: block.closes - block.opens).town if each.blocks else None
            day = replace(day, forecast=forecasts[town.id, day.date]) if town else day
            start = task.resume_on(day.date) or start_after(days)
            result = schedule(day, builder.order_of(each), task.context, start)
            day, violations = result.day, violations + result.violations
        days.append(day)
    return Timetable(days, builder.given, violations)


class _Builder:
    def __init__(
        self, task: Task, outline: Sequence[DayOutline], selection: Selection, legs: BlockLegs, forecasts: Forecasts
    ) -> None:
        self.task, self.context, self.slots, self.legs, self.forecasts = (
            task,
            task.context,
            selection.slots,
            legs,
            forecasts,
        )
        known = {(stop.key, span(stop)) for stop in (*task.fixed, *(task.previous.stops if task.previous else ()))}
        timed = (stop for day in outline for stop in (*task.past_of(day.day.date), *day.timed_stops))
        self.given = {
            stop.key
            for stop in timed
            if isinstance(stop, BookedStop) or is_at_a_trip_end(stop) or (stop.key, span(stop)) in known
        }
        self.given |= {stop.key for day in outline if day.parts is None for stop in day.day.stops}
        self.given |= {slot.what.key for slots in self.slots.values() for slot in slots if isinstance(slot.what, Stop)}
        self.seen_apart = {*task.ticketed, *map(site_id_of, task.previous.stops if task.previous else ())}
        self.keys = Keys(task.previous.days if task.previous else (), self.given)

    def order_of(self, outline: DayOutline) -> StopOrder:
        stops: list[Stop] = []
        legs: dict[tuple[Coordinates | None, Coordinates | None], Leg] = {}
        pinned, way_on = set(), None
        for part in outline.parts or ():
            if isinstance(part, TimeBlock):
                stops, way_on = [*stops, *self._stops_of(part)], self.legs[part][-1]
                ends = pairwise(waypoint.location for waypoint in waypoints_along(part, self.slots[part]))
                legs |= zip(ends, self.legs[part], strict=True)
                pinned |= {stop.key for stop in part.fixed}
                continue
            stop = replace(part, leg=way_on)
            is_last = part is (outline.parts or ())[-1]
            if isinstance(stop, Transfer) and stops and is_last and self._may_leave_early(stop, outline):
                has_no_bags = self.task.request.days == 1
                stop = straight_from(stops[-1], stop, self.context.legs) if has_no_bags else stop
                stop = leave_when_done(stop, stops[-1], self.context.legs)
            stops.append(stop if stop.key in self.given else self.keys.assign(stop))
            pinned, way_on = pinned | {stops[-1].key}, None
        stops = stops if self.task.previous else _back_in_time_to_rest(stops)
        past = self.task.past_of(outline.day.date)
        return StopOrder((*past, *stops), pinned=frozenset(pinned), closes_gaps=False, legs=legs)

    def _may_leave_early(self, home: Transfer, outline: DayOutline) -> bool:
        has_its_time = (
            self.task.request.departure_time
            or home.locked
            or home.meets
            or home.departure
            or (self.task.previous and home.key in self.given)
        )
        return outline.day.date == self.task.last_date and not has_its_time

    def _stops_of(self, block: TimeBlock) -> Iterator[Stop]:
        slots, legs, waypoints = self.slots[block], self.legs[block], waypoints_along(block, self.slots[block])
        drives = self._drives(block) if block.leaves else []
        seated = {kind for slot in slots for kind in (slot.what.meals if isinstance(slot.what, Stop) else [slot.meal])}
        unseated = [kind for kind in block.meals if kind not in seated]
        for k, leg in enumerate(legs):
            slot, exact = slots[k] if k < len(slots) else None, _door_to_door(leg, *waypoints[k : k + 2])
            if k in drives:
                first = min(slots[0].earliest - round_up(leg.minutes), LATEST_SETTING_OUT) if slots else block.opens
                leaves = round_up(slots[k - 1].earliest + slots[k - 1].minutes) if k else max(first, block.bounds[0])
                drive = self._transfer(block, exact, waypoints[k], leaves, slot, is_last=k == max(drives))
                on_the_way = tuple(kind for kind in unseated if spans(drive, kind, block.date))
                unseated = [kind for kind in unseated if kind not in on_the_way]
                yield self.keys.assign(replace(drive, included_meals=on_the_way))
            if slot and isinstance(slot.what, Stop):
                at = instant_at(block.date, slot.earliest, block.town.time_zone)
                stop = slot.what if slot.what in block.fixed else starting(slot.what, at)
                yield replace(stop, leg=None if k in drives else exact)
            elif slot:
                yield self.keys.assign(self._new_stop(block, slot))

    def _drives(self, block: TimeBlock) -> list[int]:
        """On a day that moves on by road, the legs that are its transfer: the longest, as many as pass the pace."""
        slots, legs = self.slots[block], self.legs[block]
        shortest = A_REAL_DRIVE if self.task.may_pass_the_pace(block.date) else SHORTEST_DRIVE
        first, *others = sorted(range(len(legs)), key=lambda k: -legs[k].minutes)
        drives, busy = [first], effort_of(slots) + sum(leg.minutes for leg in legs) - legs[first].minutes
        for k in sorted(others, key=lambda k: legs[k].mode is LegMode.WALK):
            if busy > PACE[self.task.request.pace].minutes and legs[k].minutes >= shortest:
                drives, busy = [*drives, k], busy - legs[k].minutes
        return drives if legs[first].minutes else []

    def _new_stop(self, block: TimeBlock, slot: Slot) -> Stop:
        context, what, location = self.context, slot.what, slot.waypoint.location
        starts_at = moment_at(block.date, slot.earliest, block.town.time_zone)
        if isinstance(what, Site):
            visit = new_visit(context, what, block.date, slot.earliest, slot.minutes)
            if slot.meal or visit.part_ids:
                parts = tuple(id for id in visit.part_ids if id not in self.seen_apart)
                visit = replace(visit, part_ids=parts, included_meals=(slot.meal,) if slot.meal else ())
            return rescore(context, visit, self.forecasts[block.town.id, block.date], [block.ends_in_town[0].location])
        if isinstance(what, Eatery) and slot.meal:
            town = context.atlas.nearest_town(location) if block.leaves else block.town
            meal = replace(new_meal(context, slot.meal, starts_at, town, what.restaurant), location=location)
            is_in = slot.meal is MealKind.DINNER and not what.restaurant and slot.waypoint == block.lodging
            is_with_hosts = is_in and block.has_a_room and FOR_THE_NIGHT in context.request.tags
            return (
                replace(meal, name=say("dinner_at_the_homestay", context.request.language)) if is_with_hosts else meal
            )
        return self._event(block, slot, what) if isinstance(what, Event) else self._rest(block, slot)

    def _event(self, block: TimeBlock, slot: Slot, event: Event) -> Stop:
        """It counts as the traveller's own, so that replans keep it."""
        language, starts_at = self.task.request.language, moment_at(block.date, slot.earliest, block.town.time_zone)
        ends_at, location = starts_at + timedelta(minutes=slot.minutes), slot.waypoint.location
        place = event.site.name.of(language) if event.site else event.restaurant.name if event.restaurant else None
        name = say("event_at", language, event=say(event.kind, language), place=place or say("your_hotel", language))
        key = event_key(event.kind)
        if not slot.meal:
            return CustomStop(key=key, name=name, location=location, starts_at=starts_at, ends_at=ends_at)
        meal = new_meal(self.context, slot.meal, starts_at, block.town, event.restaurant)
        dishes = meal.dishes if event.restaurant else ()
        return replace(meal, key=key, name=name, location=location, ends_at=ends_at, dishes=dishes, chosen=True)

    def _rest(self, block: TimeBlock, slot: Slot) -> Rest:
        """It will fill the time between its neighbours, and is named by that, unless the earlier plan had it too."""
        request, slots = self.task.request, self.slots[block]
        start = max((s.earliest + s.minutes for s in slots if s.earliest < slot.earliest), default=slot.earliest)
        start = max(start, slot.earliest - A_REAL_DRIVE) if block.leaves else start  # a drive may lie between
        until = next((s.earliest for s in slots if s.earliest > slot.earliest), block.closes)
        starts_at = moment_at(block.date, slot.earliest, block.town.time_zone)
        is_out = block.lodging and slot.waypoint not in (block.lodging, block.start, block.end)
        kind = "free_time" if is_out else _what_a_rest_is(block, start, until, request)
        rest = Rest(
            key=f"rest-{block.date}-{slot.earliest // 60}",
            name=say(kind, request.language),
            location=slot.waypoint.location,
            starts_at=starts_at,
            ends_at=starts_at + timedelta(minutes=slot.minutes),
        )
        earlier = self.task.previous.stops if self.task.previous and self.task.is_same_request else ()
        same = (was for was in earlier if is_free_time(was) and not was.chosen and overlaps(was, rest))
        if not (was := next(same, None)):
            return rest
        is_there = was.location == rest.location
        return replace(rest, name=was.name, starts_at=min(was.starts_at, starts_at) if is_there else starts_at)

    def _transfer(
        self,
        block: TimeBlock,
        leg: Leg,
        start: Waypoint,
        leaves: int,
        arrives: Slot | None,
        *,
        is_last: bool,
    ) -> Transfer:
        """A long leg of a day that moves on by road."""
        language, town = self.task.request.language, block.town
        location = arrives.waypoint.location if arrives else block.end.location
        starts_at = moment_at(block.date, leaves, town.time_zone)
        name, to = transfer_name(block.leaves or town, town, leg.mode, language), town.name.of(language)
        if start.location.km_to(block.start.location) > IN_TOWN_KM:
            name = say("on_to", language, town=to, how=say(f"by_{leg.mode}", language))
        if location.km_to(town.location) > IN_TOWN_KM or not is_last:
            name = say("on_the_road", language, town=to)
            what = arrives.what if arrives else None
            place = self.context.place_of(what) if isinstance(what, Stop) else what
            to = place.name.of(language) if isinstance(place, Site) else name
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


def _back_in_time_to_rest(stops: list[Stop]) -> list[Stop]:
    """A day trip that is over early does not wait for the hour of its way back."""
    for k, (before, way, rest) in enumerate(zip(stops, stops[1:], stops[2:], strict=False), 1):
        if isinstance(way, Transfer) and way.leg and isinstance(rest, Rest) and not (way.departure or way.meets):
            early = span(way)[0] - round_up(span(before)[1] + way.leg.minutes)
            if early >= A_REAL_DRIVE:
                moved = starting(way, span(way)[0] - early), starting(rest, span(rest)[0] - early, rest.minutes + early)
                return [*stops[:k], *moved, *stops[k + 2 :]]
    return stops


def _what_a_rest_is(block: TimeBlock, start: int, until: int, request: TripRequest) -> str:
    if block.has_bags and start <= round_up(block.opens):
        return "settle_in" if block.follows_a_journey else "freshen_up"
    is_an_afternoon = 11 * 60 < start <= 15 * 60 + 30 and until - start >= AN_AFTERNOON
    is_a_morning = start < 10 * 60 and until - start > 60
    is_by_day = block.is_free or is_an_afternoon or is_a_morning or 14 * 60 <= start <= 15 * 60 + 45
    is_for_the_sea = Interest.BEACH in request.stated_interests or block.town.known_for[:1] == (Interest.BEACH,)
    if Arrangement.NAP in request.arrangements and block.has_a_room and 11 * 60 < start <= 14 * 60 + 30:
        is_long = until - start > AN_AFTERNOON and is_for_the_sea and is_beach_time(block.town, block.date.month)
        return "nap_and_beach" if is_long else "nap"
    if is_by_day and is_for_the_sea and is_beach_time(block.town, block.date.month):
        return "beach_time"
    if is_an_afternoon:
        return "free_afternoon"
    if is_a_morning and block.has_a_room:
        return "free_morning"
    return "free_time" if block.is_free or not block.has_a_room or block.ends_the_stay else "rest"


def _door_to_door(leg: Leg, one: Waypoint, other: Waypoint) -> Leg:
    """A router's line runs only from roadside to roadside."""
    start, end = ((each.location.lng, each.location.lat) for each in (one, other))
    return replace(leg, path=tuple(dict.fromkeys((start, *leg.path, end)))) if leg.source is LegSource.ROUTED else leg
