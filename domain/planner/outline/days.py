"""One day's outline: the anchors, which are the stops that cut it, the gaps between them, and each block's stops."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.clock import instant_at, round_up
from domain.itinerary.stops import Meal, Stop, Transfer, Visit
from domain.itinerary.times import due, is_journey, is_night_away, keeps_its_time, overlaps, release, span, starting
from domain.planner.outline.appointments import between_the_others, times_for
from domain.planner.outline.blocks import holds, with_journeys, with_meals, with_pace
from domain.planner.outline.front_desk import desk_stops
from domain.planner.outline.gaps import fill_gap
from domain.planner.outline.model import DayOutline, Gap, Part, TimeBlock
from domain.planner.outline.setting import DaySetting
from domain.planner.outline.ways import is_drive
from domain.planner.task import in_a_bookings_way


def outline_day(setting: DaySetting) -> DayOutline:
    task, route = setting.task, setting.route
    past = {stop.key for stop in task.past_of(route.date)}
    fixed = [stop for stop in task.fixed_on(route.date) if stop.key not in past and not is_journey(stop)]
    anchors = [*(journey.stop for journey in setting.journeys), *filter(is_night_away, fixed), *_legs_kept(setting)]
    inside = [*(stop for stop in fixed if not is_night_away(stop)), *desk_stops(setting, [*anchors, *fixed])]
    parts = _lay_out(setting, anchors, inside)
    ends_on_the_train = parts and isinstance(parts[-1], Transfer) and span(parts[-1])[1] <= setting.until
    if route.by_night and not (ends_on_the_train or any(map(setting.holds_the_night, anchors))):
        return outline_day(replace(setting, route=replace(route, by_night=False, via=route.end.lodging or route.via)))
    if task.context.is_by_hand:
        parts = [part for part in parts if not isinstance(part, Transfer) or part in anchors]
    parts = with_journeys(setting, with_pace(setting, with_meals(setting, parts)))
    last = [part for part in parts[-1:] if not isinstance(part, TimeBlock)]
    return DayOutline(day=setting.empty_day(last), parts=tuple(parts))


def _legs_kept(setting: DaySetting) -> list[Stop]:
    """The earlier transfers and cruise; but a drive with sights on the way is laid anew along them."""
    route, task = setting.route, setting.task
    kept = [setting.at_the_new_doors(stop) for stop in route.legs_to_keep if stop not in task.past_of(route.date)]
    kept = [stop for stop in kept if not _is_missed(setting, stop, kept)]
    if not task.has_same_bookings:
        fixed = task.fixed_on(route.date)
        kept = [stop for stop in kept if not task.is_replaced(stop)]
        clashing = [stop for stop in kept if any(overlaps(stop, other) for other in fixed)]
        clashing += [stop for stop in kept if span(stop)[1] > setting.until or span(stop)[0] < setting.awake_from]
        cuts_in = any(not _is_beside(setting, stop, kept) for stop in fixed)
        if clashing or cuts_in or not setting.is_as_planned:
            kept = [stop for stop in kept if isinstance(stop, Visit) and stop not in clashing]
    drives = [stop for stop in kept if isinstance(stop, Transfer)]
    is_ours = drives and not setting.journeys and not any(keeps_its_time(stop) or stop.chosen for stop in drives)
    start, end = route.start.base, route.via
    way = setting.region.connect(start, end) if is_ours and start and end and start.town != end.town else None
    return [stop for stop in kept if stop not in drives] if way and is_drive(setting, way) else kept


def _is_missed(setting: DaySetting, stop: Stop, legs: Sequence[Stop]) -> bool:
    """A cruise does not wait for one who is running late."""
    if not (start := setting.task.resume_on(setting.route.date)) or not isinstance(stop, Visit):
        return False
    at, here = start.at, start.location
    for leg in legs[: legs.index(stop)]:
        at, here = round_up(at + setting.minutes(here, leg.entrance)) + leg.minutes, leg.location
    return at + setting.minutes(here, stop.location) > span(stop)[0]


def _is_beside(setting: DaySetting, stop: Stop, legs: Sequence[Stop]) -> bool:
    """Whether a fixed stop can be reached from the transfers around it."""
    before = [leg for leg in legs if span(leg) < span(stop)][-1:]
    after = [leg for leg in legs if span(leg) > span(stop)][:1]
    ways = [*((leg, stop) for leg in before), *((stop, leg) for leg in after)]
    return all(release(one) + setting.minutes(one.location, other.entrance) <= due(other) for one, other in ways)


def _lay_out(setting: DaySetting, anchors: list[Stop], inside: list[Stop]) -> list[Part]:
    """Lays the fixed stops into the blocks. One that no block can hold becomes an anchor, and cuts the day anew."""
    parts = _cut(setting, sorted(anchors, key=span))
    for stop in inside:
        if not (held := _holding([stop], parts, setting)):
            return _lay_out(setting, [*anchors, stop], [other for other in inside if other is not stop])
        parts = held
    for appointment in setting.appointments:
        if held := _holding(times_for(appointment, setting, parts), parts, setting):
            parts = held
            continue
        setting = replace(setting, appointments=[other for other in setting.appointments if other is not appointment])
        if anchor := between_the_others(appointment, setting, parts, [*anchors, *inside]):
            return _lay_out(setting, [*anchors, anchor], inside)
    stranded = _stranded(setting, parts)
    return _lay_out(setting, [*anchors, stranded], inside) if stranded else parts


def _holding(choices: Iterable[Stop], parts: list[Part], setting: DaySetting) -> list[Part] | None:
    """The parts with the first of these stops that some block can hold."""
    for stop in choices:
        for k, block in enumerate(parts):
            if isinstance(block, TimeBlock) and holds(block, stops := sorted([*block.fixed, stop], key=span), setting):
                return [*parts[:k], replace(block, fixed=tuple(stops)), *parts[k + 1 :]]
    return None


def _stranded(setting: DaySetting, parts: Sequence[Part]) -> Stop | None:
    """A stop that the traveller chose for a time when nothing is planned, such as before the flight out."""
    task, was, taken = setting.task, setting.was, [part for part in parts if not isinstance(part, TimeBlock)]
    blocks = [[instant_at(b.date, m, b.town.time_zone) for m in b.bounds] for b in parts if isinstance(b, TimeBlock)]
    for stop in was.stops if was and task.keeps_route and task.has_same_bookings else ():
        start, end = span(stop)
        is_planned = any(overlaps(stop, other) for other in taken) or any(start < b[1] and b[0] < end for b in blocks)
        if stop.chosen and not is_planned and start >= setting.awake_from:
            return stop
    return None


def _cut(setting: DaySetting, anchors: Sequence[Stop]) -> list[Part]:
    """The anchors, with each gap between them filled, unless the traveller has not arrived then or has left."""
    task, is_present, gap, parts = setting.task, setting.wakes_in_trip, _first_gap(setting), list[Part]()
    leads_into_trip = {journey.stop.key: journey.into_trip for journey in setting.journeys}
    past, fixed = ({stop.key for stop in stops} for stops in (task.past_of(setting.route.date), task.fixed))
    for stop in anchors:
        if isinstance(stop, Transfer) and not (keeps_its_time(stop) or stop.key in fixed):
            arrival = gap.free_at + setting.minutes(gap.here, stop.entrance)
            stop = starting(stop, max(span(stop)[0], round_up(arrival)))  # a driver waits
        if stop.key not in past:
            if not is_present and isinstance(stop, Visit | Meal) and stop.locked and not task.has_same_bookings:
                raise in_a_bookings_way(stop)
            parts += fill_gap(setting, replace(gap, next_stop=stop)) if is_present else []
            so_far = parts[-1].end.location if parts and isinstance(parts[-1], TimeBlock) else gap.here
            parts, gap = [*parts, stop], gap.after(stop, so_far)
        is_present = leads_into_trip.get(stop.key, is_present or is_journey(stop))
    is_over = bool(parts) and isinstance(parts[-1], Stop) and setting.holds_the_night(parts[-1])
    return [*parts, *fill_gap(setting, gap)] if is_present and not is_over else parts


def _first_gap(setting: DaySetting) -> Gap:
    night, start = setting.route.start, setting.start
    past = start.past if start else ()
    has_travelled = any(map(is_journey, past))
    travels_on = any(isinstance(stop, Transfer) for stop in setting.was.stops[len(past) :]) if setting.was else False
    return Gap(
        here=(start and start.location) or night.location,
        free_at=setting.awake_from,
        is_first=not past,
        lodging=None if has_travelled else night.lodging,
        has_arrived=has_travelled and not travels_on,
    )
