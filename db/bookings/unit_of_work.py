from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import fields

from sqlalchemy.ext.asyncio import AsyncConnection

from db.bookings.bookings import SqlBookings
from db.bookings.documents import SqlDocuments
from db.database import Database
from db.trips.unit_of_work import repositories_on
from domain.bookings.ports import BookingRepositories


class SqlBookingUnitOfWork:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._autocommit = database.engine.execution_options(isolation_level="AUTOCOMMIT")

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[BookingRepositories]:
        async with self._autocommit.connect() as connection:
            yield _records(connection)

    @asynccontextmanager
    async def transaction(self, subject: str | None = None) -> AsyncIterator[BookingRepositories]:
        async with self._database.transaction(subject) as connection:
            yield _records(connection)


def _records(connection: AsyncConnection) -> BookingRepositories:
    repos = repositories_on(connection)
    theirs = {field.name: getattr(repos, field.name) for field in fields(repos)}
    return BookingRepositories(**theirs, bookings=SqlBookings(connection), documents=SqlDocuments(connection))
