from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.codec import FORMAT, compile_codec, decode, encode
from db.trips.arrays import WANTED, version_parameters
from db.trips.tables import itineraries
from domain.itinerary.plan import Plan
from domain.trips.model import Author, Itinerary, VersionKey

_OF_WANTED = WANTED.join(
    itineraries, (itineraries.c.trip_id == WANTED.c.trip_id) & (itineraries.c.version == WANTED.c.number)
)
_WITHOUT_PLANS = select(*(column for column in itineraries.c if column.name != "plan")).select_from(_OF_WANTED)
_PLANS = select(*itineraries.c["trip_id", "version", "format", "plan"]).select_from(_OF_WANTED)
compile_codec(Plan)


@dataclass(frozen=True)
class SqlItineraries:
    connection: AsyncConnection

    async def add(self, itinerary: Itinerary, plan: Plan) -> None:
        row = {
            "trip_id": itinerary.trip_id,
            "version": itinerary.version,
            "author_role": itinerary.author.role,
            "author_id": itinerary.author.id,
            "author_name": itinerary.author.name,
            "cause": itinerary.cause,
            "restored_version": itinerary.restored_version,
            "created_at": itinerary.created_at,
            "first_date": plan.days[0].date,
            "last_date": plan.days[-1].date,
            "format": FORMAT,
            "plan": encode(plan),
        }
        await self.connection.execute(itineraries.insert(), row)

    async def get(self, keys: Collection[VersionKey]) -> Mapping[VersionKey, Itinerary]:
        rows = await self.connection.execute(_WITHOUT_PLANS, version_parameters(keys))
        return {
            (row.trip_id, row.version): Itinerary(
                trip_id=row.trip_id,
                version=row.version,
                author=Author(row.author_role, row.author_id, row.author_name),
                cause=row.cause,
                restored_version=row.restored_version,
                created_at=row.created_at,
            )
            for row in rows
        }

    async def plans(self, keys: Collection[VersionKey]) -> Mapping[VersionKey, Plan]:
        rows = await self.connection.execute(_PLANS, version_parameters(keys))
        return {(row.trip_id, row.version): decode(Plan, row.plan | {"format": row.format}) for row in rows}
