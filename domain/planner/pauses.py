"""The solver starts every stop as early as it can. People would rather rest, and have lunch nearer to noon."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.clock import round_down, round_up
from domain.itinerary.stops import Rest, Stop
from domain.itinerary.times import is_sight
from domain.planner.eateries import Eatery
from domain.planner.options.model import Slot
from domain.planner.outline.model import TimeBlock
from domain.travel.roads import Roads, Waypoint

FREE_MORNING, USUAL_LUNCH, LATE_DINNER = 9 * 60, 12 * 60, 19 * 60
SHORTEST_REST, LONGEST_WAIT = 45, 60
SIGHTS_END, LATER_MORNING = 16 * 60 + 15, 55


def waypoints_along(block: TimeBlock, slots: Sequence[Slot]) -> list[Waypoint]:
    return [block.start, *(slot.waypoint for slot in slots), block.end]


def effort_of(slots: Sequence[Slot]) -> int:
    sights = (s for s in slots if isinstance(s.what, Site) or (isinstance(s.what, Stop) and is_sight(s.what)))
    return sum(slot.minutes for slot in sights)


def with_pauses(block: TimeBlock, slots: list[Slot], roads: Roads, budget: int, *, is_new: bool) -> list[Slot]:
    """Only a new day is spread out: the stops of an earlier one keep the times that they had."""
    if slots and slots[0].what is None and slots[0].earliest < USUAL_LUNCH and block.start == block.lodging:
        slots = slots if block.is_free or block.has_bags else slots[1:]  # the morning simply begins later
    slots = _spread_out(slots, roads) if is_new and block.lodging else slots
    slots = _setting_out_later(slots, roads) if is_new and block.leaves else slots
    slots = _with_later_dinner(block, _with_later_lunch(_with_rests(block, slots, roads, budget), roads), roads)
    return _with_a_free_morning(block, slots) if is_new else slots


def _with_a_free_morning(block: TimeBlock, slots: list[Slot]) -> list[Slot]:
    """A day that starts with its lunch says so, lest it seem to have lost its morning."""
    start = max(block.opens, FREE_MORNING)
    is_blank = slots and slots[0].meal is MealKind.LUNCH and isinstance(slots[0].what, Eatery)
    if is_blank and block.start == block.lodging and slots[0].earliest - start >= 2 * SHORTEST_REST:
        return [Slot(None, block.start, start, start, SHORTEST_REST), *slots]
    return slots


def _spread_out(slots: list[Slot], roads: Roads) -> list[Slot]:
    """A day that would be over soon after lunch starts later, and takes its free time in the heat of the day."""
    lunch = next((k for k, slot in enumerate(slots) if slot.meal is MealKind.LUNCH), None)
    if lunch is None or (isinstance(slots[0].what, Site) and slots[0].what.best_time is BestTime.DAWN):
        return slots
    afternoon = takewhile(lambda slot: slot.what and slot.earliest < SIGHTS_END and not slot.meal, slots[lunch + 1 :])
    last = lunch + len(list(afternoon))
    spare = SIGHTS_END - slots[last].earliest - slots[last].minutes
    if spare < SHORTEST_REST:
        return slots
    slots, morning = list(slots), min(LATER_MORNING, spare // 2, max(0, USUAL_LUNCH - slots[lunch].earliest))
    is_lunch_last = last == lunch < len(slots) - 1 and isinstance(slots[lunch].what, Eatery)
    naps = is_lunch_last and slots[last + 1].what is None  # then the nap starts later too
    for k in range(last + naps, -1, -1):
        slot, latest = slots[k], slots[k].latest
        if following := slots[k + 1 : k + 2]:
            way = round_up(roads.time(slot.waypoint, following[0].waypoint))
            latest = min(latest, following[0].earliest - way - slot.minutes)
        delay = spare if k > lunch and not naps and spare - morning >= 2 * SHORTEST_REST else morning
        slots[k] = replace(slot, earliest=max(slot.earliest, round_down(min(latest, slot.earliest + delay))))
    return slots


def _setting_out_later(slots: list[Slot], roads: Roads) -> list[Slot]:
    """A drive starts later, rather than wait by the road for its lunch."""
    morning = list(takewhile(lambda slot: isinstance(slot.what, Site) and not slot.meal, slots))
    if not 0 < len(morning) < len(slots):
        return slots
    wait = _wait(morning[-1], slots[len(morning)], roads)
    delay = round_down(min(wait, *(slot.latest - slot.earliest for slot in morning)))
    return [*(replace(slot, earliest=slot.earliest + max(0, delay)) for slot in morning), *slots[len(morning) :]]


def _wait(before: Slot, after: Slot, roads: Roads) -> int:
    return after.earliest - round_up(roads.time(before.waypoint, after.waypoint)) - before.earliest - before.minutes


def _with_later_dinner(block: TimeBlock, slots: list[Slot], roads: Roads) -> list[Slot]:
    """One that ends the day is not had straight after the last sight."""
    if len(slots) < 2 or not (isinstance(slots[-1].what, Eatery) and slots[-1].meal is MealKind.DINNER):
        return slots
    before, dinner = slots[-2:]
    rested = before.earliest + before.minutes + round_up(roads.time(before.waypoint, dinner.waypoint)) + 15
    return [*slots[:-1], replace(dinner, earliest=max(dinner.earliest, min(rested, dinner.latest, LATE_DINNER)))]


def _with_rests(block: TimeBlock, slots: list[Slot], roads: Roads, budget: int) -> list[Slot]:
    """A long wait is spent at the lodging, where the day's budget allows, and is otherwise free time on the spot."""
    if not (home := block.lodging):
        return slots

    def way(one: Waypoint, other: Waypoint) -> int:
        return round_up(roads.time(one, other))

    spare = budget - effort_of(slots) - sum(way(*leg) for leg in pairwise(waypoints_along(block, slots)))
    rested = slots[:1]
    for before, after in pairwise(slots):
        there, on = way(before.waypoint, home), way(home, after.waypoint)
        ends = before.earliest + before.minutes
        arrives, detour = ends + there, there + on - way(before.waypoint, after.waypoint)
        is_between_rests = any(slot.what is None or isinstance(slot.what, Rest) for slot in (before, after))
        if not is_between_rests and after.earliest - on - arrives >= SHORTEST_REST and detour <= spare:
            rested.append(Slot(None, home, arrives, arrives, SHORTEST_REST))
            spare -= detour
        elif not is_between_rests and after.earliest - way(before.waypoint, after.waypoint) - ends > LONGEST_WAIT:
            rested.append(Slot(None, before.waypoint, ends, ends, SHORTEST_REST))
        rested.append(after)
    return rested


def _with_later_lunch(slots: list[Slot], roads: Roads) -> list[Slot]:
    """It moves towards noon, rather than leave all the wait after it."""
    slots = list(slots)
    for k, (slot, after) in enumerate(pairwise(slots)):
        if isinstance(slot.what, Eatery) and slot.meal is MealKind.LUNCH and after.what is not None:
            even = (_wait(slot, after, roads) - (_wait(slots[k - 1], slot, roads) if k else 0)) // 10 * 5
            slots[k] = replace(slot, earliest=max(slot.earliest, min(slot.earliest + even, slot.latest, USUAL_LUNCH)))
    return slots
