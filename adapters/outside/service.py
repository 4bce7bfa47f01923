import asyncio
import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import TypeVar

import httpx
import structlog

from adapters.outside.breaker import CircuitBreaker
from adapters.outside.cache import Cache, Reader
from adapters.outside.errors import Busy, Rejected, Unavailable
from adapters.outside.exchange import exchange
from adapters.outside.retries import RetryPolicy
from adapters.outside.watch import note
from domain.concurrency import Slots

T = TypeVar("T")
log = structlog.get_logger()


class Service:
    """One outside service, called with a deadline, bounded retries and a circuit breaker."""

    def __init__(self, name: str, base_url: str, client: httpx.AsyncClient, cache: Cache, policy: RetryPolicy) -> None:
        self._name = name
        self._base_url = base_url.rstrip("/")
        self._client = client
        self._cache = cache
        self._policy = policy
        self._turns = Slots(policy.at_once, policy.at_once, policy.at_once)
        self._breaker = CircuitBreaker(policy.cooldown_seconds)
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
        wait = self._policy.seconds + 0.25 if self._breaker.is_healthy else self._policy.recheck_seconds
        try:
            async with asyncio.timeout(wait):
                return await self._cache.through(
                    key, read, lambda: self._fetch(url.copy_merge_params(secrets or {}), read), keep
                )
        except TimeoutError:
            raise Unavailable(f"{self._name} did not answer in time.") from None

    async def _fetch(self, url: httpx.URL, read: Reader[T]) -> tuple[bytes, T]:
        async with asyncio.timeout(self._policy.seconds):  # a queue that nobody waits for must not grow
            release = await self._turns.acquire()
        try:
            if self._breaker.is_open:
                raise Unavailable(f"{self._name} failed a moment ago, and is being skipped.")
            return await self._call(url, read)
        finally:
            release()

    async def _call(self, url: httpx.URL, read: Reader[T]) -> tuple[bytes, T]:
        try:
            async with asyncio.timeout(self._policy.seconds):
                body = await self._policy.run(lambda: exchange(self._client, self._name, url))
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
        self._breaker.record_success()
        if self._breaker.is_healthy:
            note(self._name, "up")
        return body, value

    def _mark_down(self, failure: Unavailable) -> Unavailable:
        cooldown = self._breaker.record_failure(failure.retry_after if isinstance(failure, Busy) else 0)
        log.warning("service is down", service=self._name, cause=str(failure), skipped_for_seconds=round(cooldown))
        note(self._name, "down")
        return failure
