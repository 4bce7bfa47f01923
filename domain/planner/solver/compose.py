"""CP-SAT picks the best trip that can be made of the routes that the search proposed."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from operator import attrgetter

from ortools.sat.python import cp_model

from domain.planner.solver.problem import NONE, Problem, Route

PRECISION = 10**6  # units in the value of the best route
MONEY_UNITS = 2**40  # at most in the ceiling, so that no sum of costs overflows


def deterministic_solver(effort: float) -> cp_model.CpSolver:
    """One that gives the same answer every time. On models this small, presolve costs more than it saves."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = effort
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.linearization_level = 2
    solver.parameters.catch_sigint_signal = False
    return solver


def compose(problem: Problem, best: list[Route], proposals: list[Route], effort: float) -> list[Route]:
    """One route a tour, no item twice, every required item that `best` holds, and all under the ceiling.

    `effort` is in CP-SAT's deterministic time. The answer is never worse than `best`.
    """
    routes, twins = list(dict.fromkeys([*best, *proposals])), _Twins(problem)
    model = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in routes]
    on_tours: dict[int, list[cp_model.IntVar]] = defaultdict(list)
    with_item: dict[int, list[cp_model.IntVar]] = defaultdict(list)
    for index, (route, is_chosen) in enumerate(zip(routes, chosen, strict=True)):
        on_tours[twins.eldest[route.tour]].append(is_chosen)
        for item in _items(problem, route):
            with_item[item].append(is_chosen)
        model.add_hint(is_chosen, index < len(best))

    for tour, choices in on_tours.items():
        model.add(cp_model.LinearExpr.sum(choices) == twins.eldest.count(tour))
    required = problem.required.keys() & {item for route in best for item in _items(problem, route)}
    for item, choices in with_item.items():
        if item in required:
            model.add_exactly_one(choices)
        elif len(choices) > 1:
            model.add_at_most_one(choices)
    costs, ceiling = [sum(problem.options[o].cost for o in route.options) for route in routes], problem.weights.ceiling
    if sum(costs) > ceiling:
        unit = ceiling // MONEY_UNITS + 1
        model.add(cp_model.LinearExpr.weighted_sum(chosen, [-(-cost // unit) for cost in costs]) <= ceiling // unit)
    scale = PRECISION / (max(abs(route.value) for route in routes) or 1)
    model.maximize(cp_model.LinearExpr.weighted_sum(chosen, [round(route.value * scale) for route in routes]))

    solver = deterministic_solver(effort)
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return best
    composed = twins.share([route for route, flag in zip(routes, chosen, strict=True) if solver.boolean_value(flag)])
    return max(best, composed, key=lambda trip: sum(route.value for route in trip))


def _items(problem: Problem, route: Route) -> list[int]:
    options = (problem.options[o] for o in route.options)
    return [item for option in options for item in (option.item, option.also) if item != NONE]


class _Twins:
    """Tours that are alike in everything, so that any of them can take a route found for another."""

    def __init__(self, problem: Problem) -> None:
        self._firsts = [
            bisect_left(problem.options, tour, key=attrgetter("tour")) for tour in range(len(problem.tours) + 1)
        ]
        seen: dict[Hashable, int] = {}
        self.eldest = [seen.setdefault(self._likeness(problem, t), t) for t in range(len(problem.tours))]

    def _likeness(self, problem: Problem, tour: int) -> Hashable:
        own = slice(self._firsts[tour], self._firsts[tour + 1])
        return problem.tours[tour], tuple(option[1:] for option in problem.options[own]), problem.prizes[own].tobytes()

    def share(self, routes: list[Route]) -> list[Route]:
        """Gives each tour one of the routes that were chosen for it and its twins."""
        waiting, shared = list(routes), []
        for tour, eldest in enumerate(self.eldest):
            route = next(route for route in waiting if self.eldest[route.tour] == eldest)
            waiting.remove(route)
            shift = self._firsts[tour] - self._firsts[route.tour]
            shared.append(Route(tour, tuple(o + shift for o in route.options), route.value))
        return shared
