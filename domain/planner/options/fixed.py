from collections.abc import Iterator

from domain.clock import TICK, instant_at, minute_in, round_down
from domain.itinerary.limits import halves
from domain.itinerary.stops import Stop, Visit
from domain.itinerary.times import is_sight, span, starting
from domain.planner.options.model import Slot, StopOption
from domain.planner.options.reach import Reach
from domain.planner.outline.model import TimeBlock
from domain.planner.task import Task
from domain.travel.roads import Waypoint

SAME_AREA_KM = 15
CHECK_IN_WAITS, A_LATER_CHECK_IN = 180, -3.0  # minutes at most, and in units of a prize


def fixed_options(task: Task, block: TimeBlock) -> Iterator[StopOption]:
    free = block.bounds[0]
    for stop in block.fixed:
        start, end = (minute_in(block.date, at, block.town.time_zone) for at in span(stop))
        start, free = max(round_down(start), free), end  # the stops before it start on round times
        slot = Slot(stop, waypoint_of(stop, block, task), start, start, end - start)
        effort, load = (stop.minutes, halves(stop.minutes)) if is_sight(stop) else (0, 0)
        yield StopOption(slot, stop.key, effort=effort, load=load, was_at=start)


def later_check_ins(task: Task, reach: Reach) -> Iterator[StopOption]:
    """The time of a check-in is our own choice, so it gives way to what matters more."""
    block, keys = reach.block, {each.key for each in task.appointments if each.is_check_in}
    for stop in (stop for stop in block.fixed if stop.key in keys):
        at, start = waypoint_of(stop, block, task), minute_in(block.date, span(stop)[0], block.town.time_zone)
        first, last = reach.narrow(at, start + TICK, start + CHECK_IN_WAITS, stop.minutes)
        if first < last:
            later = starting(stop, instant_at(block.date, first, block.town.time_zone))
            yield StopOption(Slot(later, at, first, last, stop.minutes), stop.key, A_LATER_CHECK_IN)


def waypoint_of(stop: Stop, block: TimeBlock, task: Task) -> Waypoint:
    """A stop without a location is made where the earlier plan had the traveller then, or else at the base."""
    context, location = task.context, stop.location
    if isinstance(stop, Visit) and context.waypoint_of(context.sites[stop.site_id]).location == location:
        return context.waypoint_of(context.sites[stop.site_id])
    if not location and task.is_same_request and (was := task.earlier_days.get(block.date)) and not stop.leg:
        earlier = (s.location for s in reversed(was.stops) if s.location and s.ends_at <= stop.starts_at)
        location = next((at for at in earlier if at.km_to(block.place_for(stop)) < SAME_AREA_KM), None)
    location = location or block.place_for(stop)
    ends = (end for end in (block.base.waypoint, block.start, block.end) if location == end.location)
    return next(ends, None) or context.legs.waypoint(location)
