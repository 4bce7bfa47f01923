"""How much of something one caller may hold at once in a process, so that there is always room for another."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from domain.rate_limits import CLIENT, Client, Overloaded

JOB = threading.local()  # `is_abandoned` is an event, in a thread that works for a caller


def stop_if_abandoned() -> None:
    """A thread cannot be cancelled, so long work in one asks now and then whether its caller has gone."""
    if (is_abandoned := getattr(JOB, "is_abandoned", None)) and is_abandoned.is_set():
        raise asyncio.CancelledError


class Slots:
    """A semaphore that takes callers in turn: only what fits a caller's own slots stands in the common line."""

    def __init__(self, per_token: int, per_address: int, in_all: int | None = None) -> None:
        self._sizes = per_token, per_address
        self._own: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._common = [asyncio.Semaphore(in_all)] if in_all else []

    async def acquire(self) -> Callable[[], None]:
        """Waits for a slot of the current client's, and gives the function that frees it."""
        taken: list[asyncio.Semaphore] = []

        def release() -> None:
            while taken:
                taken.pop().release()

        try:
            for semaphore in (*self._of(CLIENT.get()), *self._common):
                await semaphore.acquire()
                taken.append(semaphore)
        except BaseException:
            release()
            raise
        return release

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        release = await self.acquire()
        try:
            yield
        finally:
            release()

    def _of(self, client: Client | None) -> list[asyncio.Semaphore]:
        keys = zip(client.keys, self._sizes, strict=True) if client else ()
        return [self._own.setdefault(key, asyncio.Semaphore(size)) for key, size in keys]


@dataclass
class Capacity:
    """Refuses, where `Slots` would wait."""

    name: str
    per_token: int
    per_address: int
    in_all: int
    _held: Counter[object] = field(default_factory=Counter)

    @property
    def in_use(self) -> int:
        return self._held[None]

    @contextmanager
    def held(self, client: Client, amount: int = 1) -> Iterator[None]:
        token, address = client.keys
        limits = [(address, "One address", self.per_address), (None, "One server process", self.in_all)]
        limits += [(token, "One token", self.per_token)] * bool(client.token)
        for key, whose, limit in limits:
            if self._held[key] + amount > limit:
                raise Overloaded(f"{whose} may have {limit:,} {self.name} at once.", 1)
        self._held.update({key: amount for key, _, _ in limits})
        try:
            yield
        finally:
            for key, _, _ in limits:
                self._held[key] -= amount
                if not self._held[key]:
                    del self._held[key]
