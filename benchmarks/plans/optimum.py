"""The whole problem as one CP-SAT model, with every rule and every term of the value. Only small ones can be proved."""

import math
from collections import defaultdict
from itertools import combinations, permutations

from ortools.sat.python import cp_model

from benchmarks.plans.evaluator import gain_in_a_row
from domain.planner.solver.problem import NONE, Problem, Route

PRECISION = 100_000
DEPOT = -1

Arcs = dict[tuple[int, int], cp_model.IntVar]


def proven_optimum(problem: Problem, seconds: float) -> list[Route] | None:
    """None if the time ran out before the proof. The routes carry no value: the evaluator gives it."""
    model = _Model(problem)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, seconds
    solver.parameters.linearization_level = 0  # the relaxation is weak, and proofs come sooner without it
    if solver.solve(model.model) != cp_model.OPTIMAL:
        return None
    routes = []
    for tour, arcs in enumerate(model.arcs):
        following, path = dict(arc for arc, taken in arcs.items() if solver.boolean_value(taken)), [DEPOT]
        while following[path[-1]] != DEPOT:
            path.append(following[path[-1]])
        routes.append(Route(tour, tuple(path[1:]), 0.0))
    return routes


class _Model:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.model = problem, cp_model.CpModel()
        self.used = [self.model.new_bool_var("") for _ in problem.options]
        self.terms: list[tuple[float, cp_model.IntVar]] = []
        self.arcs = [self._add_tour(tour) for tour in range(len(problem.tours))]
        using = defaultdict(list)
        for option, used in zip(problem.options, self.used, strict=True):
            for item in {option.item, option.also} - {NONE}:
                using[item].append(used)
                self.terms.append((problem.required.get(item, 0), used))
        for users in using.values():
            self.model.add_at_most_one(users)
        costs = [option.cost for option in problem.options]
        if sum(costs) > problem.weights.ceiling:
            self.model.add(cp_model.LinearExpr.weighted_sum(self.used, costs) <= problem.weights.ceiling)
        self.model.maximize(sum(round(weight * PRECISION) * variable for weight, variable in self.terms))

    def _add_tour(self, t: int) -> Arcs:
        model, tour, options, used = self.model, self.problem.tours[t], self.problem.options, self.used
        own = [o for o, option in enumerate(options) if option.tour == t]
        pairs = [pair for pair in permutations([DEPOT, *own], 2) if self._may_follow(t, *pair)]
        arcs = {pair: model.new_bool_var("") for pair in [(DEPOT, DEPOT), *pairs]}
        skipped = [(o + 1, o + 1, ~used[o]) for o in own]
        model.add_circuit([*((one + 1, other + 1, taken) for (one, other), taken in arcs.items()), *skipped])
        for o in own:
            model.add_implication(arcs[DEPOT, DEPOT], ~used[o])
        self.terms += [(-self.problem.weights.travel * self._leg(t, *arc), taken) for arc, taken in arcs.items()]
        self.terms += [(gain_in_a_row(self.problem, *arc), taken) for arc, taken in arcs.items() if DEPOT not in arc]
        model.add(sum(options[o].load * used[o] for o in own) <= tour.capacity)
        self._add_times(t, own, arcs)
        self._add_budget(t, own, arcs)
        self._add_company_and_fullness(own)
        return arcs

    def _leg(self, t: int, one: int, other: int) -> int:
        tour, options = self.problem.tours[t], self.problem.options
        start = tour.start if one == DEPOT else options[one].place
        return int(self.problem.travel[start, tour.end if other == DEPOT else options[other].place])

    def _may_follow(self, t: int, one: int, other: int) -> bool:
        if DEPOT in (one, other):
            return True
        first, second = self.problem.options[one], self.problem.options[other]
        return first.item != second.item and first.earliest + first.duration + self._leg(t, one, other) <= second.latest

    def _add_times(self, t: int, own: list[int], arcs: Arcs) -> None:
        """Each stop starts as early as it can, which settles its prize and its wait."""
        model, tour, options, weights = self.model, self.problem.tours[t], self.problem.options, self.problem.weights
        starts = {o: model.new_int_var(options[o].earliest, options[o].latest, "") for o in own}
        arrivals = {o: model.new_int_var(0, options[o].latest, "") for o in own}
        for (one, other), taken in arcs.items():
            leave = tour.opens if one == DEPOT else starts[one] + options[one].duration
            if other != DEPOT:
                model.add(arrivals[other] == leave + self._leg(t, one, other)).only_enforce_if(taken)
            elif one != DEPOT:
                model.add(leave + self._leg(t, one, other) <= tour.closes).only_enforce_if(taken)
        for o in own:
            model.add_max_equality(starts[o], [arrivals[o], options[o].earliest])
            self._add_prize(o, starts[o])
            if not options[o].restful:
                idle, awake = model.new_int_var(0, options[o].latest, ""), model.new_int_var(0, 2**30, "")
                unrested = [~arcs[rest, o] for rest in own if options[rest].restful and (rest, o) in arcs]
                model.add_max_equality(awake, [arrivals[o], tour.wakes])
                model.add(idle >= options[o].earliest - awake - weights.patience).only_enforce_if(unrested)
                self.terms.append((-weights.wait, idle))

    def _add_prize(self, o: int, start: cp_model.IntVar) -> None:
        option, prizes, length = self.problem.options[o], self.problem.prizes[o], self.problem.weights.slot
        spans = defaultdict(list)
        for slot in range(option.earliest // length, option.latest // length + 1):
            spans[float(prizes[min(slot, len(prizes) - 1)])].append([slot * length, (slot + 1) * length - 1])
        earned = {prize: self.model.new_bool_var("") for prize in spans}
        self.model.add(sum(earned.values()) == self.used[o])
        for prize, is_earned in earned.items():
            domain = cp_model.Domain.from_intervals(spans[prize])
            self.model.add_linear_expression_in_domain(start, domain).only_enforce_if(is_earned)
            self.terms.append((prize, is_earned))

    def _add_budget(self, t: int, own: list[int], arcs: Arcs) -> None:
        model, tour, options = self.model, self.problem.tours[t], self.problem.options
        legs = {arc: self._leg(t, *arc) for arc in arcs if arc != (DEPOT, DEPOT)}
        travel = sum(leg * arcs[arc] for arc, leg in legs.items())
        model.add(travel + sum((options[o].effort - options[o].allowance) * self.used[o] for o in own) <= tour.budget)

    def _add_company_and_fullness(self, own: list[int]) -> None:
        model, options, weights, used = self.model, self.problem.options, self.problem.weights, self.used
        for one, other in combinations(own, 2):
            kinds = options[one].kind, options[other].kind
            if NONE not in kinds and options[one].item != options[other].item and self.problem.company[kinds]:
                both = model.new_bool_var("")
                model.add_min_equality(both, [used[one], used[other]])
                self.terms.append((float(self.problem.company[kinds]), both))
        efforts = [options[o].effort for o in own]
        levels = {level: model.new_bool_var("") for level in range(0, sum(efforts) + 1, math.gcd(*efforts) or 1)}
        model.add_exactly_one(levels.values())
        model.add(sum(level * flag for level, flag in levels.items()) == sum(options[o].effort * used[o] for o in own))
        self.terms += [(weights.fullness * math.sqrt(level), flag) for level, flag in levels.items()]
