"""One day's outline: the stops that cut it, the gaps between them, and each block's fixed stops, meals and pace."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

from domain.catalog.restaurant import MealKind
from domain.clock import TICK, instant, instant_at, local, minute_in, round_up
from domain.geo import Coordinates
from domain.itinerary.limits import AROUND_A_MEAL, MEALTIMES, PACE, STILL_HUNGRY, halves
from domain.itinerary.stops import BookedStop, Meal, Stop, Transfer, Visit
from domain.itinerary.times import (
    due,
    is_journey,
    is_night_away,
    is_sight,
    keeps_its_time,
    overlaps,
    release,
    span,
    starting,
)
from domain.planner.booked_stops import Appointment
from domain.planner.outline.anchors import Anchor
from domain.planner.outline.gaps import Gap, Part, fill_gap, is_drive, ride_minutes
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.outline.route import FARTHEST_DAY_TRIP_MINUTES
from domain.planner.outline.setting import DaySetting
from domain.planner.task import in_a_bookings_way
from domain.travel.network import LONGEST_MINUTES

AFTER_A_DRIVE = 16 * 60  # a check-in waits until then, to leave time for the sights on the way
LATEST_APPOINTMENT = 28 * 60  # 04:00 on the next morning
TRAVEL_DAY_MINUTES = 90  # after a transfer this long, only near sites are worth going to


def outline_day(setting: DaySetting) -> DayOutline:
    task, route = setting.task, setting.route
    past = {stop.key for stop in task.past_of(route.date)}
    fixed = [stop for stop in task.fixed_on(route.date) if stop.key not in past and not is_journey(stop)]
    anchors = [*setting.journeys, *(Anchor(stop, route.date) for stop in fixed if is_night_away(stop))]
    anchors += [Anchor(stop, route.date, *[is_journey(stop) or None] * 2) for stop in _legs_kept(setting)]
    parts = _lay_out(setting, anchors, [stop for stop in fixed if not is_night_away(stop)])
    if (
        route.by_night
        and not any(is_night_away(anchor.stop) for anchor in anchors)
        and not (parts and isinstance(parts[-1], Transfer) and span(parts[-1])[1] <= setting.until)
    ):
        return outline_day(replace(setting, route=replace(route, by_night=False, via=route.end.lodging or route.via)))
    if task.context.is_by_hand:
        parts = [part for part in parts if not isinstance(part, Transfer) or part in [each.stop for each in anchors]]
    parts = _with_pace(setting, _with_meals(setting, parts))
    return DayOutline(
        day=setting.empty_day([part for part in parts[-1:] if not isinstance(part, TimeBlock)]), parts=tuple(parts)
    )


def _legs_kept(setting: DaySetting) -> list[Stop]:
    """The earlier transfers and cruise; but a drive with sights on the way is laid anew along them."""
    route, task = setting.route, setting.task
    kept = [setting.at_the_new_doors(stop) for stop in route.legs_to_keep if stop not in task.past_of(route.date)]
    if not task.has_same_bookings:
        fixed = task.fixed_on(route.date)
        kept = [stop for stop in kept if not (isinstance(stop, Visit) and stop.site_id in task.ticketed)]
        is_in_the_way = any(overlaps(one, other) for one in kept for other in fixed) or any(
            span(s)[1] > setting.until or span(s)[0] < setting.awake_from for s in kept
        )
        cuts_in = any(not _is_beside(setting, stop, kept) for stop in fixed)
        if not setting.is_as_planned or is_in_the_way or cuts_in:
            kept = [
                stop for stop in kept if isinstance(stop, Visit) and not any(overlaps(stop, other) for other in fixed)
            ]
    drives = [stop for stop in kept if isinstance(stop, Transfer)]
    if (
        drives
        and route.start.base
        and route.via
        and not setting.journeys
        and not any(keeps_its_time(s) or s.chosen for s in drives)
    ):
        way = setting.region.connect(route.start.base, route.via)
        return [stop for stop in kept if stop not in drives] if way and is_drive(setting, way) else kept
    return kept


def _is_beside(setting: DaySetting, stop: Stop, legs: Sequence[Stop]) -> bool:
    """Whether a fixed stop can be reached from the transfers around it."""
    minutes = setting.task.context.legs.minutes
    before, after = (
        [leg for leg in legs if span(leg) < span(stop)][-1:],
        [leg for leg in legs if span(leg) > span(stop)][:1],
    )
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
            if not any(_lay(stop, parts, setting) for stop in _times_for(appointment, setting, parts)):
                appointments.remove(appointment)
                misfit = _between_the_others(appointment, setting, parts, [*(each.stop for each in anchors), *inside])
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
        if (
            isinstance(stop, Transfer)
            and not keeps_its_time(stop)
            and stop.key not in [s.key for s in setting.task.fixed]
        ):
            arrival = gap.free + setting.task.context.legs.minutes(gap.here, stop.entrance)
            stop = starting(stop, max(span(stop)[0], round_up(arrival)))  # a driver waits
        if is_present:
            parts += fill_gap(setting, replace(gap, until=stop))
        elif (
            isinstance(stop, Visit | Meal) and stop.locked and not setting.task.has_same_bookings
        ):  # before the arrival, or after the departure
            raise in_a_bookings_way(stop)
        last = parts[-1] if parts else None
        here = stop.location or (
            None if is_journey(stop) else last.end.location if isinstance(last, TimeBlock) else gap.here
        )
        parts.append(stop)
        has_moved = is_journey(stop)
        gap = Gap(
            here=here,
            free=max(gap.free, release(stop)),
            lodging=None if has_moved else gap.lodging,
            has_arrived=gap.has_arrived or has_moved,
        )
        is_present = is_present if anchor.into_trip is None else anchor.into_trip
    is_over = bool(parts) and isinstance(parts[-1], Stop) and is_night_away(parts[-1])
    return [*parts, *fill_gap(setting, gap)] if is_present and not is_over else parts


def _lay(stop: Stop, parts: list[Part], setting: DaySetting) -> bool:
    for position, block in enumerate(parts):
        if isinstance(block, TimeBlock) and _holds(
            block, stops := tuple(sorted([*block.fixed, stop], key=span)), setting
        ):
            parts[position] = replace(block, fixed=stops)
            return True
    return False


def _holds(block: TimeBlock, stops: Sequence[Stop], setting: DaySetting) -> bool:
    first, last = (instant_at(block.date, minute, block.town.time_zone) for minute in block.bounds)
    points = [(block.start.location, first, first), *((s.location or block.base.location, *span(s)) for s in stops)]
    longest = FARTHEST_DAY_TRIP_MINUTES + (ride_minutes(setting, block.start, block.end) if block.leaves else 0)
    return all(
        free <= due_there
        and (way := setting.task.context.legs.minutes(here, there)) <= longest
        and free + way <= due_there
        for (here, _, free), (there, due_there, _) in pairwise([*points, (block.end.location, last, last)])
    )


def _times_for(appointment: Appointment, setting: DaySetting, parts: Sequence[Part]) -> Iterable[BookedStop]:
    route, context, was = setting.route, setting.task.context, setting.was
    times = appointment.times(route.date, setting.empty_day(()).time_zone, context)
    if appointment.is_check_in and any(isinstance(part, TimeBlock) and part.leaves for part in parts):
        times.sort(key=lambda time: minute_in(route.date, instant(time), str(time.tzinfo)) < AFTER_A_DRIVE)
    stops = chain(
        appointment.earlier_times(was.stops if was else (), context), (appointment.at(t, context) for t in times)
    )
    if not appointment.is_check_in:
        return stops
    hotel = appointment.at(times[0], context).location
    arrivals = [
        release(part) for part in parts if isinstance(part, Stop) and is_journey(part) and _leads_to(part, hotel)
    ]
    return (stop for stop in stops if span(stop)[0] >= max(arrivals, default=setting.awake_from))


def _leads_to(journey: Stop, hotel: Coordinates | None) -> bool:
    start, end = journey.entrance, journey.location
    return not (hotel and start and end and start.km_to(hotel) < end.km_to(hotel))


def _between_the_others(
    appointment: Appointment, setting: DaySetting, parts: Sequence[Part], others: list[Stop]
) -> Stop | None:
    """Its first time that is clear of the fixed stops, or else straight after them. None if the night is then over."""
    context, day = setting.task.context, setting.route.date
    usual = appointment.at(appointment.times(day, setting.empty_day(()).time_zone, context)[0], context)
    nearby = [stop for stop in setting.task.fixed if abs((stop.starts_at.date() - day).days) <= 1]

    def arrival(one: Stop, other: Stop) -> int:
        return release(one) + min(context.legs.minutes(one.location, other.entrance, may_fly=True), LONGEST_MINUTES)

    def is_clear(stop: Stop) -> bool:
        pairs = (sorted((stop, other), key=span) for other in (*others, *nearby))
        return span(stop)[0] >= setting.awake_from and all(arrival(*pair) <= due(pair[1]) for pair in pairs)

    if stop := next(filter(is_clear, _times_for(appointment, setting, parts)), None):
        return stop
    start = round_up(
        max([setting.awake_from, *(arrival(other, usual) for other in others)]) if others else span(usual)[0]
    )
    stop = appointment.at(local(start, str(usual.starts_at.tzinfo)), context)
    room = min([stop.minutes, *(span(other)[0] - start for other in nearby if span(other)[0] > start)])
    stop = starting(stop, start, room)
    is_in_time = minute_in(day, start, str(usual.starts_at.tzinfo)) < LATEST_APPOINTMENT
    return stop if is_in_time and not any(overlaps(stop, other) for other in nearby) else None


def _with_meals(setting: DaySetting, parts: list[Part]) -> list[Part]:
    """A meal goes to a block with room for it, or else is taken on the way; outside the day's hours, it is dropped."""
    task, day, parts = setting.task, setting.route.date, list(parts)
    timed = [
        *task.past_of(day),
        *(s for part in parts for s in (part.fixed if isinstance(part, TimeBlock) else [part])),
    ]
    eaten = {kind for stop in timed for kind in stop.meals if not (kind is MealKind.BREAKFAST and is_night_away(stop))}
    before = [stop for stop in setting.was.stops if isinstance(stop, Meal)] if setting.was else []
    had = [meal.kind for meal in before if meal.chosen or task.context.is_by_hand]
    own = {stop.key for stop in (*task.fixed, *setting.route.legs_to_keep)}
    for kind in dict.fromkeys(
        kind for kind in (*(() if task.context.is_by_hand else task.request.meals), *had) if kind not in eaten
    ):
        holds = [k for k, part in enumerate(parts) if isinstance(part, TimeBlock) and _has_room(part, kind, setting)]
        spans = [
            k
            for k, part in enumerate(parts)
            if isinstance(part, Transfer) and part.key not in own and _spans(part, kind, setting)
        ]
        for k in (holds or spans)[:1]:
            part = parts[k]
            parts[k] = (
                replace(part, meals=(*part.meals, kind))
                if isinstance(part, TimeBlock)
                else replace(part, included_meals=(*part.included_meals, kind))
            )
    return parts


