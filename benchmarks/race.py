"""Time to target: the CPU time that each solver takes to reach the same quality."""

import gc
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from statistics import median
from time import process_time

from domain.planner.solver import STEPS_AT_A_TIME, solve
from domain.planner.solver.problem import Problem
from domain.planner.solver.stop_rules import Steps

GAPS = (0.10, 0.05, 0.02)

Routes = list[list[int]]


class Run:
    """One solver's go at one case. The clock starts here, and stands still while an answer is checked."""

    def __init__(self, value_of: Callable[[Routes], float], cap: float, enough: float = math.inf) -> None:
        self._value_of, self._cap, self._enough = value_of, cap, enough
        self._found: list[tuple[float, float]] = []
        gc.collect()  # or one solver would pay for clearing up after another
        self._started = process_time()

    def offer(self, routes: Routes) -> None:
        seconds = process_time() - self._started
        if seconds <= self._cap:
            self._found.append((seconds, value := self._value_of(routes)))
            self._started = process_time() - seconds
            if value >= self._enough:
                self._cap = seconds

    def is_over(self) -> bool:
        return process_time() - self._started >= self._cap

    def best(self, within: float = math.inf) -> float:
        return max((value for seconds, value in self._found if seconds <= within), default=0)

    def seconds_to(self, target: float) -> float:
        """Infinite if it was never reached."""
        return next((seconds for seconds, value in self._found if value >= target), math.inf)


def restarts(problem: Problem, run: Run) -> Iterator[Routes]:
    """Annealing must know its length, so ours starts afresh with twice the steps, and pays for every earlier try."""
    for attempt in count(1):
        if run.is_over():
            return
        solution = solve(problem, _StepsWithin(run, STEPS_AT_A_TIME * 2 ** (attempt - 1)), seed=attempt)
        yield [list(route.options) for route in solution.routes]


class _StepsWithin:
    def __init__(self, run: Run, steps: int) -> None:
        self.progress, self.cut_short = Steps(steps).progress, run.is_over


def print_times(times: Mapping[str, Sequence[Sequence[float]]]) -> None:
    """Each solver has, for each case, its seconds to each of `GAPS`. A miss counts in the median, as the slowest."""
    print("| Solver |", " | ".join(f"Within {gap:.0%} | Never" for gap in GAPS), "|")
    print("|---" * (1 + 2 * len(GAPS)) + "|")
    for solver, cases in times.items():
        cells = (f"{_shown(median(column))} | {column.count(math.inf)}" for column in zip(*cases, strict=True))
        print(f"| {solver} |", " | ".join(cells), "|")


def _shown(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < math.inf else "over the cap"
