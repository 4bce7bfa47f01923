"""When each stop of a route starts and ends. The solver starts all as early as it can; people would not."""

from itertools import pairwise

from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.clock import round_up
from domain.planner.draft import Eatery, Slot
from domain.planner.outline.model import TimeBlock
from domain.travel.roads import Roads, Waypoint

USUAL_LUNCH = 12 * 60
SHORTEST_REST = 45


def spots_along(block: TimeBlock, slots: list[Slot]) -> list[Waypoint]:
    return [block.start, *(slot.waypoint for slot in slots), block.end]


def with_rests(block: TimeBlock, slots: list[Slot], roads: Roads, budget: int) -> list[Slot]:
    """Joins rests that follow each other, and spends a long wait at the lodging where the day's budget allows."""
    slots = [slot for k, slot in enumerate(slots) if not (k and slot.what is None and slots[k - 1].what is None)]
    home, travel = block.lodging, _travel(block, slots, roads)
    if home is None:
        return slots
    starts = _earliest_starts(slots, travel)
    spare = budget - sum(travel) - sum(slot.minutes for slot in slots if isinstance(slot.what, Site))
    rested = slots[:1]
    for k, (before, after) in enumerate(pairwise(slots), 1):
        there, on = round_up(roads.time(before.waypoint, home)), round_up(roads.time(home, after.waypoint))
        arrives, detour = starts[k - 1] + before.minutes + there, there + on - travel[k]
        if before.what and after.what and starts[k] - on - arrives >= SHORTEST_REST and detour <= spare:
            rested.append(Slot(None, home, arrives, arrives, SHORTEST_REST))
            spare -= detour
        rested.append(after)
    return rested


def spans_of(block: TimeBlock, slots: list[Slot], roads: Roads) -> list[tuple[int, int]]:
    """A rest takes up the waits around it, and lunch moves towards noon rather than leave a wait after it."""
    travel = _travel(block, slots, roads)
    starts = _earliest_starts(slots, travel)
    ends = [start + slot.minutes for start, slot in zip(starts, slots, strict=True)]
    for k, slot in enumerate(slots[:-1]):
        if isinstance(slot.what, Eatery) and slot.meal is MealKind.LUNCH:
            wait_after = starts[k + 1] - travel[k + 1] - ends[k]
            wait_before = starts[k] - (ends[k - 1] + travel[k]) if k else 0
            delay = max(0, min((wait_after - wait_before) // 10 * 5, slot.latest - starts[k], USUAL_LUNCH - starts[k]))
            if slots[k + 1].what is not None:
                starts[k], ends[k] = starts[k] + delay, ends[k] + delay
    for k, slot in enumerate(slots):
        if slot.what is None:
            starts[k] = (ends[k - 1] if k else block.opens) + travel[k]
            ends[k] = starts[k + 1] - travel[k + 1] if k + 1 < len(slots) else ends[k]
    return list(zip(starts, ends, strict=True))


def _travel(block: TimeBlock, slots: list[Slot], roads: Roads) -> list[int]:
    return [round_up(roads.time(one, other)) for one, other in pairwise(spots_along(block, slots))]


def _earliest_starts(slots: list[Slot], travel: list[int]) -> list[int]:
    starts, clock = [], 0
    for slot, minutes in zip(slots, travel, strict=False):
        starts.append(max(clock + minutes, slot.earliest))
        clock = starts[-1] + slot.minutes
    return starts
