import asyncio
import os
import sys

import pytest
from sqlalchemy import text

from db.connection import connect
from db.migrate import migrate
from domain.errors import LotrinhError
from tests.support.programs import ROOT

# Everything that migrations make lies in the public schema.
LEFTOVERS = """
    SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relname NOT LIKE 'alembic_version%'
    UNION SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    UNION SELECT typname FROM pg_type WHERE typnamespace = 'public'::regnamespace AND typtype = 'e'
"""


async def alembic(url: str, *arguments: str) -> tuple[int | None, str]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "alembic", *arguments),
        cwd=ROOT,
        env=os.environ | {"DATABASE_URL": url},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()


async def test_migrations_go_down_and_up_and_match_the_tables(database, database_url):
    code, output = await alembic(database_url, "downgrade", "base")
    assert code == 0, output
    async with database.engine.connect() as connection:
        assert list(await connection.scalars(text(LEFTOVERS))) == []
    await migrate(database)
    code, output = await alembic(database_url, "check")
    assert code == 0, output


@pytest.mark.slow
async def test_replicas_that_migrate_at_once_take_turns(empty_database_url):
    results = await asyncio.gather(*(alembic(empty_database_url, "upgrade", "head") for _ in range(2)))
    assert [code for code, _ in results] == [0, 0], results
    assert sorted("-> 0001" in output for _, output in results) == [False, True]


async def test_a_database_from_a_newer_version_is_refused(database):
    async with database.engine.begin() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(LotrinhError, match="at migration 9999"):
        await migrate(database)


async def test_missing_extensions_are_named(empty_database_url):
    async with connect(empty_database_url + "&search_path=public,pg_catalog") as database:
        async with database.engine.begin() as connection:
            await connection.execute(text("CREATE VIEW public.pg_available_extensions AS SELECT 'pg_trgm' AS name"))
        with pytest.raises(LotrinhError, match=r"needs: btree_gist, unaccent, vector\.$"):
            await migrate(database)
