"""Changes to the catalog. Each is one transaction, and they take turns."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import ColumnElement, Table, Text, any_, literal, or_, select, text, update
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from db.catalog import tables
from db.catalog.conditions import inside
from db.catalog.rows import RESTAURANTS, SITES, PlaceTable, destination_row
from db.codec import encode
from db.database import Database
from domain.catalog.area import Bounds
from domain.catalog.contents import CatalogContents
from domain.catalog.destination import Destination
from domain.catalog.entry import CatalogEntry, Origin, Place
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site


async def load_if_changed(database: Database, fingerprint: str, read: Callable[[], CatalogContents]) -> None:
    """Brings the curated entries in line with the files. What was imported stays, and nothing is deleted."""
    loaded = select(tables.state.c.fingerprint)
    async with database.engine.connect() as connection:
        if await connection.scalar(loaded) == fingerprint:
            return
    async with _turn(database) as connection:
        if await connection.scalar(loaded) == fingerprint:  # by another replica, while this one waited
            return
        contents = await asyncio.to_thread(read)
        curated = tables.destinations.c.origin == Origin.CURATED
        await connection.execute(update(tables.destinations).where(curated).values(removed=True))
        await _save_destinations(connection, contents.destinations, Origin.CURATED)
        await _restate(connection, SITES, contents.sites)
        await _restate(connection, RESTAURANTS, contents.restaurants)
        await connection.execute(update(tables.state).values(fingerprint=fingerprint))
        await _publish(connection)


class PostgresEdit:
    """Meets `CatalogEdit`."""

    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection
        self.changed = False

    async def sites(self, ids: Collection[str], around: Bounds | None = None) -> list[CatalogEntry[Site]]:
        return await self._known(SITES, ids, around)

    async def restaurants(self, ids: Collection[str], around: Bounds | None = None) -> list[CatalogEntry[Restaurant]]:
        return await self._known(RESTAURANTS, ids, around)

    async def add_destination(self, destination: Destination, origin: Origin) -> None:
        await _save_destinations(self._connection, [destination], origin)
        self.changed = True

    async def save(self, entries: Sequence[CatalogEntry[Any]]) -> None:
        sites = [SITES.row(entry) for entry in entries if isinstance(entry.stated, Site)]
        restaurants = [RESTAURANTS.row(entry) for entry in entries if isinstance(entry.stated, Restaurant)]
        await _upsert(self._connection, SITES.table, sites)
        await _upsert(self._connection, RESTAURANTS.table, restaurants)
        self.changed |= bool(entries)

    async def _known(
        self, place_table: PlaceTable[Place], ids: Collection[str], around: Bounds | None
    ) -> list[CatalogEntry[Place]]:
        place = place_table.table.c
        wanted = place.id == any_(literal(list(ids), ARRAY(Text)))
        if around:
            wanted = or_(
                wanted, ~place.removed & or_(inside(place_table.table, around), place.origin == Origin.CURATED)
            )
        return await _entries(self._connection, place_table, wanted)


@asynccontextmanager
async def editing(database: Database, *, keep: bool = True) -> AsyncIterator[PostgresEdit]:
    """All or nothing. Without `keep`, nothing."""
    async with _turn(database) as connection:
        edit = PostgresEdit(connection)
        yield edit
        await (_publish(connection) if keep and edit.changed else connection.rollback())


@asynccontextmanager
async def _turn(database: Database) -> AsyncIterator[AsyncConnection]:
    async with database.unhurried.begin() as connection:
        await connection.execute(text("SET LOCAL statement_timeout = 0"))  # an import before us may take minutes
        await connection.execute(select(tables.state).with_for_update())
        yield connection


async def _publish(connection: AsyncConnection) -> None:
    await connection.execute(update(tables.state).values(revision=tables.state.c.revision + 1))
    await connection.execute(text("ANALYZE sites, restaurants, destinations, towns"))


async def _restate(connection: AsyncConnection, place_table: PlaceTable[Place], places: Sequence[Place]) -> None:
    before = await _entries(connection, place_table, place_table.table.c.origin == Origin.CURATED)
    after = {entry.stated.id: entry.as_removed() for entry in before}
    for place in places:
        after[place.id] = after[place.id].restate(place) if place.id in after else CatalogEntry(place, Origin.CURATED)
    await _upsert(connection, place_table.table, [place_table.row(entry) for entry in after.values()])


async def _entries(
    connection: AsyncConnection, place_table: PlaceTable[Place], where: ColumnElement[bool]
) -> list[CatalogEntry[Place]]:
    return [
        place_table.entry(row) for row in await connection.execute(place_table.select().where(where).order_by("id"))
    ]


async def _save_destinations(connection: AsyncConnection, destinations: Sequence[Destination], origin: Origin) -> None:
    towns = {town.id: town for destination in destinations for town in destination.towns}
    rows = [{"id": id, "facts": encode(town)} for id, town in towns.items()]
    await _upsert(connection, tables.towns, rows)
    await _upsert(connection, tables.destinations, [destination_row(each, origin) for each in destinations])


async def _upsert(connection: AsyncConnection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        new = insert(table)
        changes = {name: new.excluded[name] for name in rows[0] if name != "id"}
        await connection.execute(new.on_conflict_do_update(index_elements=["id"], set_=changes), rows)
