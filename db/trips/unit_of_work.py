from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection

from db.database import Database
from db.exports.feeds import SqlFeeds
from db.trips.events import SqlEvents
from db.trips.idempotency import SqlIdempotencyRecords
from db.trips.itineraries import SqlItineraries
from db.trips.people import SqlPeople
from db.trips.proposals import SqlProposals
from db.trips.shares import SqlShares
from db.trips.trips import SqlTrips
from domain.trips.ports import Repositories


class SqlUnitOfWork:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._autocommit = database.engine.execution_options(isolation_level="AUTOCOMMIT")  # spares BEGIN and ROLLBACK

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Repositories]:
        async with self._autocommit.connect() as connection:
            yield repositories_on(connection)

    @asynccontextmanager
    async def transaction(self, subject: str | None = None) -> AsyncIterator[Repositories]:
        async with self._database.transaction(subject) as connection:
            yield repositories_on(connection)


def repositories_on(connection: AsyncConnection) -> Repositories:
    return Repositories(
        people=SqlPeople(connection),
        trips=SqlTrips(connection),
        itineraries=SqlItineraries(connection),
        proposals=SqlProposals(connection),
        shares=SqlShares(connection),
        feeds=SqlFeeds(connection),
        events=SqlEvents(connection),
        idempotency_records=SqlIdempotencyRecords(connection),
    )
