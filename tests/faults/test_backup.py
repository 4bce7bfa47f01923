import json
import resource
from io import BytesIO
from zipfile import ZipFile

import pytest
from alembic import command

from db import backup
from db.backup import MANIFEST, all_tables, back_up, restore
from db.connection import connect
from db.migrate import alembic_config, migrate
from domain.errors import LotrinhError
from tests.faults.rows import counts, fill_every_table
from tests.resolvers.bookings.calls import bearer
from tests.resolvers.trips.calls import empty_trip, guest, my_trips, read, rename, saved_trip, sql

STEP = "INSERT INTO progress_steps (caller_id, key, name, message, done) VALUES ('a', 'b', 'c', 'd', true)"
TABLES = "SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'public'"
SHOWN = "title revision itinerary { days { stops { name startsAt } } } bookings { nodes { id status } }"


async def contents(database):
    digest = "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM {} AS t"
    return {table.name: await sql(database, digest.format(table.name)) for table in all_tables()}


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
            known = [table for table in all_tables() if table.name in ("catalog_state", "users", "trips")]
            older.setattr(backup, "all_tables", lambda: known)
            await back_up(database, file)
        await migrate(database)
        latest = await sql(database, "SELECT version_num FROM alembic_version")
        await restore(database, file, replace=True)
        assert await sql(database, "SELECT id FROM users") == "lan"
        assert await sql(database, "SELECT version_num FROM alembic_version") == latest
