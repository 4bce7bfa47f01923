from dataclasses import dataclass, field
from time import process_time

import numpy as np

from benchmarks.race import Run, restarts
from benchmarks.toptw.instance import Instance
from domain.planner.solver import solve
from domain.planner.solver.problem import Option, Problem, Tour

COMPOSING_SECONDS = 0.001  # left for CP-SAT, for each tour


@dataclass(frozen=True)
class Seconds:
    limit: float
    _started: float = field(default_factory=process_time)

    def progress(self, steps: int) -> float:
        return (process_time() - self._started) / self.limit if steps else 0.0  # a stall must not leave no route

    def cut_short(self) -> bool:
        return False


def problem_of(instance: Instance, tours: int) -> Problem:
    depot, *points = instance.points
    options = [
        Option(tour, number, number, point.duration, point.opens, point.closes)
        for tour in range(tours)
        for number, point in enumerate(points, 1)
    ]
    prizes = np.array([[point.score] for point in points] * tours, np.float64)
    return Problem(instance.travel, [Tour(0, 0, depot.opens, depot.closes)] * tours, options, prizes)


def routes(instance: Instance, tours: int, seconds: float) -> list[list[int]]:
    stop = Seconds(max(seconds - COMPOSING_SECONDS * (tours + 1), seconds / 2))
    problem = problem_of(instance, tours)
    return [[problem.options[o].place for o in route.options] for route in solve(problem, stop).routes]


def search(instance: Instance, tours: int, run: Run) -> None:
    problem = problem_of(instance, tours)
    for found in restarts(problem, run):
        run.offer([[problem.options[o].place for o in route] for route in found])
