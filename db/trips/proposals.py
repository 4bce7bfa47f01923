from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.codec import FORMAT
from db.trips.arrays import one_of
from db.trips.plans import GIVEN_TEXT, plans_in, text_column, text_of
from db.trips.tables import proposals
from domain.itinerary.plan import Plan
from domain.trips.model import Author
from domain.trips.proposals.model import Proposal

_WITHOUT_PLANS = select(*(column for column in proposals.c if column.name != "plan"))
_PLANS = select(*proposals.c["id", "format"], text_column(proposals))
_ADD = proposals.insert().values(plan=GIVEN_TEXT).returning(proposals.c.size)


@dataclass(frozen=True)
class SqlProposals:
    connection: AsyncConnection

    async def add(self, proposal: Proposal, plan: Plan) -> int:
        author = proposal.author
        row = {
            "id": proposal.id,
            "trip_id": proposal.trip_id,
            "status": proposal.status,
            "cause": proposal.cause,
            "base_version": proposal.base_version,
            "dates": list(proposal.dates),
            "author_role": author.role if author else None,
            "author_id": author.id if author else None,
            "author_name": author.name if author else None,
            "created_at": proposal.created_at,
            "format": FORMAT,
            "text": await text_of(plan),
        }
        return int((await self.connection.execute(_ADD, row)).scalar_one())

    async def count(self, trip_id: str) -> int:
        return await self.connection.scalar(select(func.count()).where(proposals.c.trip_id == trip_id)) or 0

    async def update(self, proposal: Proposal) -> None:
        decision = {"status": proposal.status, "applied_version": proposal.applied_version}
        await self.connection.execute(update(proposals).where(proposals.c.id == proposal.id), decision)

    async def get(self, ids: Collection[str]) -> Mapping[str, Proposal]:
        rows = await self.connection.execute(_WITHOUT_PLANS.where(one_of(proposals.c.id, ids)))
        return {row.id: _proposal(row) for row in rows}

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Proposal]:
        rows = await self.connection.execute(_WITHOUT_PLANS.where(one_of(proposals.c.trip_id, trip_ids)))
        return [_proposal(row) for row in rows]

    async def plans(self, ids: Collection[str]) -> Mapping[str, Plan]:
        rows = (await self.connection.execute(_PLANS.where(one_of(proposals.c.id, ids)))).all()
        return {row.id: plan for row, plan in zip(rows, await plans_in(rows), strict=True)}


def _proposal(row: Row[*tuple[Any, ...]]) -> Proposal:
    return Proposal(
        id=row.id,
        trip_id=row.trip_id,
        status=row.status,
        cause=row.cause,
        base_version=row.base_version,
        applied_version=row.applied_version,
        dates=tuple(row.dates),
        author=Author(row.author_role, row.author_id, row.author_name) if row.author_role else None,
        created_at=row.created_at,
        size=row.size,
    )
