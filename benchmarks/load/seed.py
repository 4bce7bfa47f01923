"""Made-up sites, and copies of a trip, written in bulk. They live only in the benchmark's own databases."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

import asyncpg

from adapters.catalog_files import read_bundled
from benchmarks.load.operations import TRIP, Operation
from db.catalog.rows import SITES
from domain.catalog.entry import CatalogEntry, Origin
from domain.catalog.site import Site
from domain.geo import Coordinates
from domain.i18n import Text
from domain.trips.callers import DEVICE_PREFIX

PROMINENCES = {1: 80, 2: 17, 3: 3}  # per cent; an import earns no more beside the curated sites

_COPY_TRIP = f"""
CREATE TEMPORARY TABLE copies AS SELECT md5(n::text) AS key FROM generate_series(1, %(count)d) AS n;
INSERT INTO users (id) SELECT 'user_' || key FROM copies;
INSERT INTO devices (id, user_id, token_digest, created_at)
  SELECT 'device_' || key, 'user_' || key, sha256(('{DEVICE_PREFIX}' || key)::bytea), now() FROM copies;
INSERT INTO trips (id, owner_id, title, version, revision, created_at, updated_at)
  SELECT 'trip_' || key, 'user_' || key, title, 1, 1, now(), now() FROM copies, trips WHERE id = '%(original)s';
INSERT INTO itineraries (trip_id, version, author_role, cause, created_at, first_date, last_date, format, plan)
  SELECT 'trip_' || key, 1, author_role, cause, now(), first_date, last_date, format, plan FROM copies, itineraries
  WHERE trip_id = '%(original)s' AND version = 1;
INSERT INTO trip_events (trip_id, revision, kind, version, occurred_at)
  SELECT 'trip_' || key, 1, kind, 1, now() FROM copies, trip_events WHERE trip_id = '%(original)s' AND revision = 1;
"""


async def copy_trip(connection: asyncpg.Connection, original: str, count: int) -> list[Operation]:
    """Each copy has an owner of its own. Returns the reading of each, shuffled."""
    await connection.execute(_COPY_TRIP % {"original": original, "count": count})
    keys = [
        hashlib.md5(str(number).encode()).hexdigest() for number in random.Random(0).sample(range(1, count + 1), count)
    ]
    return [Operation(TRIP, {"id": f"trip_{key}"}, DEVICE_PREFIX + key) for key in keys]


async def fill_catalog(connection: asyncpg.Connection, total: int) -> None:
    curated, columns = read_bundled().sites, SITES.table.c.keys()
    rows = (
        SITES.row(CatalogEntry(site, Origin.FILE)) for site in islice(_made_up(curated), max(0, total - len(curated)))
    )
    records = (
        [json.dumps(row[name]) if isinstance(row[name], dict) else row[name] for name in columns] for row in rows
    )
    await connection.copy_records_to_table("sites", records=records, columns=columns)
    await connection.execute("UPDATE catalog_state SET revision = revision + 1")


def _made_up(curated: Sequence[Site]) -> Iterator[Site]:
    """Each is like a curated site, and within a few km of it, so towns grow in proportion.

    Its name keeps that site's first words, such as "Chùa", and ends in two syllables from other names.
    """
    chance = random.Random(0)
    syllables = [word for site in curated for word in site.name.vi.split()[-2:]]
    for number, like in enumerate(cycle(site for site in curated if not site.layout and not site.part_of)):
        words = like.name.vi.split()
        name = " ".join([*words[: max(1, len(words) - 2)][:2], *chance.choices(syllables, k=2)])
        lat, lng = (degrees + chance.gauss(0, 0.02) for degrees in (like.location.lat, like.location.lng))
        yield replace(
            like,
            id=f"site_made-up-{chance.getrandbits(32):08x}-{number}",
            name=Text(name, name),
            aliases=(),
            location=Coordinates(lat, lng),
            checked_against=None,
            prominence=chance.choices(list(PROMINENCES), list(PROMINENCES.values()))[0],
        )
