"""What one caller may keep, hold open and read at once."""

import json
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
from websockets.asyncio.client import connect

from resolvers.guards import meter, work
from tests.plans_by_hand import day_of, plan_of, stop
from tests.resolvers.bookings.calls import upload
from tests.resolvers.trips.calls import (
    DATES,
    empty_trip,
    error_code,
    guest,
    mutate,
    read,
    refusal,
    restore,
    saved_trip,
    share,
    sql,
)
from tests.resolvers.trips.streams import over_sse, over_websocket, trip_updated

STOP = {"addCustomStop": {"name": "Tea", "startsAt": "2031-03-04T09:00", "endsAt": "2031-03-04T10:00"}}
SUMMARIES = "itineraries { nodes { summary } }"


def long_plan(days=300):
    day = day_of(stop("citadel", 8))
    return plan_of(*(replace(day, date=day.date + timedelta(n)) for n in range(days)))


@pytest.mark.parametrize(
    ("quota", "name", "input"),
    [
        ("trips.versions.MOST_TRIPS", "createTrip", lambda trip: {"title": "Huế", **DATES}),
        ("trips.shares.MOST_SHARES", "shareTrip", lambda trip: {"tripId": trip, "role": "VIEWER"}),
        ("assistant.conversations.MOST_CONVERSATIONS", "startConversation", lambda trip: {}),
        ("trips.identity.MOST_DEVICES", "createDeviceToken", lambda trip: {}),
        ("trips.proposals.propose.MOST_PROPOSALS", "proposeEdits", lambda trip: {"tripId": trip, "edits": [STOP]}),
    ],
)
async def test_a_count_stops_at_its_quota_and_says_it(api, owner, monkeypatch, quota, name, input):
    monkeypatch.setattr(f"domain.{quota}", 2)
    trip = await empty_trip(api, owner)
    first, _, last = [(await mutate(api, owner, name, "", **input(trip)))["errors"] for _ in range(3)]
    assert first == [] and last[0]["code"] == "TOO_LARGE" and " 2 " in last[0]["message"]


async def test_a_trip_with_all_its_versions_goes_on_in_a_copy(api, owner, trip, monkeypatch):
    monkeypatch.setattr("domain.trips.versions.MOST_VERSIONS", 2)
    assert not (await restore(api, owner, trip, 1))["errors"]
    assert refusal(await restore(api, owner, trip, 2)) == ("TOO_LARGE",)
    assert (await mutate(api, owner, "copyTrip", tripId=trip))["trip"]["itinerary"]["version"] == 1


async def test_bytes_count_towards_the_owner_and_deleting_frees_them(api, database, owner, trip, monkeypatch):
    kept = await sql(database, "SELECT stored_bytes FROM trips")
    assert kept == await sql(database, "SELECT sum(octet_length(plan::text)) FROM itineraries") > 0
    editor, other = (await share(api, owner, trip, "EDITOR"))["token"], await guest(api)
    others = await saved_trip(api, other)
    monkeypatch.setattr("domain.trips.quotas.MOST_BYTES", kept + 30)
    document = (await upload(api, editor, trip, b"A note about our trip."))["document"]["id"]
    assert (await upload(api, editor, trip, b"And one more note on it."))["errors"][0]["code"] == "TOO_LARGE"
    assert refusal(await restore(api, editor, trip, 1)) == ("TOO_LARGE",)
    assert not (await upload(api, other, others, b"And one more note on it."))["errors"]
    await mutate(api, owner, "deleteDocument", "", documentId=document)
    assert not (await upload(api, editor, trip, b"And one more note on it."))["errors"]


