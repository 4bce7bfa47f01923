from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.catalog import tables
from db.catalog.rows import SITES, destination_of
from db.codec import decode
from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, Town
from domain.catalog.entry import Origin
from domain.catalog.filters import PlaceFilter
from domain.catalog.names import atlas_of
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.pagination import Page, PageRequest

MOST_SITE_NAMES = 5000
MOST_LISTED = 5000  # places in remembered pages
MOST_BY_ID = 5000
MOST_BY_TOWN = 20_000  # places of each kind


def _places_by_town() -> LRUCache[str, list[Any]]:
    return LRUCache(MOST_BY_TOWN, lambda places: 1 + len(places))


@dataclass(frozen=True)
class Snapshot:
    """What a process remembers of one revision of the catalog. Places are read when first asked for."""

    revision: int
    atlas: Atlas
    destinations: Mapping[str, Destination]  # removed ones too, unlike the atlas
    towns: Mapping[str, Town]
    sites_by_town: LRUCache[str, list[Site]] = field(default_factory=_places_by_town)
    restaurants_by_town: LRUCache[str, list[Restaurant]] = field(default_factory=_places_by_town)
    # These two are keyed by a table's name first.
    by_id: LRUCache[tuple[str, str], Any] = field(default_factory=lambda: LRUCache(MOST_BY_ID))
    pages: LRUCache[tuple[str, PlaceFilter, PageRequest], Page[Any]] = field(
        default_factory=lambda: LRUCache(MOST_LISTED, lambda page: 10 + len(page.items))
    )


async def read_snapshot(connection: AsyncConnection) -> Snapshot:
    await connection.execution_options(isolation_level="REPEATABLE READ")
    revision = (await connection.execute(select(tables.state.c.revision))).scalar_one()
    towns = {row.id: decode(Town, row.facts) for row in await connection.execute(select(tables.towns))}
    rows = (await connection.execute(select(tables.destinations))).all()
    destinations = {row.id: destination_of(row.facts, towns) for row in rows}
    site = tables.sites.c
    well_known = SITES.select().where(~site.removed, or_(site.origin == Origin.CURATED, site.rank <= -3))
    names = SITES.places(await connection.execute(well_known.order_by(site.rank, site.id).limit(MOST_SITE_NAMES)))
    atlas = atlas_of((destinations[row.id] for row in rows if not row.removed), names)
    return Snapshot(revision, atlas, destinations, towns)
