"""When a search stops. Each rule tells how far it has come, from 0 to 1."""

from dataclasses import dataclass, field
from time import perf_counter
from typing import Protocol


class StopRule(Protocol):
    def progress(self, steps: int) -> float: ...

    def cut_short(self) -> bool: ...


@dataclass(frozen=True)
class Steps:
    """Gives the same result every time. The clock is only a safety cap."""

    count: int
    cap_seconds: float = 2.0
    _started: float = field(default_factory=perf_counter)

    def progress(self, steps: int) -> float:
        return steps / self.count

    def cut_short(self) -> bool:
        return perf_counter() - self._started > self.cap_seconds