def _has_room(block: TimeBlock, kind: MealKind, setting: DaySetting) -> bool:
    earlier = setting.was.stops if setting.was and setting.task.is_same_request and block.is_as_planned else ()
    if any(isinstance(stop, Meal) and stop.kind is kind and _holds(block, [stop], setting) for stop in earlier):
        return True
    time, ride, resume = MEALTIMES[kind], ride_minutes(setting, block.start, block.end), setting.task.resume
    start = max(block.opens + TICK, time.earliest)
    latest = min(
        time.latest + (STILL_HUNGRY if resume and resume.is_late else 0), block.closes - time.minutes - AROUND_A_MEAL
    )
    return start <= latest and (block.opens + ride + TICK <= latest or start + ride <= block.closes - time.minutes)


def _spans(transfer: Transfer, kind: MealKind, setting: DaySetting) -> bool:
    time, day = MEALTIMES[kind], setting.route.date
    start, end = (minute_in(day, instant(at), str(at.tzinfo)) for at in (transfer.starts_at, transfer.ends_at))
    return start <= time.latest and end >= time.earliest + time.minutes


def _with_pace(setting: DaySetting, parts: list[Part]) -> list[Part]:
    """What the past and the anchors leave of the day's pace is shared among its blocks by their lengths."""
    pace, past = PACE[setting.task.request.pace], setting.task.past_of(setting.route.date)
    sights = [stop for stop in (*past, *parts) if isinstance(stop, Stop) and is_sight(stop) and not is_night_away(stop)]
    minutes = max(
        0, pace.minutes - sum(stop.minutes for stop in sights) - sum(stop.leg.minutes for stop in past if stop.leg)
    )
    load = max(0, 2 * pace.visits - sum(halves(stop.minutes) for stop in sights))
    lengths = [part.closes - part.opens if isinstance(part, TimeBlock) and part.sight_towns else 0 for part in parts]
    shares = pairwise(length / (sum(lengths) or 1) for length in accumulate(lengths, initial=0))
    has_travelled = any(isinstance(p, Stop) and is_journey(p) and p.minutes >= TRAVEL_DAY_MINUTES for p in parts)
    return [
        replace(
            part,
            minutes=round(minutes * high) - round(minutes * low),
            halves=round(load * high) - round(load * low),
            follows_a_journey=has_travelled,
        )
        if isinstance(part, TimeBlock)
        else part
        for part, (low, high) in zip(parts, shares, strict=True)
    ]
