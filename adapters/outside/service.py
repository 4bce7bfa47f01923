import asyncio
import hashlib
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import httpx
import stamina
import structlog

from adapters.outside.cache import Cache, Reader
from adapters.outside.errors import Busy, Rejected, Unavailable
from adapters.outside.exchange import exchange
from adapters.outside.watch import note

T = TypeVar("T")
log = structlog.get_logger()


@dataclass(frozen=True, slots=True, kw_only=True)
class RetryPolicy:
    """The defaults suit a call that a traveller waits for."""

    seconds: float = 2.5  # for a call with all its retries
    attempts: int = 3
    at_once: int = 4
    rest_seconds: float = 30  # for which a service that failed is skipped
    recheck_seconds: float = 0.5  # that a caller waits after that, until the service has answered again


class Service:
    """One outside service, called with a deadline and bounded retries, and left alone for a while when it is down."""

    def __init__(
        self, name: str, base_url: str, client: httpx.AsyncClient, cache: Cache, patience: RetryPolicy
    ) -> None:
        self._name = name
        self._base_url = base_url.rstrip("/")
        self._client = client
        self._cache = cache
        self._patience = patience
        self._turns = asyncio.Semaphore(patience.at_once)
        self._down_until: float | None = None
        note(name, "untried")

    async def get(
        self,
        path: str,
        params: Mapping[str, str],
        read: Reader[T],
        *,
        keep: timedelta,
        secrets: Mapping[str, str] | None = None,
    ) -> T:
        """The reply as `read` makes it out, or `Unavailable`.

        `read` is a module's function, whose result is shared among callers. It raises `ValueError` for a body that
        is a failure, since HTTP 200 can be one; such a body is never kept. `secrets` are sent as parameters too.
        """
        url = httpx.URL(self._base_url + path, params=params)
        key = hashlib.sha256(str(url).encode()).hexdigest()
        # A little longer than the call's own deadline, so that the next caller finds the service marked as down.
        wait = self._patience.seconds + 0.25 if self._down_until is None else self._patience.recheck_seconds
        try:
            async with asyncio.timeout(wait):
                return await self._cache.through(
                    key, read, lambda: self._fetch(url.copy_merge_params(secrets or {}), read), keep
                )
        except TimeoutError:
            raise Unavailable(f"{self._name} did not answer in time.") from None

    async def _fetch(self, url: httpx.URL, read: Reader[T]) -> tuple[bytes, T]:
        async with asyncio.timeout(self._patience.seconds):  # a queue that nobody waits for must not grow
            await self._turns.acquire()
        try:
            if self._down_until is not None and time.monotonic() < self._down_until:
                raise Unavailable(f"{self._name} failed a moment ago, and is being skipped.")
            return await self._call(url, read)
        finally:
            self._turns.release()

    async def _call(self, url: httpx.URL, read: Reader[T]) -> tuple[bytes, T]:
        try:
            async with asyncio.timeout(self._patience.seconds):
                body = await self._with_retries(url)
            value = read(body)
        except Rejected as rejection:
            log.info("service rejected a request", service=self._name, cause=str(rejection))
            note(self._name, "up")
            raise
        except Unavailable as failure:
            raise self._mark_down(failure) from None
        except TimeoutError:
            raise self._mark_down(Unavailable(f"{self._name} did not answer in time.")) from None
        except ValueError:
            raise self._mark_down(Unavailable(f"{self._name} sent a reply that cannot be read.")) from None
        if self._down_until is not None and time.monotonic() >= self._down_until:
            self._down_until = None
        if self._down_until is None:
            note(self._name, "up")
        return body, value

    async def _with_retries(self, url: httpx.URL) -> bytes:
        deadline = time.monotonic() + self._patience.seconds

        def backoff(error: BaseException) -> bool | float:
            if not isinstance(error, Busy) or time.monotonic() + error.retry_after >= deadline:
                return False
            return error.retry_after or True

        # A closure, since stamina logs the arguments of what it retries, and the URL may hold a key.
        @stamina.retry(on=backoff, attempts=self._patience.attempts, timeout=None, wait_initial=0.05, wait_jitter=0.05)
        async def attempt() -> bytes:
            return await exchange(self._client, self._name, url)

        return await attempt()

    def _mark_down(self, failure: Unavailable) -> Unavailable:
        rest = max(self._patience.rest_seconds, failure.retry_after if isinstance(failure, Busy) else 0)
        self._down_until = max(self._down_until or 0, time.monotonic() + rest)
        log.warning("service is down", service=self._name, cause=str(failure), skipped_for_seconds=round(rest))
        note(self._name, "down")
        return failure
