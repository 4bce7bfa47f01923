from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.codec import FORMAT
from db.trips.arrays import WANTED, version_parameters
from db.trips.plans import GIVEN_TEXT, plans_in, text_column, text_of
from db.trips.tables import itineraries
from domain.itinerary.plan import Plan
from domain.trips.model import Author, Itinerary, VersionKey

_OF_WANTED = WANTED.join(
    itineraries, (itineraries.c.trip_id == WANTED.c.trip_id) & (itineraries.c.version == WANTED.c.number)
)
_WITHOUT_PLANS = select(*(column for column in itineraries.c if column.name != "plan")).select_from(_OF_WANTED)
_KEYS = select(*itineraries.c["trip_id", "version", "format"]).select_from(_OF_WANTED)
_PLANS = {with_days: _KEYS.add_columns(text_column(itineraries, with_days=with_days)) for with_days in (True, False)}
_ADD = itineraries.insert().values(plan=GIVEN_TEXT).returning(itineraries.c.size)


@dataclass(frozen=True)
class SqlItineraries:
    connection: AsyncConnection

    async def add(self, itinerary: Itinerary, plan: Plan) -> int:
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
            "text": await text_of(plan),
        }
        return int((await self.connection.execute(_ADD, row)).scalar_one())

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
                size=row.size,
            )
            for row in rows
        }

    async def plans(self, keys: Collection[VersionKey], *, with_days: bool = True) -> Mapping[VersionKey, Plan]:
        rows = (await self.connection.execute(_PLANS[with_days], version_parameters(keys))).all()
        return {(row.trip_id, row.version): plan for row, plan in zip(rows, await plans_in(rows), strict=True)}
