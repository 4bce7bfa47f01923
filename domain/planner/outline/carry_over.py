"""A day of the earlier plan stays, with its new legs and fixed stops, as long as that breaks no rule that it kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from domain.itinerary.order import StopOrder
from domain.itinerary.plan import Day, seen_in
from domain.itinerary.rules import check_day, violations_on
from domain.itinerary.schedule import schedule
from domain.itinerary.stops import BookedStop, Meal, Rest, Stop
from domain.itinerary.times import is_night_away, is_own, span
from domain.planner.booked_stops import Appointment
from domain.planner.outline.appointments import check_ins_in_passing
from domain.planner.outline.setting import DaySetting

MOST_TRIED = 8  # combinations of times for a day's appointments


def carry_over(setting: DaySetting) -> Day | None:
    """None if the day has to be solved again."""
    task, was, route = setting.task, setting.was, setting.route
    if was and task.is_past(route.date):
        return was
    fixed = task.fixed_on(route.date)
    if was and any(map(is_night_away, was.visits)) and route.end.location != was.end:
        return None  # its cruise has had to go
    if not was or route.date in task.dates or not (task.context.is_by_hand or _has_same_shape(setting, was, fixed)):
        return None
    times = product(*(_times_for(appointment, setting, was) for appointment in setting.appointments))
    for appointed, _ in zip(times, range(MOST_TRIED), strict=False):
        stops, day = [*fixed, *appointed], setting.empty_day(was.stops)
        is_resumed = task.is_late and task.resume_on(was.date)
        has_its_clock = task.has_same_bookings or was.time_zone == day.time_zone
        if _is_untouched(was, day, stops) and has_its_clock and not is_resumed:
            day, violations = was, check_day(was, task.context, None if task.past_of(was.date) else setting.start)
        else:
            result = schedule(day, _order(setting, was, stops), task.context, setting.start)
            day, violations = result.day, result.violations
        known = violations_on(was.date, list(task.earlier_days.values()), task.context) if violations else ()
        if set(violations) <= set(known) and (task.has_same_bookings or _lies_between_its_neighbours(day, setting)):
            return day
    return None


def _has_same_shape(setting: DaySetting, was: Day, fixed: Sequence[Stop]) -> bool:
    """The same towns and journeys, and no visit that a ticket for another day has set free."""
    task = setting.task
    here = {*(each.reservation.site_id for each in setting.appointments), *seen_in(fixed)}
    return setting.is_as_planned and not any(task.is_replaced(v) and v.site_id not in here for v in was.visits)


def _is_untouched(was: Day, day: Day, fixed: Sequence[Stop]) -> bool:
    held = (stop for stop in was.stops if is_own(stop) or isinstance(stop, BookedStop))
    has_same_stops = {replace(stop, leg=None) for stop in held} == {replace(stop, leg=None) for stop in fixed}
    return has_same_stops and (was.start, was.end, was.overnight) == (day.start, day.end, day.overnight)


def _order(setting: DaySetting, was: Day, fixed: Sequence[Stop]) -> StopOrder:
    task, past = setting.task, setting.task.past_of(was.date)
    had = {(stop.key, span(stop)) for stop in was.stops}
    in_place = {stop.key: stop for stop in fixed if (stop.key, span(stop)) in had}
    new = [stop for stop in fixed if stop.key not in in_place]
    eaten = {kind for stop in new if isinstance(stop, BookedStop) for kind in stop.meals}

    def stays(stop: Stop) -> bool:
        if is_own(stop) or isinstance(stop, BookedStop):
            return stop.key in in_place
        return not (task.is_replaced(stop) or (isinstance(stop, Meal) and stop.kind in eaten))

    ahead = (in_place.get(stop.key) or setting.at_the_new_doors(stop) for stop in was.stops[len(past) :] if stays(stop))
    order = StopOrder(tuple(_at_the_lodging(stop, was, setting) for stop in ahead), closes_gaps=False)
    for stop in new:
        rests = (each for each in order.stops if isinstance(each, Rest) and each.location == stop.location)
        rest = next((each for each in rests if span(each)[0] < span(stop)[0] < span(each)[1]), None)
        order = order.with_pinned(stop, order.stops.index(rest)) if rest else order.with_timed(stop, task.context.legs)
    return replace(order, stops=(*past, *order.stops))


def _at_the_lodging(stop: Stop, was: Day, setting: DaySetting) -> Stop:
    """A rest, or a meal that was left to the traveller there, moves with the lodging."""
    is_at_ease = isinstance(stop, Rest) or (isinstance(stop, Meal) and not stop.restaurant_id)
    lodgings = {was.start: setting.route.start.location, was.end: setting.route.end.location}
    location = lodgings.get(stop.location) if is_at_ease and not stop.locked else None
    return replace(stop, location=location) if location else stop


def _times_for(appointment: Appointment, setting: DaySetting, was: Day) -> Iterator[Stop]:
    context = setting.task.context
    yield from appointment.earlier_times(was.stops, context)
    if not appointment.is_check_in:
        yield appointment.usual(was.date, was.time_zone, context)
    elif not (context.is_by_hand and setting.journeys):  # which it has to follow
        yield from check_ins_in_passing(appointment, was, context)


def _lies_between_its_neighbours(day: Day, setting: DaySetting) -> bool:
    free = [stop for stop in day.stops if stop.key not in [each.key for each in setting.task.fixed]]
    if not free:
        return True
    sets_out = span(free[0])[0] - (free[0].leg.minutes if free[0].leg else 0)
    back = span(free[-1])[1] + (day.return_leg.minutes if day.return_leg and free[-1] is day.stops[-1] else 0)
    return setting.awake_from <= sets_out and back <= setting.until
