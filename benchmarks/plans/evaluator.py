"""Values any solver's routes from the problem's statement alone. It shares no code with the search."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from domain.planner.solver.problem import NONE, Problem, Route


class Merit(NamedTuple):
    """Compared in this order: no prize makes up for a required item."""

    priority: float
    prize: float


def gain_in_a_row(problem: Problem, one: int, other: int) -> float:
    kinds = problem.options[one].kind, problem.options[other].kind
    return problem.weights.in_a_row if NONE not in kinds and problem.company[kinds] > 0 else 0.0


def route_value(problem: Problem, tour_number: int, numbers: Sequence[int]) -> float | None:
    """None if the route breaks a rule. An empty one never does."""
    tour, weights = problem.tours[tour_number], problem.weights
    options = [problem.options[number] for number in numbers]
    places = [tour.start, *(option.place for option in options), tour.end]
    legs = [int(problem.travel[leg]) for leg in pairwise(places)]
    effort = sum(option.effort for option in options)
    company = sum(problem.company[pair] for pair in combinations([o.kind for o in options if o.kind != NONE], 2))
    value = weights.fullness * math.sqrt(effort) - weights.travel * sum(legs) + float(company)
    value += sum(gain_in_a_row(problem, *pair) for pair in pairwise(numbers))

    clock, rested = tour.opens, False
    for number, option, leg in zip(numbers, options, legs, strict=False):
        start = max(clock + leg, option.earliest)
        if start > option.latest or option.tour != tour_number:
            return None
        by_slot = problem.prizes[number]
        value += float(by_slot[min(max(start // weights.slot, 0), len(by_slot) - 1)])
        if not rested and not option.restful:
            value -= weights.wait * max(0, start - max(clock + leg, tour.wakes) - weights.patience)
        clock, rested = start + option.duration, option.restful

    strain = effort + sum(legs)
    is_within = (
        clock + legs[-1] <= tour.closes
        and strain <= tour.budget + sum(option.allowance for option in options)
        and sum(option.load for option in options) <= tour.capacity
    )
    return value if is_within or not options else None


def merit_of(problem: Problem, routes: Sequence[Route]) -> Merit | None:
    """None if the trip breaks a rule."""
    options = [problem.options[number] for route in routes for number in route.options]
    items = [item for option in options for item in (option.item, option.also) if item != NONE]
    values = [route_value(problem, route.tour, route.options) for route in routes]
    if (
        None in values
        or [route.tour for route in routes] != list(range(len(problem.tours)))
        or len(set(items)) < len(items)
        or sum(option.cost for option in options) > problem.weights.ceiling
    ):
        return None
    return Merit(sum(problem.required.get(item, 0) for item in items), sum(value or 0.0 for value in values))
