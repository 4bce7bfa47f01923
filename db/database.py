from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import MetaData, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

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

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """For a change that takes a lock: it neither waits long for one, nor keeps one if its process hangs."""
        async with self.engine.begin() as connection:
            await connection.execute(_LOCK_DEADLINES)
            yield connection
