import asyncio
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import dropwhile

import pytest
from strawberry.http.exceptions import WebSocketDisconnected

from db import dedicated
from db.trips import listener
from domain.errors import Unauthenticated
from domain.trips.live import LiveTrips
from domain.trips.updates import BATCH
from lotrinh.web.websocket import SocketHandler
from resolvers.trips.loaders import TripLoaders
from tests.resolvers.trips.calls import caller_of, guest, mutate, rename, restore, share, sql, statements_on
from tests.resolvers.trips.streams import PATIENCE, over_sse, over_websocket, trip_updated

either_transport = pytest.mark.parametrize("subscribe", [over_websocket, over_sse])
LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%trip_changes%'"


@pytest.fixture(autouse=True)
def poll_seconds(request, monkeypatch):
    """Polling is off unless a test asks for it, so that it cannot hide a lost notification."""
    monkeypatch.setattr(listener, "POLL_SECONDS", getattr(request, "param", 3600))
    monkeypatch.setattr(dedicated, "RECONNECT_SECONDS", 0.05)


with_polling = pytest.mark.parametrize("poll_seconds", [0.05], indirect=True)


@either_transport
async def test_each_change_arrives_with_fresh_data_until_the_trip_is_deleted(api, url, owner, trip, subscribe):
    await restore(api, owner, trip, 1)
    fields = "revision kind itinerary { version } trip { title shares { totalCount } }"

    def event(revision, kind, version, title, shares):
        trip = {"title": title, "shares": {"totalCount": shares}}
        return {"revision": revision, "kind": kind, "itinerary": {"version": version}, "trip": trip}

    async with subscribe(url, owner, trip_updated(trip, fields=fields)) as stream:
        assert await stream.event() == event(2, "ITINERARY_SAVED", 2, "Huế", 0)
        await share(api, owner, trip)
        await rename(api, owner, trip, "Cố đô")
        assert await stream.event() == event(3, "DETAILS_CHANGED", 2, "Cố đô", 1)
        await mutate(api, owner, "deleteTrip", "deletedTripId", tripId=trip)
        assert await stream.event() == {"revision": 4, "kind": "DELETED", "itinerary": None, "trip": None}
        assert await stream.result() is None


async def test_resuming_during_changes_gives_no_gap_and_no_repeat(api, url, owner, trip):
    async def renames(numbers):
        await asyncio.gather(*(rename(api, owner, trip, f"Title {number}") for number in numbers))

    async def resumed(after):
        async with over_websocket(url, owner, trip_updated(trip, after)) as stream:
            return await stream.revisions_to(41)

    await renames(range(25))
    *seen, _ = await asyncio.gather(resumed(0), resumed(14), resumed(26), renames(range(25, 40)))
    assert seen == [list(range(after + 1, 42)) for after in (0, 14, 26)]


@either_transport
async def test_a_revision_that_the_trip_never_had_is_refused(url, owner, trip, subscribe):
    for after in (-1, 2):
        async with subscribe(url, owner, trip_updated(trip, after)) as stream:
            assert await stream.last_error() == "INVALID"


@either_transport
async def test_revoking_ends_the_subscriptions_of_that_share_alone(api, url, owner, trip, subscribe):
    revoked, kept, friend = await share(api, owner, trip), await share(api, owner, trip), await guest(api)
    await mutate(api, friend, "acceptShare", token=revoked["token"])
    async with AsyncExitStack() as stack:
        holder, accepter, other = streams = [
            await stack.enter_async_context(subscribe(url, token, trip_updated(trip)))
            for token in (revoked["token"], friend, kept["token"])
        ]
        assert [await stream.revisions_to(1) for stream in streams] == [[1]] * 3
        await mutate(api, owner, "revokeShare", shareId=revoked["shareId"])
        assert [await holder.last_error(), await accepter.last_error()] == ["FORBIDDEN"] * 2
        await mutate(api, owner, "deleteTrip", "deletedTripId", tripId=trip)
        assert (await other.event())["kind"] == "DELETED"


async def test_revoking_a_device_ends_its_subscriptions(api, url, owner, trip):
    phone = await mutate(api, owner, "createDeviceToken", "accessToken device { id }")
    async with over_websocket(url, phone["accessToken"], trip_updated(trip)) as stream:
        await stream.event()
        await mutate(api, owner, "revokeDeviceToken", "revokedDeviceId", deviceId=phone["device"]["id"])
        assert await stream.last_error() == "UNAUTHENTICATED"


async def test_nothing_saved_after_an_expiry_is_sent(api, database, url, owner, trip):
    async with over_websocket(url, (await share(api, owner, trip))["token"], trip_updated(trip)) as stream:
        await stream.event()
        await sql(database, "UPDATE shares SET expires_at = now()")
        await rename(api, owner, trip, "Secret")
        assert await stream.last_error() == "FORBIDDEN"


async def test_an_accounts_subscription_ends_with_its_token(api, owner, trip):
    lapsed = replace(await caller_of(api, owner), device_id=None, expires_at=datetime.now(UTC))
    with pytest.raises(Unauthenticated):
        await anext(await api.services.trips.live.subscribe(lapsed, trip, None))


@with_polling
async def test_polling_finds_what_no_notification_told_of(api, database, url, owner, trip):
    async with over_websocket(url, (await share(api, owner, trip))["token"], trip_updated(trip)) as stream:
        await stream.event()
        await sql(database, "INSERT INTO trip_events SELECT id, 2, 'DETAILS_CHANGED', 1, now() FROM trips")
        assert (await stream.event())["revision"] == 2
        await sql(database, "UPDATE shares SET expires_at = now()")
        assert await stream.last_error() == "FORBIDDEN"


