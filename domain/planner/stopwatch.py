from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from domain.itinerary.plan import StepTiming


class Stopwatch:
    """Times named stages. The API shows these names, so they stay whatever the functions are called."""

    def __init__(self) -> None:
        self._seconds: dict[str, float] = {}

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self._seconds[stage] = self._seconds.get(stage, 0) + perf_counter() - started

    @property
    def timings(self) -> tuple[StepTiming, ...]:
        return tuple(StepTiming(stage, round(seconds * 1000, 3)) for stage, seconds in self._seconds.items())
