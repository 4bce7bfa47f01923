"""Services start with what a running server would remember of the template's catalog, which a worker reads once.

They still check its revision, so a test that changes the catalog has it read anew.
"""

import pytest

from db.connection import connect
from tests.support.postgres import run_apart

# The cluster, and the transaction that last changed the catalog. Only an unchanged clone has the template's.
LINEAGE = "SELECT system_identifier, catalog_state.xmin::text FROM pg_control_system(), catalog_state"
IS_INDEXED = "SELECT EXISTS (SELECT FROM passages WHERE source = 'bundled')"


@pytest.fixture(scope="session")
def warm(postgres, template):
    """`await warm(services, database)`"""
    from db.catalog.repository import PostgresCatalog
    from db.catalog.snapshot import Snapshot

    async def read_template():
        async with postgres.clone(template) as url, connect(url) as database:
            catalog = PostgresCatalog(database)
            towns = (await catalog.atlas()).towns
            await catalog.sites_in(towns), await catalog.restaurants_in(towns)
            return await _row(database, LINEAGE), catalog._snapshot

    lineage, snapshot = run_apart(read_template())
    indexed = None

    async def warm(services, database):
        nonlocal indexed
        if await _row(database, LINEAGE) != lineage:
            return
        own = services.planner.catalog._snapshot = Snapshot(
            snapshot.revision, snapshot.atlas, snapshot.destinations, snapshot.towns
        )
        own.sites_by_town.update(snapshot.sites_by_town)
        own.restaurants_by_town.update(snapshot.restaurants_by_town)
        if await _row(database, IS_INDEXED) == (True,):
            retriever = services.retriever
            indexed = indexed or (await retriever.profiles(), await retriever._current())
            retriever._profiles, retriever._version = indexed

    return warm


async def _row(database, statement: str) -> tuple:
    async with database.engine.connect() as connection:
        return tuple((await connection.exec_driver_sql(statement)).one())
