"""OR-Tools routing as a trip solver, with a node for each option and a vehicle for each tour."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.constraint_solver import pywrapcp  # type: ignore[import-untyped]

from benchmarks.race import Run
from benchmarks.toptw.baseline import guided_local_search
from domain.planner.solver.problem import NONE, Option, Problem, Weights

PRECISION = 1000
LARGE = 2**40


def as_routing_states_it(problem: Problem) -> Problem:
    """Routing has no prizes by the hour, nor values for waits, company and even days. The limits all stay."""
    slot, last = problem.weights.slot, problem.prizes.shape[1] - 1
    prizes = [
        [by_slot[min(option.earliest // slot, last) : option.latest // slot + 1].mean()]
        for option, by_slot in zip(problem.options, problem.prizes, strict=True)
    ]
    weights = Weights(travel=problem.weights.travel, ceiling=problem.weights.ceiling)
    return replace(problem, prizes=np.array(prizes), weights=weights, company=np.zeros_like(problem.company))


class RoutingModel:
    """Of a problem from `as_routing_states_it`."""

    def __init__(self, problem: Problem) -> None:
        ends = [Option(t, NONE, place, 0, 0, 0) for t, tour in enumerate(problem.tours) for place in tour[:2]]
        self.problem, self.nodes = problem, [*problem.options, *ends]
        places = [node.place for node in self.nodes]
        self.legs = problem.travel[np.ix_(places, places)]
        starts = list(range(len(problem.options), len(self.nodes), 2))
        self.manager = pywrapcp.RoutingIndexManager(len(self.nodes), len(starts), starts, [n + 1 for n in starts])
        self.routing = pywrapcp.RoutingModel(self.manager)
        self._add_prizes()
        self._add_limits()

    def search(self, run: Run) -> None:
        guided_local_search(self.manager, self.routing, run)

    def _add_prizes(self) -> None:
        """Leaving an item out costs its best prize, and taking a lesser option costs the difference."""
        problem, prizes = self.problem, self.problem.prizes[:, 0].tolist()
        best: dict[int, float] = defaultdict(float)
        using: dict[int, list[int]] = defaultdict(list)
        for number, option in enumerate(problem.options):
            best[option.item] = max(best[option.item], prizes[number])
            for item in {option.item, option.also} - {NONE}:
                using[item].append(self.manager.NodeToIndex(number))
        for item, indexes in using.items():
            self.routing.AddDisjunction(indexes, round(PRECISION * (best[item] + problem.required.get(item, 0))))
        shortfalls = np.zeros((len(self.nodes), 1))
        for number, option in enumerate(problem.options):
            shortfalls[number] = best[option.item] + best[option.also] - prizes[number]
        costs = PRECISION * (problem.weights.travel * self.legs + shortfalls)
        self.routing.SetArcCostEvaluatorOfAllVehicles(self._matrix(costs))

    def _add_limits(self) -> None:
        problem, routing, nodes = self.problem, self.routing, self.nodes
        durations = np.array([[node.duration] for node in nodes])
        efforts = np.array([[node.effort - node.allowance] for node in nodes])
        clock = self._dimension("clock", self._matrix(durations + self.legs), slack=LARGE)
        strain = self._dimension("strain", self._matrix(efforts + self.legs))
        load = self._dimension("load", routing.RegisterUnaryTransitVector([node.load for node in nodes]))
        headroom = sum(node.allowance for node in nodes)  # keeps the running strain above zero
        for t, tour in enumerate(problem.tours):
            direct = int(problem.travel[tour.start, tour.end])
            clock.CumulVar(routing.Start(t)).SetValue(tour.opens)
            clock.CumulVar(routing.End(t)).SetMax(max(tour.closes, tour.opens + direct))
            strain.CumulVar(routing.Start(t)).SetValue(headroom)
            strain.CumulVar(routing.End(t)).SetMax(headroom + max(tour.budget, direct))
            load.CumulVar(routing.End(t)).SetMax(tour.capacity)
        for number, option in enumerate(problem.options):
            index = self.manager.NodeToIndex(number)
            clock.CumulVar(index).SetRange(option.earliest, option.latest)
            routing.VehicleVar(index).SetValues([-1, option.tour])
        if sum(option.cost for option in problem.options) > problem.weights.ceiling:
            money = self._dimension("money", routing.RegisterUnaryTransitVector([node.cost for node in nodes]))
            spent = [money.CumulVar(routing.End(t)) for t in range(len(problem.tours))]
            routing.solver().Add(routing.solver().Sum(spent) <= problem.weights.ceiling)

    def _dimension(self, name: str, transit: Any, slack: int = 0) -> Any:
        self.routing.AddDimension(transit, slack, LARGE, False, name)
        return self.routing.GetDimensionOrDie(name)

    def _matrix(self, transits: NDArray[Any]) -> Any:
        return self.routing.RegisterTransitMatrix(transits.round().astype(np.int64).tolist())
