import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from db.jobs.schedule import run_on_schedule
from domain.trips.proposals.weather_watch import watch_weather
from tests.domain.itinerary.scenes import TUESDAY, Sky
from tests.resolvers.trips.calls import read, sql
from tests.resolvers.trips.planned import active, apply, dismiss, planned_trip
from tests.resolvers.trips.streams import PATIENCE, over_websocket, trip_updated

DAYS_BEFORE = datetime(2031, 3, 1, tzinfo=UTC)
WEDNESDAY = TUESDAY + timedelta(1)


def watch(api, *wet, now=DAYS_BEFORE):
    planner = replace(api.services.planner, weather=Sky(dict.fromkeys(wet, range(24))))
    return watch_weather(api.services.trips.uow, planner, now)


async def proposals(api, token, trip):
    return (await read(api, token, trip, "proposals { nodes { id cause dates author { role } } }"))["proposals"][
        "nodes"
    ]


async def test_new_rain_is_raised_once_however_many_watch(api, owner, url):
    trip, first = await planned_trip(api, owner, pace="RELAXED")
    await watch(api)
    await watch(api, TUESDAY, now=DAYS_BEFORE - timedelta(30))
    await watch(api, TUESDAY, now=DAYS_BEFORE + timedelta(4))
    assert await proposals(api, owner, trip) == []

    async with over_websocket(url, owner, trip_updated(trip, 1, "kind proposal { id }")) as stream:
        await asyncio.gather(*(watch(api, TUESDAY) for _ in range(3)))
        [filed] = await proposals(api, owner, trip)
        assert await stream.event() == {"kind": "PROPOSAL_CHANGED", "proposal": {"id": filed["id"]}}
    assert (filed["cause"], filed["dates"], filed["author"]) == ("WEATHER_WATCH", ["2031-03-04"], None)
    assert await active(api, owner, trip) == first

    await dismiss(api, owner, filed["id"])
    await watch(api, TUESDAY)
    assert await proposals(api, owner, trip) == [filed]

    await watch(api, TUESDAY, WEDNESDAY)
    newer, _ = await proposals(api, owner, trip)
    assert newer["dates"] == ["2031-03-05"]
    assert (await apply(api, owner, newer["id"]))["trip"]["itinerary"]["version"] == 2


async def test_a_due_job_is_run_by_one_of_several_replicas_and_does_not_hold_up_a_stop(database):
    started, runs = asyncio.Event(), []

    async def job():
        runs.append(1)
        started.set()
        await asyncio.Event().wait()

    due = "INSERT INTO jobs.pgqueuer_schedules (expression, entrypoint) VALUES ('0 0 1 1 *', 'yearly')"
    await sql(database, due)
    replicas = [asyncio.create_task(run_on_schedule(database, "yearly", "0 0 1 1 *", job)) for _ in range(3)]
    await asyncio.wait_for(started.wait(), PATIENCE)
    for replica in replicas:
        replica.cancel()
    _, pending = await asyncio.wait(replicas, timeout=PATIENCE)
    assert (runs, pending) == ([1], set())
    assert await sql(database, "SELECT next_run > now() FROM jobs.pgqueuer_schedules WHERE entrypoint = 'yearly'")


async def test_a_server_schedules_the_watch(api, database):
    async with asyncio.timeout(PATIENCE):
        while not await sql(database, "SELECT 1 FROM jobs.pgqueuer_schedules WHERE entrypoint = 'weather_watch'"):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
