import time
from collections.abc import Callable


class CircuitBreaker:
    """Opens after `threshold` failures in a row. Callers skip the service until the cooldown is over."""

    def __init__(self, cooldown: float, threshold: int = 1, clock: Callable[[], float] = time.monotonic) -> None:
        self._cooldown = cooldown  # seconds
        self._threshold = threshold
        self._clock = clock
        self._failures = 0
        self._open_until = float("-inf")

    @property
    def is_open(self) -> bool:
        return self._clock() < self._open_until

    @property
    def is_healthy(self) -> bool:
        """False from a failure until the first success after its cooldown."""
        return not self._failures

    def record_success(self) -> None:
        if not self.is_open:  # a call that began before the failure says nothing of the service now
            self._failures = 0

    def record_failure(self, retry_after: float = 0) -> float:
        """Gives the seconds for which it opens. A service's own `Retry-After` holds even below the threshold."""
        self._failures += 1
        seconds = max(self._cooldown if self._failures >= self._threshold else 0, retry_after)
        self._open_until = max(self._open_until, self._clock() + seconds)
        return seconds
