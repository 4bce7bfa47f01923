"""A time for each booking that has none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from domain.clock import instant, local, minute_in, round_up
from domain.geo import Coordinates
from domain.itinerary.context import PlanContext
from domain.itinerary.plan import Day
from domain.itinerary.stops import BookedStop, Rest, Stop
from domain.itinerary.times import due, is_journey, overlaps, release, span, starting
from domain.planner.booked_stops import Appointment
from domain.planner.outline.model import Part, TimeBlock
from domain.planner.outline.setting import DaySetting
from domain.travel.network import LONGEST_MINUTES

AFTER_A_DRIVE = 16 * 60  # a check-in waits until then, to leave time for the sights on the way
LATEST_APPOINTMENT = 28 * 60  # 04:00 on the next morning


def times_for(appointment: Appointment, setting: DaySetting, parts: Sequence[Part]) -> Iterable[BookedStop]:
    route, context, was = setting.route, setting.task.context, setting.was
    times = appointment.times(route.date, setting.empty_day(()).time_zone, context)
    if appointment.is_check_in and any(isinstance(part, TimeBlock) and part.leaves for part in parts):
        times.sort(key=lambda time: minute_in(route.date, instant(time), str(time.tzinfo)) < AFTER_A_DRIVE)
    earlier = [*appointment.earlier_times(was.stops if was else (), context)]
    if was and appointment.is_check_in and (setting.is_as_planned or context.is_by_hand):
        earlier += check_ins_in_passing(appointment, was, context)
    stops = chain(earlier, (appointment.at(time, context) for time in times))
    if not appointment.is_check_in:
        return stops
    hotel = appointment.at(times[0], context).location
    arrivals = [release(p) for p in parts if isinstance(p, Stop) and is_journey(p) and _leads_to(p, hotel)]
    return (stop for stop in stops if span(stop)[0] >= max(arrivals, default=setting.awake_from))


def check_ins_in_passing(appointment: Appointment, day: Day, context: PlanContext) -> Iterator[BookedStop]:
    """When the day has the time for it anyway: at a rest, in a gap, or at its end."""
    usual, minutes = appointment.usual(day.date, day.time_zone, context), context.legs.minutes
    for earlier, later in zip_longest((None, *day.stops), day.stops):
        arrival = release(earlier) + minutes(earlier.location, usual.location) if earlier else span(usual)[0]
        start = max(round_up(arrival), span(usual)[0])
        end = start + usual.minutes
        is_at_a_rest = isinstance(later, Rest) and end <= span(later)[1]
        if minute_in(day.date, start, str(usual.starts_at.tzinfo)) >= LATEST_APPOINTMENT:
            return
        if not later or is_at_a_rest or end + minutes(usual.location, later.entrance) <= due(later):
            yield appointment.at(local(start, str(usual.starts_at.tzinfo)), context)


def _leads_to(journey: Stop, hotel: Coordinates | None) -> bool:
    start, end = journey.entrance, journey.location
    return not (hotel and start and end and start.km_to(hotel) < end.km_to(hotel))


def between_the_others(
    appointment: Appointment, setting: DaySetting, parts: Sequence[Part], others: list[Stop]
) -> Stop | None:
    """Its first time that is clear of the fixed stops, or else straight after them. None if the night is then over."""
    context, day = setting.task.context, setting.route.date
    usual = appointment.usual(day, setting.empty_day(()).time_zone, context)
    nearby = [stop for stop in setting.task.fixed if abs((stop.starts_at.date() - day).days) <= 1]

    def arrival(one: Stop, other: Stop) -> int:
        return release(one) + min(context.legs.minutes(one.location, other.entrance, may_fly=True), LONGEST_MINUTES)

    def is_clear(stop: Stop) -> bool:
        pairs = (sorted((stop, other), key=span) for other in (*others, *nearby))
        return span(stop)[0] >= setting.awake_from and all(arrival(*pair) <= due(pair[1]) for pair in pairs)

    if stop := next(filter(is_clear, times_for(appointment, setting, parts)), None):
        return stop
    arrivals = [arrival(other, usual) for other in others]
    start = round_up(max(setting.awake_from, *arrivals) if others else span(usual)[0])
    stop = appointment.at(local(start, str(usual.starts_at.tzinfo)), context)
    room = min([stop.minutes, *(span(other)[0] - start for other in nearby if span(other)[0] > start)])
    stop = starting(stop, start, room)
    is_in_time = minute_in(day, start, str(usual.starts_at.tzinfo)) < LATEST_APPOINTMENT
    return stop if is_in_time and not any(overlaps(stop, other) for other in nearby) else None
