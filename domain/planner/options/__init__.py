"""States a draft as the solver's problem: every way in which each frame could hold a visit, a meal or a rest."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from domain.catalog.restaurant import MealKind
from domain.clock import round_up
from domain.itinerary.limits import PACE, halves
from domain.itinerary.stops import BaseStop, Meal, Visit
from domain.planner import prizes
from domain.planner.draft import Draft, Slot
from domain.planner.locks import locked_slots
from domain.planner.options.meals import had_once, meal_choices, rest_choices
from domain.planner.options.model import StopOption, cents
from domain.planner.options.reach import Reach, on_the_tick
from domain.planner.options.visits import site_values, visit_choices
from domain.planner.solver.problem import NONE, Option, Problem, Tour, Weights

# Where not all can be had, a destination's best site is given up first, then a must-visit, then a meal.
SAMPLE_PRIORITY, MUST_PRIORITY, MEAL_PRIORITY, LOCK_PRIORITY = 50.0, 1e3, 1e5, 1e7
UNHURRIED_MINUTES = 30  # a day may start this much later at no cost
THROUGH_TOWN_MINUTES = 25
AROUND_LOCKS_MINUTES = 60  # of travel to meals


@dataclass(frozen=True)
class Choices:
    problem: Problem
    slots: list[Slot]  # what each option stands for
    items: Mapping[
        Hashable, int
    ]  # a site's or restaurant's ID, a dish, a locked stop, or a frame with its meal or rest


def choices_of(draft: Draft) -> Choices:
    values, once = site_values(draft), had_once(draft)
    required: dict[Hashable, float] = dict.fromkeys(_samples(draft, values), SAMPLE_PRIORITY)
    required |= dict.fromkeys(draft.sights.must, MUST_PRIORITY)
    tours, by_frame = [], []
    for block in draft.blocks:
        reach, locks = Reach(block, draft.roads), locked_slots(draft, block)
        meals = [kind for kind in block.meals if not any(kind in _meals_in(slot) for slot in locks)]
        choices = [
            *_locked_choices(locks),
            *visit_choices(draft, reach, values, has_lunch=MealKind.LUNCH in meals),
            *(choice for kind in meals for choice in meal_choices(draft, reach, kind, once)),
            *rest_choices(draft, reach, meals),
        ]
        required |= {(block, kind): MEAL_PRIORITY for kind in meals} | {slot.what: LOCK_PRIORITY for slot in locks}
        tours.append(_tour(draft, reach, choices, locks))
        by_frame.append(choices)
    return numbered(draft, tours, by_frame, required, prizes.WEIGHTS._replace(ceiling=_ceiling(draft)))


def numbered(
    draft: Draft,
    tours: Sequence[Tour],
    by_frame: Sequence[Sequence[StopOption]],
    required: Mapping[Hashable, float],
    weights: Weights,
) -> Choices:
    items: dict[Hashable, int] = defaultdict(count().__next__, {None: NONE})
    kinds: dict[str | None, int] = defaultdict(count().__next__, {None: NONE})
    choices = [(tour, choice) for tour, of_frame in enumerate(by_frame) for choice in of_frame]
    options, by_hour = [], np.empty((len(choices), prizes.HOURS))
    for row, (tour, (slot, item, prize, also, effort, load, allowance, site_id, cost)) in enumerate(choices):
        by_hour[row] = prize
        options.append(
            Option(
                tour=tour,
                item=items[item],
                place=draft.roads.index[slot.waypoint],
                duration=slot.minutes,
                earliest=slot.earliest,
                latest=slot.latest,
                also=items[also],
                effort=effort,
                load=load,
                allowance=allowance,
                kind=kinds[site_id],
                restful=slot.what is None,
                cost=cost,
            )
        )
    priorities = {items[item]: priority for item, priority in required.items()}
    company = prizes.company([draft.sights.allowed[site_id] for site_id in kinds if site_id], draft.request.diversity)
    problem = Problem(on_the_tick(draft.roads.minutes), tours, options, by_hour, weights, priorities, company)
    return Choices(problem, [choice.slot for _, choice in choices], dict(items))


def _tour(draft: Draft, reach: Reach, choices: Sequence[StopOption], locks: Sequence[Slot]) -> Tour:
    """A frame's limits, stretched for a dawn place and for what the traveller locked."""
    block, limit, roads = reach.block, PACE[draft.request.pace], draft.roads
    early = (choice.slot for choice in choices if choice.slot.earliest < block.opens or choice.slot in locks)
    opens = min([block.opens, *(slot.earliest - reach.of(slot.waypoint)[0] for slot in early)])
    closes = max([block.closes, *(slot.latest + slot.minutes + reach.of(slot.waypoint)[1] for slot in locks)])
    visits = [slot.minutes for slot in locks if isinstance(slot.what, Visit)]
    way = pairwise((block.start, *(slot.waypoint for slot in locks), block.end))
    locked = sum(visits) + sum(round_up(roads.time(*leg)) for leg in way) + AROUND_LOCKS_MINUTES
    minutes = max(0, limit.minutes - block.spent)
    # The drive is a transfer, but for its ends: a stop on the edge of town makes those into local legs.
    transfer = reach.direct - min(reach.direct // 5, minutes // 4, THROUGH_TOWN_MINUTES) if block.leaves else 0
    return Tour(
        start=roads.index[block.start],
        end=roads.index[block.end],
        opens=opens,
        closes=closes,
        budget=max(minutes + transfer, locked),
        capacity=max(round(2 * limit.visits * minutes / limit.minutes), sum(map(halves, visits))),
        wakes=block.opens + UNHURRIED_MINUTES,
    )


def _locked_choices(locks: Sequence[Slot]) -> Iterator[StopOption]:
    for slot in locks:
        effort, load = (slot.minutes, halves(slot.minutes)) if isinstance(slot.what, Visit) else (0, 0)
        yield StopOption(slot, slot.what, effort=effort, load=load)


def _meals_in(slot: Slot) -> tuple[MealKind, ...]:
    if isinstance(slot.what, Meal):
        return (slot.what.kind,)
    return slot.what.included_meals if isinstance(slot.what, BaseStop) else ()


def _samples(draft: Draft, values: Mapping[str, float]) -> Iterator[str]:
    """Where several destinations are named, the best site of each, so that none is passed over."""
    if len(draft.request.destination_ids) > 1:
        for destination_id in draft.request.destination_ids:
            towns = {town.id for town in draft.atlas.destinations[destination_id].towns}
            if own := [site for site in draft.pool if site.town_id in towns]:
                yield max(own, key=lambda site: values[site.id] / site.visit_minutes**0.6).id


def _ceiling(draft: Draft) -> int:
    """What is left of maxCost after the locked stops."""
    if draft.request.max_cost is None:
        return prizes.WEIGHTS.ceiling
    locked = (stop.cost for stop in draft.locked if isinstance(stop, Visit | Meal) and stop.cost)
    left = cents(draft.request.max_cost.to(draft.currency)) - sum(cents(cost.to(draft.currency)) for cost in locked)
    return max(0, min(left, prizes.WEIGHTS.ceiling))
