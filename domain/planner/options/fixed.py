from collections.abc import Iterator

from domain.clock import minute_in, round_down
from domain.itinerary.limits import halves
from domain.itinerary.stops import Stop, Visit
from domain.itinerary.times import is_sight, span
from domain.planner.options.model import Slot, StopOption
from domain.planner.outline.model import TimeBlock
from domain.planner.task import Task
from domain.travel.roads import Waypoint

SAME_AREA_KM = 15


def fixed_options(task: Task, block: TimeBlock) -> Iterator[StopOption]:
    free = block.bounds[0]
    for stop in block.fixed:
        start, end = (minute_in(block.date, at, block.town.time_zone) for at in span(stop))
        start, free = max(round_down(start), free), end  # the stops before it start on round times
        slot = Slot(stop, waypoint_of(stop, block, task), start, start, end - start)
        effort, load = (stop.minutes, halves(stop.minutes)) if is_sight(stop) else (0, 0)
        yield StopOption(slot, stop.key, effort=effort, load=load, was_at=start)


def waypoint_of(stop: Stop, block: TimeBlock, task: Task) -> Waypoint:
    """A stop without a location is made where the earlier plan had the traveller then, or else at the base."""
    context, location = task.context, stop.location
    if isinstance(stop, Visit) and context.waypoint_of(context.sites[stop.site_id]).location == location:
        return context.waypoint_of(context.sites[stop.site_id])
    if not location and task.is_same_request and (was := task.earlier_days.get(block.date)) and not stop.leg:
        earlier = (s.location for s in reversed(was.stops) if s.location and s.ends_at <= stop.starts_at)
        location = next((at for at in earlier if at.km_to(block.base.location) < SAME_AREA_KM), None)
    ends = (end for end in (block.base.waypoint, block.start, block.end) if location in (None, end.location))
    return next(ends, None) or context.legs.waypoint(location or block.base.location)
