import pytest

from benchmarks.plans.baseline import RoutingModel, as_routing_states_it
from benchmarks.plans.evaluator import merit_of
from benchmarks.plans.optimum import proven_optimum
from benchmarks.race import Run
from domain.planner.solver.problem import Route
from tests.domain.planner.solver.problems import brute_force, random_problem


@pytest.mark.parametrize("seed", range(10))
def test_the_full_model_s_optimum_is_that_of_brute_force(seed):
    problem = random_problem(seed, tours=1 + seed % 2, sites=3, eateries=2)
    optimum = merit_of(problem, proven_optimum(problem, seconds=60))
    assert tuple(optimum) == pytest.approx(tuple(brute_force(problem)), abs=0.01, rel=0)


@pytest.mark.parametrize("seed", range(4))
def test_the_baseline_keeps_the_rules_and_reaches_the_optimum_of_the_shared_problem(seed):
    problem = as_routing_states_it(random_problem(seed, tours=2, sites=3, eateries=2))

    def value_of(routes):
        return sum(merit_of(problem, [Route(tour, tuple(options), 0) for tour, options in enumerate(routes)]))

    optimum = sum(brute_force(problem))
    RoutingModel(problem).search(run := Run(value_of, cap=20, enough=optimum - 0.01))
    assert run.best() == pytest.approx(optimum, abs=0.01, rel=0)


def test_the_evaluator_refuses_an_item_twice_and_an_option_of_another_tour():
    problem = random_problem(1, tours=2, sites=3, eateries=2)
    rest = len(problem.options) // 2 - 1
    assert merit_of(problem, [Route(0, (rest,), 0), Route(1, (), 0)]) is not None
    assert merit_of(problem, [Route(0, (rest, rest), 0), Route(1, (), 0)]) is None
    assert merit_of(problem, [Route(0, (), 0), Route(1, (rest,), 0)]) is None
