"""The baseline as a trip solver: OR-Tools routing, with a node for each option and a vehicle for each tour.

Routing cannot state prizes by the hour, nor the costs of waits, company and uneven days. It goes by each option's mean
prize and by travel, and the evaluator then values its routes in full.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ortools.constraint_solver import pywrapcp  # type: ignore[import-untyped]

from benchmarks.plans.evaluator import route_value
from benchmarks.toptw.baseline import guided_local_search
from domain.planner.solver.problem import NONE, Option, Problem, Route, Solution

PRECISION = 1000
LARGE = 2**40


def solve_by_routing(problem: Problem, seconds: float = 2.0) -> Solution:
    model = _Model(problem)
    found = guided_local_search(model.manager, model.routing, seconds)
    return Solution([_valid_route(problem, tour, numbers) for tour, numbers in enumerate(found)])


def _valid_route(problem: Problem, tour: int, numbers: list[int]) -> Route:
    """Routing only approximates a day of transfer's budget. Where it overran, the least prizes are dropped."""
    while (value := route_value(problem, tour, numbers)) is None:
        numbers.remove(
            min(numbers, key=lambda n: problem.required.get(problem.options[n].item, problem.prizes[n].max()))
        )
    return Route(tour, tuple(numbers), value)


class _Model:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.travel, count = problem, problem.travel.tolist(), len(problem.options)
        ends = [Option(t, NONE, place, 0, 0, 0) for t, tour in enumerate(problem.tours) for place in tour[:2]]
        self.nodes = [*problem.options, *ends]
        starts = list(range(count, len(self.nodes), 2))
        self.manager = pywrapcp.RoutingIndexManager(len(self.nodes), len(starts), starts, [n + 1 for n in starts])
        self.routing = pywrapcp.RoutingModel(self.manager)
        self._add_prizes()
        self._add_limits()

    def _add_prizes(self) -> None:
        """Leaving an item out costs its best prize, and taking a lesser option costs the difference."""
        problem, slot, last = self.problem, self.problem.weights.slot, self.problem.prizes.shape[1] - 1
        prizes: dict[Option, float] = {}
        best: dict[int, float] = defaultdict(float)
        using: dict[int, list[int]] = defaultdict(list)
        for number, option in enumerate(problem.options):
            prizes[option] = problem.prizes[
                number, min(option.earliest // slot, last) : option.latest // slot + 1
            ].mean()
            best[option.item] = max(best[option.item], prizes[option])
            for item in {option.item, option.also} - {NONE}:
                using[item].append(self.manager.NodeToIndex(number))
        for item, indexes in using.items():
            self.routing.AddDisjunction(indexes, round(PRECISION * (best[item] + problem.required.get(item, 0))))
        shortfalls = {option: float(best[option.item] - prize) for option, prize in prizes.items()}
        cost = self._callback(lambda one, leg: PRECISION * (problem.weights.travel * leg + shortfalls.get(one, 0)))
        self.routing.SetArcCostEvaluatorOfAllVehicles(cost)

    def _add_limits(self) -> None:
        problem, routing = self.problem, self.routing
        clock = self._dimension("clock", lambda one, leg: one.duration + leg, slack=LARGE)
        strain = self._dimension("strain", self._strain)
        load = self._dimension("load", lambda one, _: one.load)
        headroom = max(option.allowance for option in self.nodes)  # keeps the running strain above zero
        for t, tour in enumerate(problem.tours):
            clock.CumulVar(routing.Start(t)).SetValue(tour.opens)
            clock.CumulVar(routing.End(t)).SetMax(max(tour.closes, tour.opens + self.travel[tour.start][tour.end]))
            strain.CumulVar(routing.Start(t)).SetValue(headroom)
            strain.CumulVar(routing.End(t)).SetMax(headroom + tour.budget)
            load.CumulVar(routing.End(t)).SetMax(tour.capacity)
        for number, option in enumerate(problem.options):
            index = self.manager.NodeToIndex(number)
            clock.CumulVar(index).SetRange(option.earliest, option.latest)
            routing.VehicleVar(index).SetValues([-1, option.tour])
        if sum(option.cost for option in problem.options) > problem.weights.ceiling:
            money = self._dimension("money", lambda one, _: one.cost)
            spent = [money.CumulVar(routing.End(t)) for t in range(len(problem.tours))]
            routing.solver().Add(routing.solver().Sum(spent) <= problem.weights.ceiling)

    def _strain(self, one: Option, leg: int) -> int:
        return one.effort - one.allowance + leg

    def _dimension(self, name: str, transit: Callable[[Option, int], float], slack: int = 0) -> Any:
        self.routing.AddDimension(self._callback(transit), slack, LARGE, False, name)
        return self.routing.GetDimensionOrDie(name)

    def _callback(self, transit: Callable[[Option, int], float]) -> Any:
        """`transit` takes the option that a leg leaves, and the leg's travel."""
        nodes, travel, node_of = self.nodes, self.travel, self.manager.IndexToNode

        def between(one: int, other: int) -> int:
            left = nodes[node_of(one)]
            return round(transit(left, travel[left.place][nodes[node_of(other)].place]))

        return self.routing.RegisterTransitCallback(between)
