"""Races our solver and OR-Tools on a real request's problem, cut down to what both can state."""

import math

from benchmarks.plans.baseline import RoutingModel, as_routing_states_it
from benchmarks.plans.evaluator import Merit, merit_of
from benchmarks.race import GAPS, Routes, Run, restarts
from domain.planner.solver.problem import Problem, Route


def race(problem: Problem, cap: float) -> dict[str, list[float]]:
    """Each solver's seconds to each of `GAPS`, which are shares of the prize of the best trip that either found."""
    problem, merits = as_routing_states_it(problem), [Merit(0, 0)]

    def value_of(routes: Routes) -> float:
        merit = merit_of(problem, [Route(tour, tuple(options), 0) for tour, options in enumerate(routes)])
        if merit is None:
            return -math.inf
        merits.append(merit)
        return sum(merit)

    model = RoutingModel(problem)  # off the clock: for a long trip, handing over its matrices would use up the cap
    model.search(theirs := Run(value_of, cap))
    for routes in restarts(problem, ours := Run(value_of, cap)):
        ours.offer(routes)
    best = max(merits, key=sum)
    targets = [sum(best) - abs(best.prize) * gap for gap in GAPS]
    return {name: list(map(run.seconds_to, targets)) for name, run in (("baseline", theirs), ("lotrinh", ours))}
