"""Tells the past of a trip under way from what is ahead."""

from collections.abc import Sequence
from datetime import datetime

from domain.clock import instant, local, round_up
from domain.geo import Coordinates
from domain.itinerary.order import StartPoint, start_after
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import Stop
from domain.itinerary.times import due, release
from domain.planner.task import Resume


def resume_now(plan: Plan, now: datetime) -> Resume | None:
    """A stop that the traveller has set out for counts as past. None before the trip and after it."""
    at = instant(now)

    def has_begun(stop: Stop) -> bool:
        return due(stop) - round_up(stop.leg.minutes if stop.leg else 0) <= at

    def is_reached(day: Day) -> bool:
        return day.date <= local(at, day.time_zone).date() or any(map(has_begun, day.stops))

    today = max((k for k, day in enumerate(plan.days) if is_reached(day)), default=None)
    if today is None or not plan.stops or release(plan.stops[-1]) <= at:
        return None
    stops = plan.days[today].stops
    begun = max((k + 1 for k, stop in enumerate(stops) if has_begun(stop)), default=0)
    return resume_after(plan, today, stops[:begun], at)


def resume_after(plan: Plan, index: int, past: Sequence[Stop], at: int, location: Coordinates | None = None) -> Resume:
    """From that instant and place, or else from the last stop that is over."""
    day, earlier = plan.days[index], start_after(plan.days[:index])
    if past and release(past[-1]) > at:
        at, location = release(past[-1]), None
    here = location or next((stop.location for stop in reversed(past) if stop.location), day.start)
    return Resume(day.date, StartPoint(max(at, earlier.at if earlier else at), location=here, past=tuple(past)))
