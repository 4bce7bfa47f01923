"""A pool of connections that no caller can drain, and at which nobody waits for long."""

import asyncio
from collections.abc import Callable
from typing import Any

from sqlalchemy import AsyncAdaptedQueuePool, exc
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import await_

from domain.concurrency import Slots
from domain.errors import LotrinhError
from domain.rate_limits import CLIENT

POOL_SECONDS = 5


class DatabaseBusy(LotrinhError, TimeoutError):
    """A statement, a lock or the pool has passed its deadline."""


class FairPool(AsyncAdaptedQueuePool):
    _sqla_logger_namespace = "sqlalchemy.pool"  # which is quiet, unlike ours

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._slots = Slots(per_token=4, per_address=9, in_all=13)  # the rest are for health checks and events
        self._releases: dict[ConnectionPoolEntry, Callable[[], None]] = {}

    def _do_get(self) -> ConnectionPoolEntry:
        try:
            release = await_(self._slot()) if CLIENT.get() else lambda: None
            try:
                entry = super()._do_get()
            except BaseException:
                release()
                raise
        except (TimeoutError, exc.TimeoutError):
            raise DatabaseBusy(f"No connection to the database came free within {POOL_SECONDS} s.") from None
        self._releases[entry] = release
        return entry

    def _do_return_conn(self, record: ConnectionPoolEntry) -> None:
        self._releases.pop(record)()
        super()._do_return_conn(record)

    def _close_connection(self, connection: Any, *, terminate: bool = False) -> None:
        if not terminate:  # it is idle, and a plain close would wait for a server that may have gone silent
            connection.driver_connection.terminate()
        super()._close_connection(connection, terminate=True)

    async def _slot(self) -> Callable[[], None]:
        async with asyncio.timeout(POOL_SECONDS):
            return await self._slots.acquire()
