import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextvars import Context
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Batcher(Generic[Value]):
    """Makes one read for all who ask in one turn of the loop, as the subscribers to one event do."""

    def __init__(self, read: Callable[[Collection[str]], Awaitable[Mapping[str, Value]]]) -> None:
        self._read = read
        self._ids: set[str] = set()
        self._next: asyncio.Task[Mapping[str, Value]] | None = None

    async def get(self, ids: Collection[str]) -> dict[str, Value]:
        if not ids:
            return {}
        self._ids.update(ids)
        self._next = self._next or asyncio.create_task(self._read_all(), context=Context())  # at no one caller's pace
        found = await asyncio.shield(self._next)
        return {id: found[id] for id in ids if id in found}

    async def _read_all(self) -> Mapping[str, Value]:
        ids, self._ids, self._next = self._ids, set(), None
        return await self._read(ids)
