"""Fits the stops that a traveller locked into a new outline."""

from zoneinfo import ZoneInfo

from domain.clock import minute_of
from domain.itinerary.stops import Stop, Transfer, Visit
from domain.planner.draft import Draft, Slot
from domain.planner.outline.model import TimeBlock
from domain.travel.roads import Waypoint


def locked_slots(draft: Draft, block: TimeBlock) -> list[Slot]:
    """The locked stops that fall to a frame, in order. Each goes to the frame of its day that is nearest in time."""
    slots = []
    for stop in sorted(draft.locked, key=lambda stop: stop.starts_at):
        starts_at = stop.starts_at.astimezone(ZoneInfo(block.town.time_zone))
        if starts_at.date() != block.date or isinstance(stop, Transfer):
            continue
        minute = minute_of(starts_at)
        blocks = (other for other in draft.blocks if other.date == block.date)
        if min(blocks, key=lambda other: max(other.opens - minute, minute - other.closes)) is block:
            slots.append(Slot(stop, _spot_of(stop, draft, block), minute, minute, stop.minutes))
    return slots


def _spot_of(stop: Stop, draft: Draft, block: TimeBlock) -> Waypoint:
    if isinstance(stop, Visit):
        return draft.waypoint_of(draft.sites[stop.site_id])
    return Waypoint.in_town(block.town, stop.location) if stop.location else block.end
