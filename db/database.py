import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import MetaData, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from db.pool import POOL_SECONDS, DatabaseBusy
from domain.concurrency import Slots

LOCK_SECONDS = 3

# For one transaction, since a pooler passes on no setting of a session's.
_LOCK_DEADLINES = text(
    f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true), "
    "set_config('idle_in_transaction_session_timeout', '60s', true)"
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)


@dataclass(frozen=True)
class Database:
    engine: AsyncEngine  # with deadlines
    unhurried: AsyncEngine  # without, for migrations, imports, indexing and backups
    connect_args: dict[str, Any]  # for `asyncpg.connect`, where a connection outside the pool is needed
    _turns: WeakValueDictionary[str, Slots] = field(default_factory=WeakValueDictionary)

    @asynccontextmanager
    async def transaction(self, subject: str | None = None) -> AsyncIterator[AsyncConnection]:
        """For a change that takes a lock: it neither waits long for one, nor keeps one if its process hangs.

        Changes to one subject line up without a connection, so that a lock that is kept cannot drain the pool.
        """
        with ExitStack() as held:
            if subject:
                turns = self._turns.setdefault(subject, Slots(per_token=1, per_address=2, in_all=2))
                try:
                    async with asyncio.timeout(POOL_SECONDS):
                        held.callback(await turns.acquire())
                except TimeoutError:
                    raise DatabaseBusy(f"Earlier changes to this did not end within {POOL_SECONDS} s.") from None
            async with self.engine.begin() as connection:
                await connection.execute(_LOCK_DEADLINES)
                yield connection
