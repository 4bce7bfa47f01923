import asyncio
import dataclasses
import json
import os
import resource
import subprocess
from contextlib import asynccontextmanager
from io import BytesIO
from zipfile import ZipFile

import pytest
from alembic import command

from db import backup, presence
from db.backup import MANIFEST, all_tables, back_up, restore
from db.connection import connect
from db.migrate import alembic_config, migrate
from domain.errors import LotrinhError
from tests.faults.rows import counts, fill_every_table
from tests.faults.scenes import api_of, until
from tests.resolvers.bookings.calls import bearer
from tests.resolvers.trips.calls import empty_trip, guest, my_trips, read, rename, saved_trip, sql
from tests.support.servers import LOTRINH

STEP = "INSERT INTO progress_steps (caller_id, key, name, message, done) VALUES ('a', 'b', 'c', 'd', true)"
TABLES = "SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'public'"
LOCKS = "FROM pg_locks JOIN pg_database ON oid = database WHERE datname = current_database()"
MARKS = f"{LOCKS} AND locktype = 'advisory' AND objid = {presence.MARK}"
SHOWN = "title revision itinerary { days { stops { name startsAt } } } bookings { nodes { id status } }"


async def contents(database):
    digest = "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM {} AS t"
    return {table.name: await sql(database, digest.format(table.name)) for table in all_tables()}


@pytest.fixture(autouse=True)
def no_wait_for_servers(monkeypatch):
    monkeypatch.setattr(presence, "RETURN_SECONDS", 0)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bản sao.zip"


async def test_a_round_trip_keeps_every_row_and_the_copy_serves(api, database, empty_database_url, file):
    token, trip, document = await fill_every_table(api, database)
    await rename(api, token, trip, 'Huế \\N \\. "mưa"')
    assert [name for name, count in (await counts(database)).items() if not count] == []
    assert set(await sql(database, TABLES)) == {"alembic_version", *await counts(database)}
    shown = await read(api, token, trip, SHOWN)
    assert await back_up(database, file) == 1
    assert file.stat().st_mode & 0o777 == 0o600 and list(file.parent.iterdir()) == [file]
    saved = await contents(database)

    async with connect(empty_database_url) as copy:
        await migrate(copy)
        assert await restore(copy, file) == 1
        assert await contents(copy) == saved
        await sql(copy, STEP)  # its number is not taken

    await empty_trip(api, token)
    assert await restore(database, file, replace=True) == 1
    assert await my_trips(api, token) == [{"id": trip, "role": "OWNER"}]
    assert await read(api, token, trip, SHOWN) == shown
    assert (await api.http.get(f"/documents/{document}", headers=bearer(token))).content == b"a"
    assert (await api("{ conversations { totalCount } }", token))["conversations"] == {"totalCount": 1}
    assert (await rename(api, token, trip, "Later"))["trip"]["revision"] == shown["revision"] + 1


async def test_nothing_is_destroyed_unasked_or_by_a_bad_file(api, database, file):
    await back_up(database, file)
    whole = file.read_bytes()
    await saved_trip(api, await guest(api))
    held = await contents(database)

    with pytest.raises(LotrinhError, match="--overwrite"):
        await back_up(database, file)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2, limits[1]))  # as if the disk filled up
    try:
        with pytest.raises(LotrinhError, match=r"Cannot write .* too large"):
            await back_up(database, file, overwrite=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert file.read_bytes() == whole and list(file.parent.iterdir()) == [file]
    with pytest.raises(LotrinhError, match=r"Cannot write .* No such file"):
        await back_up(database, file.parent / "absent" / "backup.zip")
    with pytest.raises(LotrinhError, match="is a folder"):
        await back_up(database, file.parent, overwrite=True)
    with pytest.raises(LotrinhError, match=r"trips: 1\).*--replace"):
        await restore(database, file)
    with pytest.raises(LotrinhError, match="No such file"):
        await restore(database, file.with_name("absent"), replace=True)

    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + bytes(64) + whole[middle + 64 :]):
        file.write_bytes(damaged)
        with pytest.raises(LotrinhError, match="damaged"):
            await restore(database, file, replace=True)
    with ZipFile(file, "w") as archive, ZipFile(BytesIO(whole)) as sound:
        for name in sound.namelist():
            archive.writestr(name, b"not a row\n" * 200_000 if name == "sites.tsv" else sound.read(name))
    with pytest.raises(LotrinhError, match=r"Cannot restore .* missing data"):
        await restore(database, file, replace=True)
    with ZipFile(file, "w") as archive:
        archive.writestr(MANIFEST, json.dumps({"migration": "9999", "tables": {}}))
    with pytest.raises(LotrinhError, match="newer Lotrinh"):
        await restore(database, file, replace=True)
    assert await contents(database) == held


