from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from time import perf_counter

from domain.itinerary.plan import StepTiming

# A server that sends traces sets this for each request, to open a span around each stage.
AROUND_STAGE: ContextVar[Callable[[str], AbstractContextManager[object]]] = ContextVar("stage", default=nullcontext)


class Stopwatch:
    """Times named stages. The API shows these names, so they stay whatever the functions are called."""

    def __init__(self) -> None:
        self._seconds: dict[str, float] = {}

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        try:
            with AROUND_STAGE.get()(stage):
                yield
        finally:
            self._seconds[stage] = self._seconds.get(stage, 0) + perf_counter() - started

    @property
    def timings(self) -> tuple[StepTiming, ...]:
        return tuple(StepTiming(stage, round(seconds * 1000, 3)) for stage, seconds in self._seconds.items())
