import asyncio
import time
from collections.abc import Collection, Mapping, Sequence
from contextvars import Context
from dataclasses import replace
from functools import partial
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Executable, Result, select, true

from db.catalog import queries, tables
from db.catalog.batches import Batcher
from db.catalog.rows import RESTAURANTS, SITES, PlaceTable
from db.catalog.snapshot import Snapshot, read_snapshot
from db.database import Database
from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, Town
from domain.catalog.entry import Place
from domain.catalog.filters import DestinationFilter, PlaceFilter
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.pagination import Page, PageRequest

PLACES_A_TOWN = 400
BROAD_SEARCH = 1000  # matches; such searches are few, common and slow
TRUSTED_SECONDS = 1.0  # for which the check that opens a plan also covers its later reads

_REVISION = select(tables.state.c.revision)


class PostgresCatalog:
    """The catalog, with what is often read of it remembered until its revision changes."""

    def __init__(self, database: Database) -> None:
        self._engine = database.engine
        self._reader = database.engine.execution_options(isolation_level="AUTOCOMMIT")  # one round trip, not three
        self._snapshot: Snapshot | None = None
        self._checked_at = 0.0
        self._refreshing = asyncio.Lock()
        self._sites = Batcher(partial(self._by_id, SITES))
        self._restaurants = Batcher(partial(self._by_id, RESTAURANTS))

    async def atlas(self) -> Atlas:
        return (await self._current()).atlas

    async def sites(self, ids: Collection[str]) -> Mapping[str, Site]:
        return await self._sites.get(ids)

    async def restaurants(self, ids: Collection[str]) -> Mapping[str, Restaurant]:
        return await self._restaurants.get(ids)

    async def sites_in(self, town_ids: Collection[str]) -> Sequence[Site]:
        return await self._by_town(SITES, (await self._recent()).sites_by_town, town_ids)

    async def restaurants_in(self, town_ids: Collection[str]) -> Sequence[Restaurant]:
        return await self._by_town(RESTAURANTS, (await self._recent()).restaurants_by_town, town_ids)

    async def destinations(self, ids: Collection[str]) -> Mapping[str, Destination]:
        known = (await self._current()).destinations
        return {id: known[id] for id in ids if id in known}

    async def towns(self, ids: Collection[str]) -> Mapping[str, Town]:
        known = (await self._current()).towns
        return {id: known[id] for id in ids if id in known}

    async def parts_of(self, site_ids: Collection[str]) -> Sequence[Site]:
        site = tables.sites.c
        parts = SITES.select().where(site.part_of.in_(site_ids), ~site.removed).order_by(site.rank, site.id)
        return SITES.places(await self._read(parts))

    async def list_sites(self, wanted: PlaceFilter, page: PageRequest) -> Page[Site]:
        return await self._list(SITES, wanted, page)

    async def list_restaurants(self, wanted: PlaceFilter, page: PageRequest) -> Page[Restaurant]:
        return await self._list(RESTAURANTS, wanted, page)

    async def list_destinations(self, wanted: DestinationFilter, page: PageRequest) -> Page[Destination]:
        atlas = await self.atlas()
        async with self._engine.connect() as connection:
            found: Page[Any] = await queries.destination_ids(connection, atlas, wanted, page)
        known = await self.destinations(found.items)
        return replace(found, items=[known[id] for id in found.items])

    async def _list(self, place_table: PlaceTable[Place], wanted: PlaceFilter, page: PageRequest) -> Page[Place]:
        snapshot, key = await self._current(), (place_table.table.name, wanted, page)
        if remembered := snapshot.pages.get(key):
            return remembered
        async with self._engine.connect() as connection:
            found = await queries.places(connection, place_table, snapshot, wanted, page)
        is_broad = not wanted.search or found.total >= BROAD_SEARCH
        if is_broad and not (wanted.near or wanted.within or wanted.open_at):  # the rest seldom come twice alike
            snapshot.pages[key] = found
        return found

    async def _by_id(self, place_table: PlaceTable[Place], ids: Collection[str]) -> dict[str, Place]:
        """One statement either way: the check that what is remembered still holds, or the places themselves."""
        snapshot, table = self._snapshot, place_table.table
        found = {id: place for id in ids if snapshot and (place := snapshot.by_id.get((table.name, id)))}
        if len(found) == len(ids) and await self._current() is snapshot:
            return found
        possible = [id for id in ids if id.isascii() and id.isprintable()]  # Postgres refuses a NUL
        places = place_table.places(await self._read(place_table.select().where(table.c.id.in_(possible))))
        if snapshot:
            for place in places:
                snapshot.by_id[table.name, place.id] = place
        return {place.id: place for place in places}

    async def _by_town(
        self, place_table: PlaceTable[Place], remembered: LRUCache[str, list[Place]], town_ids: Collection[str]
    ) -> list[Place]:
        found = {id: remembered.get(id, []) for id in town_ids}
        if missing := [id for id in found if id not in remembered]:
            place, town = place_table.table.c, tables.towns.c
            listed = place_table.select().add_columns(place.rank).where(place.town_id == town.id, ~place.removed)
            best = listed.order_by(place.rank, place.id).limit(PLACES_A_TOWN).lateral()
            in_towns = select(best).join_from(tables.towns, best, true()).where(town.id.in_(missing))
            rows = await self._read(in_towns.order_by(best.c.rank, best.c.id))
            for each in await asyncio.to_thread(place_table.places, rows):  # a region's take a second
                found[each.town_id].append(each)
            remembered.update((id, found[id]) for id in missing)
        return [each for places in found.values() for each in places]

    async def _recent(self) -> Snapshot:
        if self._snapshot and time.monotonic() - self._checked_at < TRUSTED_SECONDS:
            return self._snapshot
        return await self._current()

    async def _current(self) -> Snapshot:
        revision = (await self._read(_REVISION)).scalar_one()
        if self._snapshot is None or self._snapshot.revision != revision:
            await asyncio.create_task(self._refresh(revision), context=Context())  # all wait, so at no one's pace
        assert self._snapshot
        self._checked_at = time.monotonic()
        return self._snapshot

    async def _refresh(self, revision: int) -> None:
        async with self._refreshing:
            if self._snapshot is None or self._snapshot.revision != revision:
                async with self._engine.connect() as connection:
                    fresh = await read_snapshot(connection)
                if self._snapshot is None or self._snapshot.revision != fresh.revision:
                    self._snapshot = fresh

    async def _read(self, statement: Executable) -> Result[*tuple[Any, ...]]:
        async with self._reader.connect() as connection:
            return await connection.execute(statement)
