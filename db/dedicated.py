"""A connection outside the pool, for what lasts only as long as its connection does: a LISTEN, or a lock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import asyncpg

from db.database import Database

RECONNECT_SECONDS = 1.0
HEARTBEAT_SECONDS = 15.0

Prepare = Callable[[asyncpg.Connection], Awaitable[None]]

log = logging.getLogger(__name__)


async def keep_connected(database: Database, prepare: Prepare, complaint: str) -> None:
    """Until it is cancelled. A connection that is lost is made and prepared anew."""
    while True:
        try:
            await _hold_until_lost(database, prepare)
        except Exception as error:
            log.warning("%s: %r", complaint, error)
        await asyncio.sleep(RECONNECT_SECONDS)


async def _hold_until_lost(database: Database, prepare: Prepare) -> None:
    connection = await asyncpg.connect(**database.connect_args)
    try:
        lost = asyncio.Event()
        connection.add_termination_listener(lambda _: lost.set())
        await prepare(connection)
        while not lost.is_set():
            try:
                await asyncio.wait_for(lost.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:  # a network can drop a connection without a word
                await connection.execute("SELECT 1", timeout=HEARTBEAT_SECONDS)
    finally:
        connection.terminate()
