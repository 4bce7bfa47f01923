"""Years pass. What was a cache goes, and all else stays."""

from datetime import timedelta

from sqlalchemy import DateTime

from db.backup import all_tables
from db.trips.cleanup import sweep
from tests.faults.rows import counts, fill_every_table, use_each_cache
from tests.resolvers.trips.calls import empty_trip, mutate, read, sql

CACHES = {"service_replies", "getaway_results", "progress_steps", "spending", "idempotency_keys"}


async def test_expired_caches_are_pruned_and_trips_never_are(api, database):
    token, trip, _ = await fill_every_table(api, database)
    before = await counts(database)
    assert {before[name] for name in CACHES} == {1}
    await mutate(api, token, "deleteTrip", "", tripId=await empty_trip(api, token))
    assert (await counts(database))["trip_events"] > before["trip_events"]

    async with database.engine.begin() as connection:
        await connection.exec_driver_sql("SET LOCAL session_replication_role = replica")  # versions refuse a change
        for table in all_tables():
            if times := [column for column in table.c if isinstance(column.type, DateTime)]:
                await connection.execute(table.update().values({time: time - timedelta(days=3650) for time in times}))
    await sql(database, "UPDATE spending SET until = 0")
    await use_each_cache(database, "new")
    await sweep(database)

    assert await counts(database) == before | {"idempotency_keys": 0}  # each new row stands in an old one's place
    assert await read(api, token, trip, "title") == {"title": "Huế"}