async def test_a_result_costs_what_its_trips_weigh(api, database, owner, trip, monkeypatch):
    long = await saved_trip(api, owner, *[long_plan()] * 3)
    size = await sql(database, "SELECT max(size) FROM itineraries")
    monkeypatch.setattr(meter, "MAX_COST", 2 * size // meter.BYTES_A_POINT)
    assert len((await read(api, owner, long, SUMMARIES))["itineraries"]["nodes"]) == 3
    days = (await read(api, owner, long, "itinerary { days { number } }"))["itinerary"]["days"]
    assert [day["number"] for day in days] == list(range(1, 301))
    query = "query($id: ID!) { trip(id: $id) { itineraries { nodes { totalDistanceKm } } } }"
    assert await api(query, owner, id=trip)
    for _ in range(2):  # whether or not the plans are remembered
        assert error_code(await api.raw(query, owner, id=long)) == "TOO_LARGE"


async def test_a_result_with_too_many_objects_is_given_up_with_one_error(api, owner, monkeypatch):
    long = await saved_trip(api, owner, long_plan())
    monkeypatch.setattr(meter, "BYTES_A_POINT", 10**9)
    monkeypatch.setattr(meter, "MAX_COST", 500)
    reply = await api.raw("query($id: ID!) { trip(id: $id) { itinerary { days { stops { name } } } } }", owner, id=long)
    assert error_code(reply) == "TOO_LARGE" and reply["data"] is None and "500" in reply["errors"][0]["message"]


async def test_each_event_is_metered_alone_and_large_ones_take_turns(api, owner, url, monkeypatch):
    long = await saved_trip(api, owner, long_plan())
    monkeypatch.setattr(meter, "BYTES_A_POINT", 10**9)
    monkeypatch.setattr(meter, "MAX_COST", 400)
    monkeypatch.setattr(meter, "LARGE", 50)
    watch = trip_updated(long, fields="itinerary { days { number } }")
    async with over_websocket(url, owner, watch) as one, over_sse(url, owner, watch) as other:
        for title in "ABC":
            assert [len((await stream.event())["itinerary"]["days"]) for stream in (one, other)] == [300, 300]
            await mutate(api, owner, "renameTrip", tripId=long, title=title)


@pytest.mark.parametrize("transport", [over_websocket, over_sse])
async def test_open_subscriptions_have_a_quota_that_leaves_others_theirs(api, owner, trip, url, monkeypatch, transport):
    monkeypatch.setattr(work.STREAMS, "per_token", 2)
    friend = (await share(api, owner, trip))["token"]
    async with AsyncExitStack() as stack:
        streams, results = [], []
        for token in (owner, owner, owner, friend):
            streams.append(await stack.enter_async_context(transport(url, token, trip_updated(trip))))
            results.append(await streams[-1].result())
    assert ["errors" in result for result in results] == [False, False, True, False]
    assert error_code(results[2]) == "BUSY" and "2 open subscriptions" in results[2]["errors"][0]["message"]


async def test_a_websocket_with_too_many_operations_is_told_the_limit(owner, trip, url):
    async with connect(f"ws{url[4:]}/graphql", subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        await socket.send(json.dumps({"type": "connection_init", "payload": {"Authorization": owner}}))
        for id in range(101):
            await socket.send(json.dumps({"type": "subscribe", "id": str(id), "payload": trip_updated(trip)}))
        messages = [json.loads(await socket.recv()) for _ in range(102)]
    [[error]] = [message["payload"] for message in messages if message["type"] == "error"]
    assert error["extensions"]["code"] == "TOO_LARGE" and "100 operations" in error["message"]


async def test_a_conversation_stops_at_its_quota_of_messages(api, owner, monkeypatch):
    monkeypatch.setattr("domain.assistant.conversations.MOST_TURNS", 1)
    id = (await mutate(api, owner, "startConversation", "conversation { id }"))["conversation"]["id"]
    first, last = [(await mutate(api, owner, "sendMessage", "", conversationId=id, text="hi"))["errors"] for _ in "12"]
    assert first == [] and last[0]["code"] == "TOO_LARGE" and " 1 messages" in last[0]["message"]
