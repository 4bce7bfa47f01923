from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.plans.evaluator import merit_of, route_value
from domain.planner.solver import search_and_compose, solve
from domain.planner.solver.problem import Option, Problem, Tour, Weights
from domain.planner.solver.stop_rules import Steps
from tests.domain.planner.solver.problems import NO_WAY, brute_force, planted_problem, random_problem


def solved(problem: Problem):
    """The usual budget without the clock, which a busy machine could run out."""
    return solve(problem, Steps(2000 * len(problem.tours), cap_seconds=float("inf")))


def options_of(solution) -> list[tuple[int, ...]]:
    return [route.options for route in solution.routes]


@pytest.mark.parametrize("seed", range(60))
def test_routes_keep_every_rule_and_are_valued_rightly(seed):
    problem = random_problem(seed, tours=1 + seed % 5, sites=5 + seed % 20, eateries=6)
    solution = solved(problem)
    assert merit_of(problem, solution.routes) is not None
    for route in solution.routes:
        assert route.value == pytest.approx(route_value(problem, route.tour, route.options))


@pytest.mark.parametrize("seed", range(40))
def test_a_tiny_problem_is_solved_to_its_optimum(seed):
    problem = random_problem(seed, tours=1 + seed % 2, sites=3, eateries=2)
    assert merit_of(problem, solved(problem).routes) == pytest.approx(tuple(brute_force(problem)), abs=1e-6, rel=0)


@pytest.mark.parametrize("seed", range(30))
def test_required_items_are_found_when_they_barely_fit(seed):
    problem = planted_problem(seed, tours=1 + seed % 4, stops=5)
    assert merit_of(problem, solved(problem).routes).priority == sum(problem.required.values())


def test_the_lowest_priority_is_given_up_first():
    options = [Option(0, item, 0, 60, 0, 60) for item in range(3)]
    prizes, required = np.array([[50.0], [1.0], [1.0]]), {0: 1e3, 1: 1e7, 2: 1e5}
    problem = Problem(np.zeros((1, 1), np.int32), [Tour(0, 0, 0, 120)], options, prizes, required=required)
    assert sorted(solved(problem).routes[0].options) == [1, 2]


def test_a_day_is_emptied_for_an_excursion_and_its_landmark_moves_to_another():
    def day(t: int) -> list[Option]:
        return [Option(t, item, 0, 60, 0, 600, effort=60, load=1) for item in range(12)]

    options = [*day(0), Option(0, 12, 1, 300, 0, 600, effort=300, load=5, allowance=300), *day(1)]
    prizes = np.array([[{0: 12.0, 12: 9.0}.get(option.item, 1.0)] for option in options])
    problem = Problem(np.array([[0, 120], [120, 0]]), [Tour(0, 0, 0, 700, 300, 5)] * 2, options, prizes)
    solution = solved(problem)
    assert solution.routes[0].options == (12,)
    assert solution.value == 9 + 12 + 4


def test_the_same_problem_gives_the_same_routes_in_any_thread():
    problem = random_problem(7, tours=4, sites=25, eateries=8)
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(solved, [problem] * 3)) == [solved(problem)] * 3


def test_the_safety_cap_gives_the_best_routes_so_far():
    problem = random_problem(3, tours=3, sites=20, eateries=6)
    solution = solve(problem, Steps(10**12, cap_seconds=0))
    assert solution.cut_short
    assert merit_of(problem, solution.routes).priority >= 3e5


def test_no_options_at_all():
    problem = Problem(np.array([[0, 10], [10, 0]]), [Tour(0, 1, 0, 60)], [], np.empty((0, 24)), Weights(travel=0.5))
    assert [(route.options, route.value) for route in search_and_compose(problem).routes] == [((), -5)]


@pytest.mark.parametrize("bare", [Tour(0, 0, 0, 60), Tour(0, 1, 0, 60), Tour(0, 1, 0, 10**5, 5), Tour(0, 0, 60, 0)])
def test_a_tour_with_no_options_and_no_time_leaves_the_others_alone(bare):
    travel = np.array([[0, NO_WAY], [NO_WAY, 0]])
    problem = Problem(travel, [bare, Tour(0, 0, 0, 60), bare], [Option(1, 0, 0, 30, 0, 30)], np.ones((1, 1)))
    assert options_of(solved(problem)) == [(), (0,), ()]


def test_a_stop_stays_when_it_is_the_only_way_on():
    travel = np.array([[0, 5, NO_WAY], [5, 0, 5], [5, NO_WAY, 0]])
    options = [Option(0, item, 1 + item, 10, 0, 100) for item in range(2)]
    problem = Problem(travel, [Tour(0, 0, 0, 100)], options, np.array([[-1.0], [5.0]]))
    assert options_of(solved(problem)) == [(0, 1)]


@pytest.mark.parametrize(("ceiling", "value"), [(2**62, 7), (2**62 - 1, 4), (0, 0)])
def test_huge_costs_are_summed_exactly(ceiling, value):
    options = [Option(t, item, 0, 1, 0, 10, cost=[2**61, 2**61, 2**62][item]) for t in range(3) for item in range(3)]
    problem = Problem(np.zeros((1, 1)), [Tour(0, 0, 0, 10)] * 3, options, np.array([[3.0], [4.0], [2.0]] * 3))
    assert solved(replace(problem, weights=Weights(ceiling=ceiling))).value == value


def test_the_search_starts_from_a_warm_start():
    problem = random_problem(7, tours=4, sites=24, eateries=6)
    good, brief = solved(problem), Steps(1, cap_seconds=float("inf"))
    warm = solve(replace(problem, initial=[o for route in good.routes for o in route.options]), brief)
    assert solve(problem, brief).value < good.value - 1e-6 <= warm.value