async def test_the_listener_catches_up_after_losing_its_connection(api, database, url, owner, trip):
    async with over_websocket(url, owner, trip_updated(trip)) as stream:
        await rename(api, owner, trip, "Before")
        await stream.revisions_to(2)
        assert await sql(database, f"SELECT pg_terminate_backend(pid, 10000) {LISTENERS}")
        for revision in (3, 4):
            await rename(api, owner, trip, f"After {revision}")
            assert await stream.revisions_to(revision) == [revision]


async def test_an_event_is_read_once_however_many_subscribe(api, database, url, owner, trip):
    fields = "revision itinerary { summary days { stops { name } } } trip { title itinerary { version } }"
    async with AsyncExitStack() as stack:
        streams = [
            await stack.enter_async_context(over_websocket(url, owner, trip_updated(trip, fields=fields)))
            for _ in range(20)
        ]
        await rename(api, owner, trip, "Everyone is here")
        assert {(await stream.revisions_to(2))[-1] for stream in streams} == {2}
        with statements_on(database) as statements:
            await restore(api, owner, trip, 1)
            assert [await stream.revisions_to(3) for stream in streams] == [[3]] * 20
        assert await sql(database, f"SELECT count(*) {LISTENERS}") == 1
    since_saving = list(dropwhile(lambda statement: "INSERT INTO itineraries" not in statement, statements))
    assert sum("itineraries.plan" in statement for statement in since_saving) == 1
    assert len(statements) < len(streams)


async def test_a_rename_does_not_read_the_plan_again(api, database, url, owner, trip):
    subscription = trip_updated(trip, fields="revision itinerary { days { date } }")
    async with over_websocket(url, owner, subscription) as stream:
        await stream.revisions_to(1)
        with statements_on(database) as statements:
            await rename(api, owner, trip, "The same days")
            assert await stream.revisions_to(2) == [2]
    assert not [statement for statement in statements if "itineraries.plan" in statement]


async def test_catching_up_reads_no_plan_that_the_query_does_not_ask_for(api, database, url, owner, trip):
    for base in range(1, 4):
        await restore(api, owner, trip, base)
    async with over_websocket(url, owner, trip_updated(trip)) as first:
        await first.revisions_to(4)
        with statements_on(database) as statements:
            async with over_websocket(url, owner, trip_updated(trip, after=0)) as late:
                assert [(await late.event())["itinerary"]["version"] for _ in range(4)] == [1, 2, 3, 4]
    assert not [statement for statement in statements if "itineraries.plan" in statement]


async def test_a_large_plan_is_read_by_the_subscribers_that_ask_for_it(api, database, url, owner, trip, monkeypatch):
    monkeypatch.setattr("domain.trips.updates.LARGEST_SHARED", 0)
    with statements_on(database) as statements:
        async with over_websocket(url, owner, trip_updated(trip)) as stream:
            await stream.event()
    assert not [statement for statement in statements if "itineraries.plan" in statement]
    async with over_websocket(url, owner, trip_updated(trip, fields="itinerary { days { date } }")) as stream:
        assert (await stream.event())["itinerary"]["days"]


async def test_one_caller_has_only_a_few_events_half_built(api, url, owner, trip, monkeypatch):
    building, most, itinerary = set(), 0, TripLoaders.itinerary

    async def slowly(self, *arguments):
        nonlocal most
        building.add(self)
        most = max(most, len(building))
        await asyncio.sleep(0.01)
        building.remove(self)
        return await itinerary(self, *arguments)

    monkeypatch.setattr(TripLoaders, "itinerary", slowly)
    async with AsyncExitStack() as stack:
        streams = [await stack.enter_async_context(over_websocket(url, owner, trip_updated(trip))) for _ in range(12)]
        assert [await stream.revisions_to(1) for stream in streams] == [[1]] * 12
        await mutate(api, owner, "renameTrip", "trip { id }", tripId=trip, title="Heard by all")
        assert [await stream.revisions_to(2) for stream in streams] == [[2]] * 12
    assert most <= 4


async def test_a_socket_that_closes_during_a_delivery_logs_no_error(url, owner, trip, monkeypatch, caplog):
    tried, send = asyncio.Event(), SocketHandler.send_message

    async def drop(self, message):
        if message["type"] == "next":
            asyncio.get_running_loop().call_soon(tried.set)
            raise WebSocketDisconnected
        await send(self, message)

    monkeypatch.setattr(SocketHandler, "send_message", drop)
    async with over_websocket(url, owner, trip_updated(trip)):
        await asyncio.wait_for(tried.wait(), PATIENCE)
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_client_that_stops_reading_holds_up_no_one_and_loses_nothing(api, owner, trip):
    live: LiveTrips = api.services.trips.live
    caller, last = await caller_of(api, owner), 3 * BATCH

    async def next_revision(updates):
        update, _ = await asyncio.wait_for(anext(updates), PATIENCE)
        return update.event.revision

    async with (
        aclosing(await live.subscribe(caller, trip, 0)) as slow,
        aclosing(await live.subscribe(caller, trip, 1)) as quick,
    ):
        assert await next_revision(slow) == 1
        for revision in range(2, last + 1):
            await rename(api, owner, trip, f"Title {revision}")
            assert await next_revision(quick) == revision
        assert len(live._channels[trip].recent) == BATCH
        assert [await next_revision(slow) for _ in range(last - 1)] == list(range(2, last + 1))
    assert live._channels == {}
