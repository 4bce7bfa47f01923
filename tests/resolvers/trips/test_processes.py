"""Real `lotrinh serve` processes on one database."""

import asyncio
from contextlib import AsyncExitStack

import httpx
import pytest
from websockets import ConnectionClosed

from tests.resolvers.trips.calls import empty_trip, guest, mutate, read, rename, restore
from tests.resolvers.trips.planned import custom, edit
from tests.resolvers.trips.streams import over_sse, over_websocket, trip_updated
from tests.support.api import Api

pytestmark = pytest.mark.slow


@pytest.fixture
async def api_of():
    async with AsyncExitStack() as stack:

        def connect(server):
            client = httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60)
            stack.push_async_callback(client.aclose)
            return Api(client)

        yield connect


async def test_plan_subscribe_restore_restart_and_read_back(start_server, api_of):
    server = start_server()
    api, days = api_of(server), "days { date stops { key name startsAt endsAt } }"
    request = {"text": "Tôi muốn đi Hà Nội 3 ngày, thích lịch sử"}
    made = await mutate(
        api, None, "recommendTrip", f"accessToken trip {{ id itinerary {{ {days} }} }}", request=request
    )
    token, trip, planned = made["accessToken"], made["trip"]["id"], made["trip"]["itinerary"]
    assert len(planned["days"]) == 3

    operation = trip_updated(trip, fields=f"revision itinerary {{ {days} }}")
    async with over_websocket(server.url, token, operation) as socket, over_sse(server.url, token, operation) as sse:
        assert [await socket.event(), await sse.event()] == [{"revision": 1, "itinerary": planned}] * 2
        await restore(api, token, trip, 1)
        assert [await socket.event(), await sse.event()] == [{"revision": 2, "itinerary": planned}] * 2
    server.stop()
    assert token not in server.log

    saved = await read(api_of(start_server()), token, trip, f"itineraries {{ nodes {{ {days} }} }}")
    assert saved["itineraries"]["nodes"] == [planned, planned]


async def test_after_kill_9_of_either_process_a_resumed_client_has_every_revision_once(start_server, api_of):
    writing, watching, spare = await asyncio.gather(*(asyncio.to_thread(start_server) for _ in range(3)))
    writer = api_of(writing)
    token = await guest(writer)
    trip = await empty_trip(writer, token)

    async with over_websocket(watching.url, token, trip_updated(trip, 0)) as stream:
        await edit(writer, token, trip, 1, custom())
        seen = await stream.revisions_to(2)
        watching.kill()
        with pytest.raises(ConnectionClosed):
            await stream.event()
    await edit(writer, token, trip, 2, custom("Tea", "2031-03-05T09:00", "2031-03-05T10:00"))

    async with over_websocket(spare.url, token, trip_updated(trip, seen[-1])) as stream:
        in_flight = [asyncio.create_task(rename(writer, token, trip, f"Title {number}")) for number in range(40)]
        seen += await stream.revisions_to(6)
        writing.kill()
        replies = await asyncio.gather(*in_flight, return_exceptions=True)
        last = (await restore(api_of(spare), token, trip, 3))["trip"]["revision"]
        seen += await stream.revisions_to(last)
    assert seen == list(range(1, last + 1))
    assert all(reply["trip"]["revision"] < last for reply in replies if not isinstance(reply, httpx.TransportError))
