import asyncio

from db.trips.cleanup import sweep
from tests.resolvers.trips.calls import DATES, guest, mutate, my_trips, refusal, restore, sql
from tests.resolvers.trips.test_creating import HUE


async def create(api, token, title="Huế"):
    return await mutate(api, token, "createTrip", title=title, idempotencyKey="k", **DATES)


async def test_20_concurrent_retries_save_once(api, database, owner, trip):
    restores = await asyncio.gather(*(restore(api, owner, trip, 1, idempotencyKey="k") for _ in range(20)))
    assert [(reply["errors"], reply["trip"]["revision"]) for reply in restores] == [([], 2)] * 20
    created = await asyncio.gather(*(create(api, owner) for _ in range(20)))
    assert len({reply["trip"]["id"] for reply in created}) == 1
    assert await sql(database, "SELECT count(*) FROM itineraries") == 3


async def test_concurrent_retries_of_a_plan_all_give_the_one_that_was_saved(api, owner):
    fields = "trip { id itinerary { timings { milliseconds } } }"
    replies = await asyncio.gather(
        *(mutate(api, owner, "recommendTrip", fields, request=HUE, idempotencyKey="k") for _ in range(20))
    )
    assert replies == [await mutate(api, owner, "recommendTrip", fields, request=HUE, idempotencyKey="k")] * 20
    assert len(await my_trips(api, owner)) == 1
    other = await mutate(api, owner, "recommendTrip", fields, request=HUE | {"days": 1}, idempotencyKey="k")
    assert refusal(other) == ("INVALID", "idempotencyKey")


async def test_a_key_belongs_to_one_caller_and_one_input(api, owner):
    first = await create(api, owner)
    assert refusal(await create(api, owner, "Hội An")) == ("INVALID", "idempotencyKey")
    assert (await create(api, await guest(api)))["trip"]["id"] != first["trip"]["id"]


async def test_a_refused_call_does_not_use_up_its_key(api, owner, trip):
    assert refusal(await restore(api, owner, trip, 7, idempotencyKey="k")) == ("VERSION_CONFLICT", "baseVersion")
    assert (await restore(api, owner, trip, 1, idempotencyKey="k"))["trip"]["revision"] == 2


async def test_a_retry_does_not_bring_a_deleted_trip_back(api, owner):
    await mutate(api, owner, "deleteTrip", "deletedTripId", tripId=(await create(api, owner))["trip"]["id"])
    assert refusal(await create(api, owner)) == ("NOT_FOUND", "idempotencyKey")


async def test_a_key_is_free_again_after_24_hours(api, database, owner):
    first = await create(api, owner)
    await sql(database, "UPDATE idempotency_keys SET created_at = now() - interval '23 hours'")
    assert await create(api, owner) == first
    await sql(database, "UPDATE idempotency_keys SET created_at = now() - interval '25 hours'")
    second = await create(api, owner, "Hội An")
    assert second["trip"]["title"] == "Hội An"
    assert await create(api, owner, "Hội An") == second


async def test_the_sweep_removes_only_old_keys_and_the_events_of_trips_long_deleted(api, database, owner, trip):
    await mutate(api, owner, "deleteTrip", "deletedTripId", tripId=(await create(api, owner))["trip"]["id"])
    counts = "SELECT ARRAY[(SELECT count(*) FROM idempotency_keys), (SELECT count(*) FROM trip_events)]"
    await sweep(database)
    assert await sql(database, counts) == [1, 3]
    await sql(database, "UPDATE idempotency_keys SET created_at = now() - interval '2 days'")
    await sql(database, "UPDATE trip_events SET occurred_at = now() - interval '2 days'")
    await sweep(database)
    assert await sql(database, counts) == [0, 1]
