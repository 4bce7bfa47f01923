"""Seeded problems that use every rule of the solver, and the optimum of tiny ones by brute force."""

import random
from itertools import pairwise, permutations, product

import numpy as np

from benchmarks.plans.evaluator import Merit, merit_of, route_value
from domain.planner.solver.problem import NONE, Option, Problem, Route, Tour, Weights

NO_WAY = 9995


def random_problem(seed: int, tours: int, sites: int, eateries: int) -> Problem:
    """Travel is asymmetric, breaks the triangle inequality, and is sometimes impossible."""
    chance, places = random.Random(seed), range(2 + sites + eateries)
    legs = [[NO_WAY if chance.random() < 0.04 else chance.randrange(5, 70, 5) for _ in places] for _ in places]
    travel = np.array(legs, np.int32) * (1 - np.eye(len(places), dtype=np.int32))
    days, options, required = [], [], {}
    for t in range(tours):
        moving, lunch = chance.random() < 0.3, sites + eateries + 2 * t
        days.append(Tour(0, int(moving), 480, 1200, chance.choice([240, 400, 600]), chance.randint(4, 10), 510))
        required[lunch] = 1e5
        for site in range(sites):
            opens, minutes = chance.randrange(420, 900, 15), chance.choice([20, 45, 90, 240])
            option = Option(t, site, 2 + site, minutes, opens, opens + chance.choice([0, 120, 400]), effort=minutes)
            option = option._replace(load=chance.randint(1, 2), kind=site % 4 - 1, cost=site % 3 * 10)
            options.append(option._replace(also=lunch, allowance=120) if minutes == 240 else option)
        for item in range(sites, sites + eateries):
            options.append(Option(t, lunch, 2 + item, 60, 660, 810, item if item % 2 else NONE, cost=item % 4 * 5))
        options.append(Option(t, lunch + 1, 0, 45, 900, 1100, restful=True))
    required |= dict.fromkeys(chance.sample(range(sites), chance.randint(0, 2)), 1e3)
    prizes = np.random.default_rng(seed).uniform(0.5, 1, (len(options), 24))
    prizes *= [[chance.choice([1, 3, 12]) if option.effort else 1] for option in options]
    weights = Weights(0.02, 0.01, 30, 0.4, 60, chance.choice([20 * tours, 2**62]), 0.7)
    company = np.array([[-0.6, 1.2, 0], [1.2, -0.6, 0], [0, 0, -0.6]])
    return Problem(travel, days, options, prizes, weights, required, company)


def planted_problem(seed: int, tours: int, stops: int) -> Problem:
    """Required items that fit, with little time and no money to spare, among optional ones that are worth more."""
    chance, count = random.Random(seed), tours * stops
    points = np.random.default_rng(seed).uniform(0, 40, (2 * count + 1, 2))
    travel = np.linalg.norm(points[:, None] - points, axis=2).astype(np.int32)
    minutes, windows, closes = [chance.randrange(20, 120) for _ in points], {}, []
    for t in range(tours):
        clock = 0
        for here, there in pairwise([0, *range(1 + t * stops, 1 + (t + 1) * stops)]):
            clock += int(travel[here, there])
            windows[there] = (max(0, clock - chance.randrange(200)), clock + chance.randrange(200))
            clock += minutes[there]
        closes.append(clock + int(travel[there, 0]) + 10)
    options = [
        Option(t, item, item, minutes[item], *windows.get(item, (0, 1000)), cost=10)
        for t in range(tours)
        for item in range(1, len(points))
    ]
    prizes = np.array([[1.0 if option.item in windows else 10.0] for option in options])
    weights = Weights(travel=0.02, ceiling=10 * count)
    return Problem(
        travel, [Tour(0, 0, 0, end) for end in closes], options, prizes, weights, dict.fromkeys(windows, 1e3)
    )


def brute_force(problem: Problem) -> Merit:
    choices = []
    for t in range(len(problem.tours)):
        own, best = [o for o, option in enumerate(problem.options) if option.tour == t], {}
        for order in (order for size in range(len(own) + 1) for order in permutations(own, size)):
            value, known = route_value(problem, t, order), best.get(frozenset(order))
            if value is not None and (known is None or value > known.value):
                best[frozenset(order)] = Route(t, order, value)
        choices.append(best.values())
    return max(merit for routes in product(*choices) if (merit := merit_of(problem, routes)))
