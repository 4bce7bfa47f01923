"""Wakes a process when a trip changes. A notification carries only the trip's ID, and may be lost."""

import asyncio
from collections.abc import Callable

import asyncpg
from sqlalchemy import ColumnElement, func

from db.database import Database
from db.dedicated import keep_connected

CHANNEL = "trip_changes"
ANY_TRIP = ""
POLL_SECONDS = 2.0

Wake = Callable[[str | None], None]


def notify(trip_id: str | ColumnElement[str]) -> ColumnElement[None]:
    """An expression that wakes every listener when its transaction commits."""
    return func.pg_notify(CHANNEL, trip_id)


async def listen(database: Database, wake: Wake) -> None:
    """Holds the process's one listening connection, and makes it anew whenever it is lost."""

    async def start(connection: asyncpg.Connection) -> None:
        await connection.add_listener(CHANNEL, lambda _connection, _pid, _channel, trip_id: wake(trip_id or None))
        wake(None)  # for whatever happened while nobody listened

    await keep_connected(database, start, "Cannot listen for trip changes, so they are polled for now")


async def poll(wake: Wake) -> None:
    """Behind a transaction pooler, LISTEN hears nothing. And nobody announces that a token has expired."""
    while True:
        await asyncio.sleep(POLL_SECONDS)
        wake(None)
