import asyncio
from collections.abc import Awaitable, Callable, Sequence

import structlog

from adapters.outside.breaker import CircuitBreaker
from adapters.outside.errors import Busy, Rejected, Unavailable
from adapters.outside.retries import RetryPolicy
from adapters.outside.watch import note
from domain.concurrency import Slots
from domain.getaways.ports import SearchFailure, WebResult

log = structlog.get_logger()

Engine = Callable[[str], Awaitable[Sequence[WebResult]]]  # raises `Unavailable`, or `Busy` for what may pass
POLICY = RetryPolicy(seconds=25, backoff_seconds=1)
FAILURES_TO_OPEN = 4  # in a row: one query that fails says little about the next


class RetryingSearch:
    """Meets `WebSearch`: backs off on rate limits, and skips an engine while its circuit breaker is open.

    Nothing is cached here, so that `refresh` means it. Whole lists and plans are.
    """

    def __init__(self, name: str, engine: Engine, policy: RetryPolicy = POLICY) -> None:
        self._name = name
        self._engine = engine
        self._policy = policy
        self._turns = Slots(policy.at_once, policy.at_once, policy.at_once)
        self._breaker = CircuitBreaker(policy.cooldown_seconds, FAILURES_TO_OPEN)
        note(name, "untried")

    async def search(self, query: str) -> Sequence[WebResult]:
        if self._breaker.is_open:
            raise SearchFailure(f"{self._name} failed a moment ago, and is being skipped.")
        try:
            async with asyncio.timeout(self._policy.seconds), self._turns.held():
                hits = await self._policy.run(lambda: self._engine(query))
        except Unavailable as failure:
            raise self._record(failure) from None
        except TimeoutError:
            raise self._record(Unavailable(f"{self._name} did not answer in time.")) from None
        self._breaker.record_success()
        note(self._name, "up")
        return hits

    def _record(self, failure: Unavailable) -> SearchFailure:
        if not isinstance(failure, Rejected):
            self._breaker.record_failure(failure.retry_after if isinstance(failure, Busy) else 0)
        log.warning("web search failed", service=self._name, cause=str(failure))
        note(self._name, "up" if isinstance(failure, Rejected) else "down")
        return SearchFailure(str(failure))
