"""An embedded Postgres in a temporary folder, so that nothing of a benchmark lands in a real database."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import asyncpg

from benchmarks.load.operations import SITES, Operation, plans
from benchmarks.load.seed import copy_trip, fill_catalog
from benchmarks.load.servers import lotrinh
from db.embedded.server import embedded_postgres
from lotrinh.settings import Settings

FEW_TRIPS = 1000  # more than a process remembers


@dataclass(frozen=True)
class Seeded:
    url: str
    trips: list[Operation]  # a read of each, by its owner

    @property
    def reads(self) -> dict[str, list[Operation]]:
        return {
            "a page of 20 sites": [Operation(SITES, {"filter": None})],
            "a saved 3-day trip": self.trips[:1],
            f"{len(self.trips):,} such trips in turn": self.trips,
        }


@dataclass(frozen=True)
class Rig:
    postgres_url: str
    small: Seeded
    share: float  # of the full sizes and times

    def sized(self, full: int) -> int:
        return max(1, round(full * self.share))


@asynccontextmanager
async def open_rig(share: float) -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="lotrinh-load-", dir="/tmp") as name:
        folders = Path(name), Settings().cache_dir
        with embedded_postgres(*folders) as url:  # this setting takes a restart
            async with connected(url) as connection:
                await connection.execute("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements")
        with embedded_postgres(*folders) as url:
            yield Rig(url, await seed(url, "small", sites=0, trips=FEW_TRIPS), share)


async def seed(postgres_url: str, name: str, sites: int, trips: int) -> Seeded:
    """A new database: the bundled catalog filled up to `sites`, and copies of a three-day trip to Huế."""
    async with connected(postgres_url) as connection:
        await connection.execute(f"CREATE DATABASE {name}")
    url = postgres_url.replace("/postgres?", f"/{name}?", 1)
    async with lotrinh(url) as server:
        planned = await server.ask(plans(1, 3, await server.new_guest())[0])
    async with connected(url) as connection:
        await fill_catalog(connection, sites)
        reads = await copy_trip(connection, planned["trip"]["id"], trips)
        for statement in ("CREATE EXTENSION pg_stat_statements", "VACUUM ANALYZE", "CHECKPOINT"):
            await connection.execute(statement)
    return Seeded(url, reads)


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[asyncpg.Connection]:
    connection = await asyncpg.connect(url)
    try:
        yield connection
    finally:
        await connection.close()
