"""Keeps servers and a restore apart, on whichever hosts they run, with two advisory locks.

A server shares the gate as it starts, and a restore takes the gate for itself. A server that has only lost its
connection must not wait there, since its other connections go on writing. It just shows its mark again, and a
restore that finds a mark gives way.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg
from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from db.database import Database
from db.dedicated import HEARTBEAT_SECONDS, RECONNECT_SECONDS, keep_connected
from domain.errors import LotrinhError

LOCKS, GATE, MARK = 0x4C6F7472, 1, 2
RETURN_SECONDS = 3 * RECONNECT_SECONDS  # in which a server that has lost its connection is back

# A transaction's locks, since a pooler would keep a session's after its client had gone. It holds no snapshot, so it
# does not hinder vacuuming. The timeout ends it when its host has vanished.
_BEGIN = f"""BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '{4 * HEARTBEAT_SECONDS:g}s'"""
_IS_ALONE = f"""SELECT pg_try_advisory_xact_lock({LOCKS}, {GATE}) AND NOT EXISTS (
    SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory'
        AND (classid, objid, objsubid) = ({LOCKS}, {MARK}, 2))"""


@asynccontextmanager
async def serving(database: Database) -> AsyncIterator[None]:
    """Waits for a restore that is under way, and keeps others out."""
    has_started = asyncio.Event()

    async def show(connection: asyncpg.Connection) -> None:
        await connection.execute(_BEGIN)
        if not has_started.is_set():
            await connection.execute(f"SELECT pg_advisory_xact_lock_shared({LOCKS}, {GATE})")
        await connection.execute(f"SELECT pg_advisory_xact_lock_shared({LOCKS}, {MARK})")
        has_started.set()

    holding = asyncio.create_task(keep_connected(database, show, "Cannot hold the lock that keeps a restore out"))
    try:
        await has_started.wait()
        yield
    finally:
        holding.cancel()
        await asyncio.wait([holding])


@asynccontextmanager
async def alone(connection: AsyncConnection) -> AsyncIterator[None]:
    """Inside a transaction. Raises if a server is there before the block or after it."""
    await _check_alone(connection)
    all_are_back = asyncio.get_running_loop().time() + RETURN_SECONDS
    yield
    await asyncio.sleep(all_are_back - asyncio.get_running_loop().time())
    await _check_alone(connection)


async def _check_alone(connection: AsyncConnection) -> None:
    if not await connection.scalar(text(_IS_ALONE)):
        raise LotrinhError("A server or another restore is using this database. Stop it first; nothing was changed.")
