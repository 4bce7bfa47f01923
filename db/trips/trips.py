from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Row, case, delete, func, literal, literal_column, select, text, tuple_, union_all, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from db.trips.arrays import one_of, one_of_given
from db.trips.listener import ANY_TRIP, notify
from db.trips.shares import IS_LIVE
from db.trips.tables import accepted_shares, itineraries, shares, trips
from domain.pagination import Page, PageRequest
from domain.trips.access import no_such_trip
from domain.trips.callers import Caller
from domain.trips.cursors import page_from, position_of
from domain.trips.model import Role, Trip

_ROLES = list(Role)
_SHARE_RANK = case((shares.c.role == Role.EDITOR, _ROLES.index(Role.EDITOR)), else_=_ROLES.index(Role.VIEWER))

# The three ways to hold a trip: to own it, to be one of its shares, or to have accepted one.
_GRANTS = union_all(
    select(trips.c.owner_id.label("caller_id"), trips.c.id.label("trip_id"), literal_column("0").label("rank")),
    select(shares.c.id, shares.c.trip_id, _SHARE_RANK).where(IS_LIVE),
    select(accepted_shares.c.user_id, shares.c.trip_id, _SHARE_RANK).join_from(accepted_shares, shares).where(IS_LIVE),
).subquery("grants")
_STRONGEST = (
    select(_GRANTS.c.caller_id, _GRANTS.c.trip_id, func.min(_GRANTS.c.rank).label("rank"))
    .group_by(_GRANTS.c.caller_id, _GRANTS.c.trip_id)
    .subquery("strongest")
)
_CODES = trips.c.confirmation_codes
_HELD = select(
    *trips.c["id", "title", "version", "revision", "created_at", "updated_at"],
    *_STRONGEST.c["caller_id", "rank"],
    case((_STRONGEST.c.rank == _ROLES.index(Role.VIEWER), _CODES)).label("hidden_codes"),
).join_from(trips, _STRONGEST, _STRONGEST.c.trip_id == trips.c.id)
_HELD_BY = _HELD.where(one_of_given(_STRONGEST.c.caller_id, "callers"), one_of_given(_STRONGEST.c.trip_id, "trips"))

_ADD_BYTES = text("""
    UPDATE trips SET stored_bytes = stored_bytes + :size WHERE id = :trip
    RETURNING :size + (SELECT sum(stored_bytes) FROM trips AS theirs WHERE theirs.owner_id = trips.owner_id)
""")


@dataclass(frozen=True)
class SqlTrips:
    connection: AsyncConnection

    async def add(self, trip: Trip, owner_id: str) -> None:
        row = {"id": trip.id, "owner_id": owner_id, "created_at": trip.created_at, **_changeable(trip)}
        await self.connection.execute(trips.insert(), row)

    async def update(self, trip: Trip) -> None:
        await self.connection.execute(update(trips).where(trips.c.id == trip.id), _changeable(trip))

    async def count(self, owner_id: str) -> int:
        return await self.connection.scalar(select(func.count()).where(trips.c.owner_id == owner_id)) or 0

    async def add_bytes(self, trip_id: str, size: int) -> int:
        return int(await self.connection.scalar(_ADD_BYTES, {"trip": trip_id, "size": size}) or 0)

    async def remove(self, trip: Trip) -> None:
        await self.connection.execute(delete(trips).where(trips.c.id == trip.id))

    async def held(self, caller_ids: Collection[str], trip_ids: Collection[str]) -> Mapping[tuple[str, str], Trip]:
        rows = await self.connection.execute(_HELD_BY, {"callers": list(caller_ids), "trips": list(trip_ids)})
        return {(row.caller_id, row.id): _trip(row) for row in rows}

    async def codes(self, trip: Trip) -> tuple[str, ...]:
        if (codes := await self.connection.scalar(select(_CODES).where(trips.c.id == trip.id))) is None:
            raise no_such_trip()  # deleted since it was read
        return tuple(codes)

    async def add_code(self, trip: Trip, code: str) -> int:
        added = update(trips).where(trips.c.id == trip.id)
        added = added.values({_CODES: func.array_append(func.array_remove(_CODES, code), code)})
        return await self.connection.scalar(added.returning(func.cardinality(_CODES))) or 0

    async def existing(self, ids: Collection[str]) -> set[str]:
        return set(await self.connection.scalars(select(trips.c.id).where(one_of(trips.c.id, ids))))

    async def lock(self, caller: Caller, trip_id: str) -> Trip | None:
        query = _HELD.where(_STRONGEST.c.caller_id == caller.id, _STRONGEST.c.trip_id == trip_id)
        return next(map(_trip, await self.connection.execute(query.with_for_update(of=trips))), None)

    async def page(self, caller: Caller, request: PageRequest) -> Page[Trip]:
        query = _HELD.where(_STRONGEST.c.caller_id == caller.id).order_by(trips.c.created_at.desc(), trips.c.id.desc())
        if request.after is not None:
            query = query.where(tuple_(trips.c.created_at, trips.c.id) < position_of(request.after, "trip"))
        rows = await self.connection.execute(query.limit(request.first + 1))
        total = await self.connection.scalar(select(func.count()).where(_STRONGEST.c.caller_id == caller.id))
        return page_from([_trip(row) for row in rows], request, total or 0)

    async def under_way(self, first: date, last: date) -> Sequence[tuple[Caller, str]]:
        is_active = (itineraries.c.trip_id == trips.c.id) & (itineraries.c.version == trips.c.version)
        query = select(trips.c.owner_id, trips.c.id).join(itineraries, is_active).order_by(itineraries.c.first_date)
        query = query.where(itineraries.c.first_date <= last, itineraries.c.last_date >= first)
        return [(Caller(id=owner_id), id) for owner_id, id in await self.connection.execute(query)]

    async def hand_over(self, from_user_id: str, to_user_id: str) -> int:
        held = await self.connection.scalar(select(func.count()).where(_STRONGEST.c.caller_id == from_user_id))
        theirs = accepted_shares.c.user_id == from_user_id
        accepted = select(literal(to_user_id), accepted_shares.c.share_id).where(theirs)
        for statement in (
            update(trips).where(trips.c.owner_id == from_user_id).values(owner_id=to_user_id),
            insert(accepted_shares).from_select(["user_id", "share_id"], accepted).on_conflict_do_nothing(),
            delete(accepted_shares).where(theirs),
            select(notify(ANY_TRIP)),
        ):
            await self.connection.execute(statement)
        return held or 0


def _changeable(trip: Trip) -> dict[str, Any]:
    return {"title": trip.title, "version": trip.version, "revision": trip.revision, "updated_at": trip.updated_at}


def _trip(row: Row[*tuple[Any, ...]]) -> Trip:
    return Trip(
        id=row.id,
        role=_ROLES[row.rank],
        title=row.title,
        version=row.version,
        revision=row.revision,
        created_at=row.created_at,
        updated_at=row.updated_at,
        hidden_codes=tuple(row.hidden_codes or ()),
    )