async def test_a_backup_from_an_older_version_is_migrated(empty_database_url, file, monkeypatch):
    async with connect(empty_database_url) as database:
        async with database.engine.begin() as connection:
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "0004"))
        await sql(database, "INSERT INTO users (id) VALUES ('lan')")
        with monkeypatch.context() as older:
            known = [table for table in all_tables() if table.name in ("catalog_state", "users")]
            older.setattr(backup, "all_tables", lambda: known)
            await back_up(database, file)
        await migrate(database)
        latest = await sql(database, "SELECT version_num FROM alembic_version")
        await restore(database, file, replace=True)
        assert await sql(database, "SELECT id FROM users") == "lan"
        assert await sql(database, "SELECT version_num FROM alembic_version") == latest


@pytest.mark.slow
async def test_a_restore_is_refused_until_the_server_has_gone(start_server, database, database_url, file):
    await back_up(database, file)
    server = start_server()
    async with api_of(server) as api:
        token = await guest(api)
        await empty_trip(api, token)
        options = {"env": os.environ | {"DATABASE_URL": database_url}, "capture_output": True, "text": True}
        done = await asyncio.to_thread(subprocess.run, [*LOTRINH, "restore", file, "--replace"], **options)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        assert "A server" in done.stderr
        assert len(await my_trips(api, token)) == 1
    server.kill()
    await until(lambda: sql(database, f"SELECT count(*) = 0 {MARKS}"))
    assert await restore(database, file, replace=True) == 0


@asynccontextmanager
async def held_restore(database, file):
    """Starts a restore, and holds it once it has found no server."""
    async with database.engine.begin() as connection:
        await connection.exec_driver_sql("LOCK TABLE trips IN ACCESS SHARE MODE")
        task = asyncio.create_task(restore(database, file, replace=True))
        await until(lambda: sql(database, f"SELECT count(*) {LOCKS} AND NOT granted AND locktype = 'relation'"))
        yield task


async def test_a_server_that_starts_during_a_restore_waits_for_it(database, file):
    await back_up(database, file)
    await sql(database, "INSERT INTO users (id) VALUES ('lan')")

    async def start():
        async with presence.serving(database):
            return await sql(database, "SELECT count(*) FROM users")

    async with held_restore(database, file) as restoring:
        starting = asyncio.create_task(start())
        await until(lambda: sql(database, f"SELECT count(*) {LOCKS} AND NOT granted AND locktype = 'advisory'"))
    assert (await restoring, await starting) == (0, 0)


@pytest.mark.slow
async def test_a_restore_gives_way_to_a_server_that_was_only_disconnected(postgres, database, file):
    await back_up(database, file)
    await sql(database, "INSERT INTO users (id) VALUES ('lan')")
    allow = f"ALTER DATABASE {await sql(database, 'SELECT current_database()')} ALLOW_CONNECTIONS"
    await asyncio.gather(*(sql(database, "SELECT 1") for _ in range(3)))  # these connections stay in the pool

    async with presence.serving(database):
        holder = f"FROM pg_stat_activity WHERE pid IN (SELECT pid {MARKS})"
        assert await sql(database, f"SELECT backend_xmin IS NULL {holder}")  # so it does not hinder vacuuming
        await postgres.execute(f"{allow} false")
        await sql(database, f"SELECT pg_terminate_backend(pid, 60000) {MARKS}")
        async with held_restore(dataclasses.replace(database, unhurried=database.engine), file) as restoring:
            await postgres.execute(f"{allow} true")
            await until(lambda: sql(database, f"SELECT count(*) {MARKS}"))
        with pytest.raises(LotrinhError, match="A server"):
            await restoring
    assert await sql(database, "SELECT id FROM users") == "lan"
