import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Protocol, TypeVar, cast

from cachetools import TLRUCache

from adapters.outside.watch import FLIGHTS, LOOKUPS

T = TypeVar("T")
Reader = Callable[[bytes], T]
_Key = tuple[str, Reader[Any]]

FRONT_BYTES = 8 << 20  # counted as the replies came over the wire


class ReplyStore(Protocol):
    """The cache that all processes share. When it fails, it has nothing and keeps nothing."""

    async def get(self, key: str) -> tuple[bytes, timedelta] | None:
        """A reply and the time that it has left."""

    async def put(self, key: str, body: bytes, keep: timedelta) -> None: ...


@dataclass(frozen=True, slots=True)
class _Held:
    value: Any
    size: int
    keep: timedelta


class Cache:
    """Looks in this process's memory, then in the shared store, and only then fetches: once, however many ask."""

    def __init__(self, store: ReplyStore) -> None:
        self._store = store
        self._front: TLRUCache[_Key, _Held] = TLRUCache(
            FRONT_BYTES, lambda _, held, now: now + held.keep.total_seconds(), getsizeof=lambda held: held.size
        )
        self._flights: dict[_Key, asyncio.Task[Any]] = {}

    async def through(
        self, key: str, read: Reader[T], fetch: Callable[[], Awaitable[tuple[bytes, T]]], keep: timedelta
    ) -> T:
        """A caller that stops waiting leaves the fetch to finish, for the others and for the next one."""
        if held := self._front.get((key, read)):
            LOOKUPS.labels("memory").inc()
            return cast(T, held.value)
        if (flight := self._flights.get((key, read))) is None:
            flight = self._flights[key, read] = asyncio.create_task(self._load(key, read, fetch, keep))
            flight.add_done_callback(lambda done: done.cancelled() or done.exception())  # nobody may be waiting
        else:
            LOOKUPS.labels("in flight").inc()
        await asyncio.wait([flight])
        return cast(T, flight.result())

    async def close(self) -> None:
        for flight in self._flights.values():
            flight.cancel()
        await asyncio.gather(*self._flights.values(), return_exceptions=True)

    async def _load(
        self, key: str, read: Reader[T], fetch: Callable[[], Awaitable[tuple[bytes, T]]], keep: timedelta
    ) -> T:
        FLIGHTS.inc()
        try:
            if stored := await self._store.get(key):
                body, left = stored
                try:
                    value = read(body)
                except ValueError:
                    pass  # kept by a release that read it differently
                else:
                    LOOKUPS.labels("database").inc()
                    return self._hold((key, read), value, len(body), left)
            LOOKUPS.labels("nowhere").inc()
            body, value = await fetch()
            self._hold((key, read), value, len(body), keep)
            await self._store.put(key, body, keep)
            return value
        finally:
            FLIGHTS.dec()
            del self._flights[key, read]

    def _hold(self, key: _Key, value: T, size: int, keep: timedelta) -> T:
        with suppress(ValueError):  # larger than the whole cache
            self._front[key] = _Held(value, max(size, 4096), keep)
        return value
