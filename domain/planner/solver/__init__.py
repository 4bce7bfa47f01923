"""A compiled search proposes good days, and CP-SAT composes the trip from them."""

from collections import Counter

import numpy as np

from domain.planner.solver.compose import compose
from domain.planner.solver.problem import Option, Problem, Route, Solution, Tour
from domain.planner.solver.search import Search
from domain.planner.solver.stop_rules import Steps, StopRule

STEPS_PER_DAY = 1600
SEARCHED_IN_FULL = 3  # days
STEPS_AT_A_TIME = 100
PROPOSALS = 12  # for each tour
EFFORT = 0.002  # of CP-SAT's deterministic time, for each tour


def search_and_compose(problem: Problem) -> Solution:
    """A day that starts with several of its stops in place needs half the search. A long trip's days get less each."""
    in_place = Counter(problem.options[option].tour for option in problem.initial)
    days = sum(0.5 if in_place[tour] >= 3 else 1 for tour in range(len(problem.tours)))
    return solve(problem, Steps(round(STEPS_PER_DAY * min(days, (days + SEARCHED_IN_FULL) / 2))))


def solve(problem: Problem, stop: StopRule, seed: int = 1) -> Solution:
    if not problem.options:
        legs = [int(problem.travel[tour.start, tour.end]) for tour in problem.tours]
        return Solution([Route(tour, (), -problem.weights.travel * leg) for tour, leg in enumerate(legs)])
    search, steps = Search(problem, seed), 0
    while (progress := stop.progress(steps)) < 1:
        search.run(STEPS_AT_A_TIME, progress)
        steps += STEPS_AT_A_TIME
        if stop.cut_short():
            return Solution(search.best(), cut_short=True)
    if len(problem.tours) == 1:
        return Solution(search.best())
    return Solution(compose(problem, search.best(), search.proposals(PROPOSALS), EFFORT * len(problem.tours)))


def warm_up() -> None:
    """Solves a trifle, which compiles the kernel or loads it from the cache."""
    tours, options = [Tour(0, 0, 0, 1)] * 2, [Option(0, 0, 0, 1, 0, 0)]
    solve(Problem(np.zeros((1, 1), np.int32), tours, options, np.ones((1, 1))), Steps(1, cap_seconds=float("inf")))
