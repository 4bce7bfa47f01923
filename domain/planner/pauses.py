"""The solver starts every stop as early as it can. People would rather rest, and have lunch nearer to noon."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.clock import round_up
from domain.itinerary.stops import Rest, Stop
from domain.itinerary.times import is_sight
from domain.planner.eateries import Eatery
from domain.planner.options.model import Slot
from domain.planner.outline.model import TimeBlock
from domain.travel.roads import Roads, Waypoint

USUAL_LUNCH = 12 * 60
SHORTEST_REST = 45


def waypoints_along(block: TimeBlock, slots: Sequence[Slot]) -> list[Waypoint]:
    return [block.start, *(slot.waypoint for slot in slots), block.end]


def effort_of(slots: Sequence[Slot]) -> int:
    sights = (s for s in slots if isinstance(s.what, Site) or (isinstance(s.what, Stop) and is_sight(s.what)))
    return sum(slot.minutes for slot in sights)


def with_pauses(block: TimeBlock, slots: list[Slot], roads: Roads, budget: int) -> list[Slot]:
    if slots and slots[0].what is None and slots[0].earliest < USUAL_LUNCH and block.start == block.lodging:
        slots = slots[1:]  # a morning that begins with a rest simply begins later
    return _with_later_lunch(_with_rests(block, slots, roads, budget), roads)


def _with_rests(block: TimeBlock, slots: list[Slot], roads: Roads, budget: int) -> list[Slot]:
    """A long wait is spent at the lodging, where the day's budget allows."""
    if not (home := block.lodging):
        return slots

    def way(one: Waypoint, other: Waypoint) -> int:
        return round_up(roads.time(one, other))

    spare = budget - effort_of(slots) - sum(way(*leg) for leg in pairwise(waypoints_along(block, slots)))
    rested = slots[:1]
    for before, after in pairwise(slots):
        there, on = way(before.waypoint, home), way(home, after.waypoint)
        arrives, detour = before.earliest + before.minutes + there, there + on - way(before.waypoint, after.waypoint)
        is_between_rests = any(slot.what is None or isinstance(slot.what, Rest) for slot in (before, after))
        if not is_between_rests and after.earliest - on - arrives >= SHORTEST_REST and detour <= spare:
            rested.append(Slot(None, home, arrives, arrives, SHORTEST_REST))
            spare -= detour
        rested.append(after)
    return rested


def _with_later_lunch(slots: list[Slot], roads: Roads) -> list[Slot]:
    """It moves towards noon, rather than leave all the wait after it."""

    def wait(before: Slot, after: Slot) -> int:
        return after.earliest - round_up(roads.time(before.waypoint, after.waypoint)) - before.earliest - before.minutes

    slots = list(slots)
    for k, (slot, after) in enumerate(pairwise(slots)):
        if isinstance(slot.what, Eatery) and slot.meal is MealKind.LUNCH and after.what is not None:
            even = (wait(slot, after) - (wait(slots[k - 1], slot) if k else 0)) // 10 * 5
            slots[k] = replace(slot, earliest=max(slot.earliest, min(slot.earliest + even, slot.latest, USUAL_LUNCH)))
    return slots
