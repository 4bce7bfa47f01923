from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.trips.arrays import WANTED, version_parameters
from db.trips.listener import notify
from db.trips.tables import trip_events
from domain.trips.model import Event

_ADD = trip_events.insert().returning(notify(trip_events.c.trip_id))


@dataclass(frozen=True)
class SqlEvents:
    connection: AsyncConnection

    async def add(self, event: Event) -> None:
        await self.connection.execute(_ADD, asdict(event))

    async def after(self, revisions: Mapping[str, int], limit: int) -> Sequence[Event]:
        follows = trip_events.c.revision.between(WANTED.c.number + 1, WANTED.c.number + limit)  # there are no gaps
        query = select(trip_events).join_from(
            WANTED, trip_events, (trip_events.c.trip_id == WANTED.c.trip_id) & follows
        )
        rows = await self.connection.execute(
            query.order_by(trip_events.c.revision), version_parameters(revisions.items())
        )
        return [Event(**row) for row in rows.mappings()]
