import gc
from collections.abc import Callable
from dataclasses import dataclass
from time import process_time

from benchmarks.toptw.instance import Instance

Method = Callable[[Instance, int, float], list[list[int]]]


@dataclass(frozen=True)
class Outcome:
    instance: str
    score: int
    seconds: float
    routes: list[list[int]]


def timed(method: Method, instance: Instance, tours: int, seconds: float) -> Outcome:
    """The CPU time covers building the model and solving it. The score is the checker's, not the method's."""
    _ = instance.travel  # part of reading the file, and the same for every method
    gc.collect()  # or one method would pay for clearing up after another
    started = process_time()
    routes = method(instance, tours, seconds)
    spent = process_time() - started
    return Outcome(instance.name, instance.replay(routes, tours), round(spent, 4), routes)
