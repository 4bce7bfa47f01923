"""Runs the kernel over a problem, and reads back the routes that it proposes."""

import numpy as np

from domain.planner.solver.kernel import parameters
from domain.planner.solver.kernel.annealing import anneal
from domain.planner.solver.kernel.route_pool import BEST
from domain.planner.solver.layout import lay_out
from domain.planner.solver.problem import Problem, Route
from domain.planner.solver.state import empty_state

POOL = 64  # routes kept for each tour
PACKING_STEPS = 500  # at most, for each tour, to fit the required items before any other


class Search:
    """The problem must have an option."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._given = lay_out(problem)
        self._state = empty_state(problem, self._given, seed, POOL)
        anneal(self._given, self._state, PACKING_STEPS * len(self._given.tours), parameters.HOT, bare=True)

    def run(self, steps: int, progress: float) -> None:
        """Takes some steps, at the temperature for how far the search has come, from 0 to 1."""
        anneal(
            self._given, self._state, steps, parameters.HOT * (parameters.COLD / parameters.HOT) ** progress, bare=False
        )

    def best(self) -> list[Route]:
        return [self._route(tour, BEST) for tour in range(len(self._given.tours))]

    def proposals(self, count: int) -> list[Route]:
        """For each tour, so many of the routes that were part of the best trips."""
        kept = self._state.kept
        ranked = np.argsort(-kept["merit"], kind="stable")[:, :count].tolist()
        return [self._route(t, slot) for t, slots in enumerate(ranked) for slot in slots if kept["mark"][t, slot]]

    def _route(self, tour: int, slot: int) -> Route:
        kept = self._state.kept[tour, slot]
        own = self._state.kept_options[tour, slot, : kept["size"]]
        return Route(tour, tuple(self._given.options["source"][tour, own].tolist()), float(kept["value"]))
