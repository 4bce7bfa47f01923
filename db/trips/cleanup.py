"""Removes the rows that outlive their use. Any number of processes may do so at once."""

import asyncio
import logging
from datetime import timedelta

from sqlalchemy import delete, func, select

from db.database import Database
from db.trips.idempotency import IS_EXPIRED
from db.trips.tables import idempotency_keys, trip_events
from domain.trips.model import EventKind

SWEEP_SECONDS = 600
DELETED_TRIPS_EVENTS_STAY = timedelta(days=1)

log = logging.getLogger(__name__)


async def keep_swept(database: Database) -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        try:
            await sweep(database)
        except Exception:
            log.warning("Could not remove expired rows; the next sweep tries again", exc_info=True)


async def sweep(database: Database) -> None:
    last = trip_events.alias("last")
    long_gone = select(last.c.trip_id).where(
        last.c.kind == EventKind.DELETED, last.c.occurred_at < func.now() - DELETED_TRIPS_EVENTS_STAY
    )
    async with database.unhurried.begin() as connection:
        await connection.execute(delete(idempotency_keys).where(IS_EXPIRED))
        await connection.execute(delete(trip_events).where(trip_events.c.trip_id.in_(long_gone)))
