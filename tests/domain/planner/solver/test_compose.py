from dataclasses import replace

import numpy as np

from domain.planner.solver.compose import compose
from domain.planner.solver.problem import Option, Problem, Route, Tour, Weights

# Options 0 to 3 are items 0 to 3 on the first tour, and 4 to 7 the same items on the second.
OPTIONS = [Option(t, item, 0, 1, 0, 10, cost=item) for t in range(2) for item in range(4)]
UNLIKE = Problem(np.zeros((1, 1), np.int32), [Tour(0, 0, 0, 10), Tour(0, 0, 0, 11)], OPTIONS, np.ones((8, 1)))
BEST = [Route(0, (0,), 1), Route(1, (5,), 1)]


def test_routes_from_different_trips_are_combined_with_no_item_twice():
    proposals = [Route(0, (2,), 5), Route(0, (3,), 3), Route(1, (6,), 4)]
    assert compose(UNLIKE, BEST, proposals, 1) == [Route(0, (3,), 3), Route(1, (6,), 4)]


def test_required_items_stay():
    proposals = [Route(0, (2,), 5), Route(1, (7,), 4)]
    assert compose(replace(UNLIKE, required={1: 1e3}), BEST, proposals, 1) == [proposals[0], BEST[1]]


def test_the_ceiling_holds():
    proposals = [Route(0, (2,), 5), Route(1, (7,), 4)]
    assert compose(replace(UNLIKE, weights=Weights(ceiling=4)), BEST, proposals, 1) == [proposals[0], BEST[1]]


def test_a_route_moves_to_an_identical_tour():
    alike, proposals = replace(UNLIKE, tours=[Tour(0, 0, 0, 10)] * 2), [Route(0, (2,), 5), Route(0, (3,), 4)]
    assert compose(alike, BEST, proposals, 1) == [Route(0, (2,), 5), Route(1, (7,), 4)]
    assert compose(UNLIKE, BEST, proposals, 1) == [Route(0, (2,), 5), BEST[1]]


def test_the_search_s_best_stands_when_the_effort_runs_out():
    assert sum(route.value for route in compose(UNLIKE, BEST, [Route(0, (2,), 0.5)], 0)) == 2
