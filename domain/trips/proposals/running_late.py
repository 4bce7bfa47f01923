"""RUNNING_LATE: takes the day up from the traveller's time and place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from domain.clock import as_typed, instant
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.context import request_of
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import Rest, Stop, Transfer
from domain.itinerary.times import keeps_its_time, span
from domain.planner.planner import Planner
from domain.planner.task import fixed_in
from domain.trips.proposals.resume import resume_after

THERE_KM = 0.5


@dataclass(frozen=True, slots=True)
class Delay:
    at: datetime  # when the traveller can go on
    on: date | None = None
    location: Coordinates | None = None
    next_stop_key: str | None = None


async def replan_for_delay(planner: Planner, plan: Plan, delay: Delay) -> Plan:
    index, at = _when(plan, delay)
    day, location = plan.days[index], delay.location.checked("location") if delay.location else None
    resume = replace(resume_after(plan, index, day.stops[: _first_ahead(day, at, delay)], at, location), is_late=True)
    # An earlier delay's close call must not pass for a fault that the plan had anyway.
    days = (*plan.days[:index], replace(day, delayed_until=None), *plan.days[index + 1 :])
    return await planner.plan(
        request_of(plan), fixed=fixed_in(plan), previous=replace(plan, days=days), resume_at=resume, dates=()
    )


def _when(plan: Plan, delay: Delay) -> tuple[int, int]:
    for index, day in enumerate(plan.days):
        if abs((day.date - delay.at.date()).days) <= 1 and delay.on in (None, day.date):
            at = as_typed(delay.at, day.time_zone, "at")
            if at.date() == day.date:
                return index, instant(at)
    first, last = delay.on or plan.days[0].date, delay.on or plan.days[-1].date
    raise Refusal(ErrorCode.INVALID, "resume_time_needed", "at", first=first, last=last, at=delay.at)


def _first_ahead(day: Day, at: int, delay: Delay) -> int:
    """The position of the first stop that is yet to be made."""
    keys = [stop.key for stop in day.stops]
    if delay.next_stop_key is not None and delay.next_stop_key not in keys:
        raise Refusal(ErrorCode.NOT_FOUND, "stop_not_on_day", "nextStopKey", date=day.date)

    def is_past(stop: Stop) -> bool:
        start, end = span(stop)
        is_elsewhere = delay.location and stop.location and delay.location.km_to(stop.location) > THERE_KM
        is_well_under_way = 2 * at >= start + end and not is_elsewhere and not isinstance(stop, Rest)
        return end <= at or is_well_under_way or (start < at and keeps_its_time(stop))

    by_the_clock = next((position for position, stop in enumerate(day.stops) if not is_past(stop)), len(keys))
    if delay.next_stop_key is None:
        return _not_yet_driven(day.stops[:by_the_clock], delay.location) if delay.location else by_the_clock
    told = keys.index(delay.next_stop_key)
    if ahead := next((stop for stop in day.stops[:told] if span(stop)[0] > at), None):
        raise Refusal(ErrorCode.INVALID, "earlier_stop_ahead", "nextStopKey", name=ahead.name)
    return told


def _not_yet_driven(past: Sequence[Stop], here: Coordinates) -> int:
    """One who is still where a drive sets out has it ahead, whatever the clock says."""
    first = len(past)
    for position, stop in reversed(list(enumerate(past))):
        if keeps_its_time(stop):
            break
        if isinstance(stop, Transfer) and stop.entrance:
            since = (each.location for each in past[position:first] if each.location)
            if min(map(here.km_to, since), default=0) <= here.km_to(stop.entrance):
                break
            first = position
    return first
