"""One day's outline: the stops that cut it, the gaps between them, and the fixed stops inside each block."""

from collections.abc import Sequence
from dataclasses import replace

from domain.clock import instant_at, round_up
from domain.itinerary.stops import Meal, Stop, Transfer, Visit
from domain.itinerary.times import (
    due,
    is_journey,
    is_night_away,
    keeps_its_time,
    overlaps,
    release,
    span,
    starting,
)
from domain.planner.outline.anchors import Anchor
from domain.planner.outline.appointments import between_the_others, times_for
from domain.planner.outline.blocks import holds, with_meals, with_pace
from domain.planner.outline.gaps import Gap, Part, fill_gap, is_drive
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.outline.setting import DaySetting
from domain.planner.task import in_a_bookings_way


def outline_day(setting: DaySetting) -> DayOutline:
    task, route = setting.task, setting.route
    past = {stop.key for stop in task.past_of(route.date)}
    fixed = [stop for stop in task.fixed_on(route.date) if stop.key not in past and not is_journey(stop)]
    anchors = [*setting.journeys, *(Anchor(stop, route.date) for stop in fixed if is_night_away(stop))]
    anchors += [Anchor(stop, route.date, *[is_journey(stop) or None] * 2) for stop in _legs_kept(setting)]
    parts = _lay_out(setting, anchors, [stop for stop in fixed if not is_night_away(stop)])
    ends_on_the_train = parts and isinstance(parts[-1], Transfer) and span(parts[-1])[1] <= setting.until
    if route.by_night and not (ends_on_the_train or any(setting.holds_the_night(anchor.stop) for anchor in anchors)):
        return outline_day(replace(setting, route=replace(route, by_night=False, via=route.end.lodging or route.via)))
    if task.context.is_by_hand:
        parts = [part for part in parts if not isinstance(part, Transfer) or part in [each.stop for each in anchors]]
    parts = with_pace(setting, with_meals(setting, parts))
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
    way = setting.region.connect(route.start.base, route.via) if is_ours and route.start.base and route.via else None
    return [stop for stop in kept if stop not in drives] if way and is_drive(setting, way) else kept


def _is_missed(setting: DaySetting, stop: Stop, legs: Sequence[Stop]) -> bool:
    """A cruise does not wait for one who is running late."""
    resume, minutes = setting.task.resume, setting.task.context.legs.minutes
    if not (resume and resume.date == setting.route.date and isinstance(stop, Visit)):
        return False
    at, here = resume.start.at, resume.start.location
    for leg in legs[: legs.index(stop)]:
        at, here = round_up(at + minutes(here, leg.entrance)) + leg.minutes, leg.location
    return at + minutes(here, stop.location) > span(stop)[0]


def _is_beside(setting: DaySetting, stop: Stop, legs: Sequence[Stop]) -> bool:
    """Whether a fixed stop can be reached from the transfers around it."""
    minutes = setting.task.context.legs.minutes
    before = [leg for leg in legs if span(leg) < span(stop)][-1:]
    after = [leg for leg in legs if span(leg) > span(stop)][:1]
    ways = [*((leg, stop) for leg in before), *((stop, leg) for leg in after)]
    return all(release(one) + minutes(one.location, other.entrance) <= due(other) for one, other in ways)


def _lay_out(setting: DaySetting, anchors: list[Anchor], inside: list[Stop]) -> list[Part]:
    """Lays the fixed stops into the blocks. One that no block can hold becomes an anchor, and cuts the day anew."""
    appointments = list(setting.appointments)
    while True:
        parts = _cut(setting, sorted(anchors, key=lambda anchor: span(anchor.stop)))
        misfit = next((stop for stop in inside if not _lay(stop, parts, setting)), None)
        inside = [stop for stop in inside if stop is not misfit]
        for appointment in list(appointments) if not misfit else ():
            if not any(_lay(stop, parts, setting) for stop in times_for(appointment, setting, parts)):
                appointments.remove(appointment)
                misfit = between_the_others(appointment, setting, parts, [*(each.stop for each in anchors), *inside])
                if misfit:
                    break
        if not (misfit := misfit or _stranded(setting, parts)):
            return parts
        anchors = [*anchors, Anchor(misfit, setting.route.date)]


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


def _cut(setting: DaySetting, anchors: Sequence[Anchor]) -> list[Part]:
    route, start, is_present = setting.route, setting.start, setting.wakes_in_trip
    past, parts = start.past if start else (), list[Part]()
    is_moving = any(isinstance(stop, Transfer) for stop in setting.was.stops[len(past) :]) if setting.was else False
    gap = Gap(
        here=(start and start.location) or route.start.location,
        free=setting.awake_from,
        is_first=not past,
        lodging=None if any(map(is_journey, past)) else route.start.lodging,
        has_arrived=any(map(is_journey, past)) and not is_moving,
    )
    for anchor in anchors:
        stop = anchor.stop
        if stop.key in [each.key for each in past]:
            is_present = bool(anchor.into_trip)
            continue
        is_fixed = keeps_its_time(stop) or stop.key in [each.key for each in setting.task.fixed]
        if isinstance(stop, Transfer) and not is_fixed:
            arrival = gap.free + setting.task.context.legs.minutes(gap.here, stop.entrance)
            stop = starting(stop, max(span(stop)[0], round_up(arrival)))  # a driver waits
        if is_present:
            parts += fill_gap(setting, replace(gap, until=stop))
        elif isinstance(stop, Visit | Meal) and stop.locked and not setting.task.has_same_bookings:
            raise in_a_bookings_way(stop)  # it lies before the arrival, or after the departure
        so_far = parts[-1].end.location if parts and isinstance(parts[-1], TimeBlock) else gap.here
        parts.append(stop)
        free = max(gap.free, release(stop))
        if is_journey(stop):
            gap = Gap(here=stop.location, free=free, has_arrived=True)
        else:
            gap = Gap(here=stop.location or so_far, free=free, lodging=gap.lodging, has_arrived=gap.has_arrived)
        is_present = is_present if anchor.into_trip is None else anchor.into_trip
    is_over = bool(parts) and isinstance(parts[-1], Stop) and setting.holds_the_night(parts[-1])
    return [*parts, *fill_gap(setting, gap)] if is_present and not is_over else parts


def _lay(stop: Stop, parts: list[Part], setting: DaySetting) -> bool:
    for position, block in enumerate(parts):
        stops = tuple(sorted([*block.fixed, stop], key=span)) if isinstance(block, TimeBlock) else ()
        if isinstance(block, TimeBlock) and holds(block, stops, setting):
            parts[position] = replace(block, fixed=stops)
            return True
    return False
