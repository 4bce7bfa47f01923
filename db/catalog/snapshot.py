from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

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
from domain.recent import Recent

MOST_SITE_NAMES = 5000
MOST_LISTED = 5000  # places in remembered pages
MOST_BY_ID = 5000


@dataclass(frozen=True)
class Snapshot:
    """What a process remembers of one revision of the catalog. Places are read when first asked for."""

    revision: int
    atlas: Atlas
    destinations: Mapping[str, Destination]  # removed ones too, unlike the atlas
    towns: Mapping[str, Town]
    sites_by_town: OrderedDict[str, list[Site]] = field(default_factory=OrderedDict)
    restaurants_by_town: OrderedDict[str, list[Restaurant]] = field(default_factory=OrderedDict)
    # These two are keyed by a table's name first.
    by_id: Recent[tuple[str, str], Any] = field(default_factory=lambda: Recent(MOST_BY_ID))
    pages: Recent[tuple[str, PlaceFilter, PageRequest], Page[Any]] = field(
        default_factory=lambda: Recent(MOST_LISTED, lambda page: 10 + len(page.items))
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
