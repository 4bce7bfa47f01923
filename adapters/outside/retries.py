import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar

import httpx
import stamina

from adapters.outside.errors import Transient

T = TypeVar("T")
LONGEST_RETRY_AFTER = 24 * 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class RetryPolicy:
    """The defaults suit a call that a traveller waits for."""

    seconds: float = 2.5  # for a call with all its retries
    attempts: int = 3
    backoff_seconds: float = 0.05  # before the first retry; it doubles, and up to as much again is added as jitter
    longest_wait_seconds: float = math.inf  # a service that asks for more is not retried
    at_once: int = 4
    cooldown_seconds: float = 30  # of the service's circuit breaker
    recheck_seconds: float = 0.5  # that a caller waits after the cooldown, until the service has answered again

    async def run(self, call: Callable[[], Awaitable[T]]) -> T:
        """Retries a `Transient` failure, unless the wait that it asks for would pass the deadline.

        The caller enforces the deadline on the call itself, since only it knows what else counts towards it.
        """
        deadline, backoff = time.monotonic() + self.seconds, self.backoff_seconds

        def wait_after(error: BaseException) -> bool | float:
            longest = min(self.longest_wait_seconds, deadline - time.monotonic())
            return isinstance(error, Transient) and error.retry_after < longest and (float(error.retry_after) or True)

        # A closure, since stamina logs the arguments of what it retries, and they may hold a key.
        @stamina.retry(on=wait_after, attempts=self.attempts, timeout=None, wait_initial=backoff, wait_jitter=backoff)
        async def attempt() -> T:
            return await call()

        return await attempt()


def retry_after(response: httpx.Response, longest: float = LONGEST_RETRY_AFTER) -> float:
    """The seconds that the `Retry-After` header asks for, as a number or as a date. Zero if it does not."""
    header = response.headers.get("Retry-After", "")
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
        except (ValueError, TypeError):
            return 0
    return min(seconds, longest) if seconds > 0 else 0
