import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

import stamina
import structlog

from adapters.outside.errors import Busy, Rejected, Unavailable
from adapters.outside.service import RetryPolicy
from adapters.outside.watch import note
from domain.getaways.ports import SearchFailure, WebResult

log = structlog.get_logger()

Engine = Callable[[str], Awaitable[Sequence[WebResult]]]  # raises `Unavailable`, or `Busy` for what may pass
PATIENCE = RetryPolicy(seconds=25, attempts=3, at_once=4, rest_seconds=30)
FAILURES_TO_REST = 4  # in a row: one query that fails says little about the next


class RetryingSearch:
    """Meets `WebSearch`: backs off on rate limits, and leaves an engine alone for a while when it is down.

    Nothing is cached here, so that `refresh` means it. Whole lists and plans are.
    """

    def __init__(self, name: str, engine: Engine, patience: RetryPolicy = PATIENCE, first_wait: float = 1.0) -> None:
        self._name = name
        self._engine = engine
        self._patience = patience
        self._first_wait = first_wait
        self._turns = asyncio.Semaphore(patience.at_once)
        self._failures = 0
        self._down_until = 0.0
        note(name, "untried")

    async def search(self, query: str) -> Sequence[WebResult]:
        if time.monotonic() < self._down_until:
            raise SearchFailure(f"{self._name} failed a moment ago, and is being skipped.")
        try:
            async with asyncio.timeout(self._patience.seconds), self._turns:
                hits = await self._with_retries(query)
        except Unavailable as failure:
            raise self._noted(failure) from None
        except TimeoutError:
            raise self._noted(Unavailable(f"{self._name} did not answer in time.")) from None
        self._failures = 0
        note(self._name, "up")
        return hits

    async def _with_retries(self, query: str) -> Sequence[WebResult]:
        def backoff(error: BaseException) -> bool | float:
            return (
                isinstance(error, Busy) and error.retry_after < self._patience.seconds and (error.retry_after or True)
            )

        # A closure, since stamina logs the arguments of what it retries.
        wait = self._first_wait

        @stamina.retry(on=backoff, attempts=self._patience.attempts, timeout=None, wait_initial=wait, wait_jitter=wait)
        async def attempt() -> Sequence[WebResult]:
            return await self._engine(query)

        return await attempt()

    def _noted(self, failure: Unavailable) -> SearchFailure:
        self._failures += not isinstance(failure, Rejected)
        rest = self._patience.rest_seconds * (self._failures >= FAILURES_TO_REST)
        self._down_until = time.monotonic() + max(rest, failure.retry_after if isinstance(failure, Busy) else 0)
        log.warning("web search failed", service=self._name, cause=str(failure))
        note(self._name, "up" if isinstance(failure, Rejected) else "down")
        return SearchFailure(str(failure))
