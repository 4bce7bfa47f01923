import asyncio
import json

import pytest

from domain.errors import Refusal
from domain.trips.callers import Caller
from domain.trips.progress import Progress
from tests.resolvers.bookings.calls import bearer, form
from tests.resolvers.getaways.conftest import preview, recommend
from tests.resolvers.trips.calls import guest, mutate
from tests.resolvers.trips.streams import over_sse, over_websocket
from tests.stand_in_model import StandInModel, says
from tests.stand_ins.search import Searxng
from tests.stand_ins.service import HANG


def progress(key):
    return {
        "query": "subscription($key: String!) { progress(idempotencyKey: $key) { step message done } }",
        "variables": {"key": key},
    }


async def rest_of(stream):
    steps = []
    while result := await stream.result():
        steps.append(result["data"]["progress"])
    assert [step["done"] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert all(step["message"] for step in steps)
    return [step["step"] for step in steps]


async def steps_of(url, token, key):
    async with over_sse(url, token, progress(key)) as stream:
        return await rest_of(stream)


async def test_another_replica_tells_each_part_as_it_finishes(start_api, stand_in, url, owner):
    search = Searxng()
    worker = await start_api(searxng_base_url=stand_in(search), llm_base_url=stand_in(StandInModel(says({}))) + "/v1")
    getaway = (await recommend(worker))["getaways"][0]
    search.next_faults.append(HANG)
    planning = asyncio.create_task(preview(worker, getaway, owner, idempotencyKey="plan"))
    async with over_websocket(url, owner, progress("plan")) as stream:
        early = [(await stream.result())["data"]["progress"]["step"] for _ in range(4)]
        assert not planning.done()
        search.released.set()
        steps = early + await rest_of(stream)
    assert sorted(steps) == ["done", "food", "lodging", "schedule", "way_back", "way_out"]
    assert await planning


async def test_subscribing_before_or_after_misses_nothing(api, url, owner):
    async with over_websocket(url, owner, progress("list")) as stream:
        await recommend(api, owner, idempotencyKey="list")
        assert await rest_of(stream) == await steps_of(url, owner, "list") == ["candidates", "weather", "done"]


async def test_a_trip_an_upload_and_a_saved_getaway_report_too(api, url, owner):
    planned = await mutate(api, owner, "recommendTrip", request={"text": "a day in Hue"}, idempotencyKey="trip")
    async with over_sse(url, owner, progress("trip")) as stream:
        steps = [(await stream.result())["data"]["progress"] for _ in range(3)]
    assert [step["step"] for step in steps] == ["understood", "planned", "done"] and steps[-1]["message"] == "Done."
    await mutate(api, owner, "recommendTrip", request={"days": 0}, idempotencyKey="bad")
    assert await steps_of(url, owner, "bad") == ["refused"]

    parts = form(planned["trip"]["id"])
    operations = json.loads(parts["operations"])
    operations["variables"]["input"]["idempotencyKey"] = "file"
    parts["operations"] = json.dumps(operations)
    await api.http.post("/graphql", data=parts, files={"0": b"Pack a hat."}, headers=bearer(owner))
    assert await steps_of(url, owner, "file") == ["received", "read", "saved", "done"]

    getaway = (await recommend(api))["getaways"][0]
    await mutate(api, owner, "planGetaway", getawayId=getaway["id"], idempotencyKey="save")
    assert (await steps_of(url, owner, "save"))[-2:] == ["planned", "done"]


async def test_steps_are_the_callers_own_and_end_with_a_refusal_too(api, url, owner):
    stranger = await guest(api)
    await recommend(api, owner, idempotencyKey="same")
    await recommend(api, stranger, idempotencyKey="same", origin="Ha Noii")
    assert await steps_of(url, stranger, "same") == ["refused"]
    await recommend(api, stranger, idempotencyKey="same", days=3)
    assert await steps_of(url, stranger, "same") == ["candidates", "weather", "done"]

    async with over_websocket(url, None, progress("same")) as stream:
        assert await stream.last_error() == "UNAUTHENTICATED"
    [error] = (await recommend(api, None, idempotencyKey="same"))["errors"]
    assert error["field"] == ["input", "idempotencyKey"]


async def test_a_crash_ends_the_steps_and_silence_ends_the_wait(services):
    impatient, caller = Progress(services.trips.progress.log, idle_timeout_seconds=0.1), Caller(id="user_1")
    with pytest.raises(ZeroDivisionError):
        async with impatient.reporting(caller, "crash"):
            raise ZeroDivisionError
    assert [step.name async for step in impatient.follow(caller, "crash")] == ["failed"]
    with pytest.raises(Refusal, match="no news"):
        await anext(impatient.follow(caller, "unused"))
