"""Each limit, over each transport, on a real server whose memory and processor time are capped."""

import asyncio
import json
import re
import resource
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from graphql import get_introspection_query
from websockets import ConnectionClosed

from domain.rate_limits import OPERATIONS
from resolvers.guards import admission
from tests.faults.scenes import api_of
from tests.resolvers.assistant.calls import talk
from tests.resolvers.bookings.calls import upload
from tests.resolvers.trips.calls import empty_trip, guest
from tests.resolvers.trips.conftest import url
from tests.resolvers.trips.streams import over_sse, over_websocket
from tests.sample_documents import pdf, zipped
from tests.support.api import changed

__all__ = ["url"]

MB = 1 << 20
SPARE_MEMORY, SPARE_SECONDS = 500 * MB, 60  # past either, the kernel ends the server


def mutation(name, **input):
    query = (
        f"mutation($input: {name[0].upper()}{name[1:]}Input!) {{ {name}(input: $input) {{ errors {{ message }} }} }}"
    )
    return {"query": query, "variables": {"input": input}}


def planning(**request):
    return mutation("recommendTrip", request={"destinations": ["Huế"]} | request)


def past_a_limit(trip, conversation, streams):
    """Each operation, under words that its refusal must hold."""
    watch = f'subscription {{ tripUpdated(tripId: "{trip}") {{ trip {{ %s }} }} }}'
    watch = watch if streams else f'{{ trip(id: "{trip}") {{ %s }} }}'
    pages = "trips(first: $n) { nodes { itineraries(first: $n) { nodes { days { stops { id } } } } } }"
    costly = f"query($n: Int) {{ viewer {{ ...V }} }} fragment V on Viewer {{ {pages} }}"
    doubling = "".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(40))
    aliased = " ".join(f"a{n}: __schema {{ types {{ ...FullType }} }}" for n in range(30))
    introspections = get_introspection_query().replace("__schema {", aliased + " __schema {", 1)
    edits = [{"lockStop": "any"}] * 101
    return {
        "30 days": planning(days=31),
        "12 destinations": planning(destinations=["Hue"] * 1000),
        "2,000 values": planning(destinations=["Hue"] * 100_000),
        "500 people": planning(people=501),
        "most 50,": planning(mustVisitSiteIds=[f"site_{n}" for n in range(1000)]),
        "2,000 characters": planning(text="Hue " * 200_000),
        "366 days": mutation("createTrip", title="Huế", startDate="1900-01-01", endDate="2999-12-31"),
        "100 changes": mutation("editItinerary", tripId=trip, baseVersion=1, edits=edits),
        "4,000 characters": mutation("sendMessage", conversationId=conversation, text="Hue " * 200_000),
        "0 to 100": {"query": "{ sites(first: 101) { totalCount } }"},
        "depth may be 15": {"query": watch % ("itinerary { trip { " * 7 + "id" + " } }" * 7)},
        "30 aliases at most, not 31": {"query": watch % " ".join(f"a{n}: revision" for n in range(31))},
        "30 aliases": {"query": f"{{ ...F0 }} {doubling} fragment F40 on Query {{ a: __typename }}"},
        "100,000": {"query": costly, "variables": {"n": 100}},
        "cost 100,000": {"query": introspections},
        "10000 tokens": {"query": watch % ("id " * 300_000)},
    }


async def over_http(url, token, operation):
    async with httpx.AsyncClient(timeout=60, trust_env=False, verify=False) as http:
        return (await http.post(f"{url}/graphql", json=operation, headers={"Authorization": f"Bearer {token}"})).json()


def first_result(transport):
    async def ask(url, token, operation):
        async with transport(url, token, operation) as stream:
            return await stream.result()

    return ask


TRANSPORTS = (over_http, first_result(over_websocket), first_result(over_sse))


def cap(pid):
    in_use = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))
    resource.prlimit(pid, resource.RLIMIT_DATA, (in_use + SPARE_MEMORY,) * 2)
    resource.prlimit(pid, resource.RLIMIT_CPU, (ticks // 100 + SPARE_SECONDS,) * 2)


async def reply_to(url, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(url).port)
    with closing(writer):
        writer.write(request)
        return await reader.read()


async def bytes_taken(url, opening):
    """Sends the start of a request, and goes on until the server will take no more."""
    reader, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(url).port)
    writer.write(opening)
    sent, reply = 0, asyncio.create_task(reader.read(1))
    with suppress(ConnectionError):
        while not reply.done() and sent < 64 * MB:
            writer.write(b"a" * MB)
            await writer.drain()
            await asyncio.sleep(0)
            sent += MB
    writer.close()
    await asyncio.gather(reply, return_exceptions=True)
    return sent


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can cap another process")
@pytest.mark.slow
async def test_every_limit_holds_on_every_transport(start_server):
    server = start_server()
    cap(server.process.pid)
    async with api_of(server) as api:
        token = await guest(api)
        trip, chat = await empty_trip(api, token), await talk(api, token)
        for ask in TRANSPORTS:
            for words, operation in past_a_limit(trip, chat.id, ask is not over_http).items():
                result = json.dumps(await ask(server.url, token, operation))
                assert words in result and len(result) < 1000, result[:1000]

        too_long = {"query": "{ __typename }" + " " * MB}
        for accept in ("application/json", "text/event-stream"):
            reply = await api.http.post("/graphql", json=too_long, headers={"Accept": accept})
            assert reply.status_code == 413 and "1 MB" in reply.text
        with pytest.raises(ConnectionClosed, match="1009"):
            await first_result(over_websocket)(server.url, token, too_long)
        assert b"64 kB" in await reply_to(server.url, b"GET /graphql?query=%s HTTP/1.1\r\n\r\n" % (b"a" * 70_000))
        assert b"1 MB" in await reply_to(server.url, b"GET /health HTTP/1.1\r\nCookie: %s\r\n\r\n" % (b"a" * MB))
        for opening in (b"GET /graphql?query=", b"GET /graphql HTTP/1.1\r\nAuthorization: "):
            assert await bytes_taken(server.url, opening) < 64 * MB

        files = {"20 MB": bytes(20 * MB + 1), "100 pages": pdf(*["a"] * 101), "100 MB": zipped("a", bytes(101 * MB))}
        for words, content in files.items():
            [error] = (await upload(api, token, trip, content))["errors"]
            assert error["code"] == "TOO_LARGE" and words in error["message"]
        assert (await api.http.get("/health")).json()["ready"]
    assert '"level": "error"' not in server.log


@pytest.fixture
def settings(settings):
    return changed(settings, rate_limit=True)


async def test_one_rate_limit_spans_the_transports_and_counts_refused_queries(api, url, monkeypatch):
    monkeypatch.setattr(admission, "OPERATIONS", replace(OPERATIONS, seconds=10**10, per_address=4))
    assert await api(get_introspection_query(input_value_deprecation=True))
    for code in ("INVALID", "RATE_LIMITED"):
        for ask in TRANSPORTS:
            [error] = (await ask(url, "any", {"query": "{ unknown }"}))["errors"]
            assert error["extensions"]["code"] == code
    assert error["extensions"]["retryAfter"] > 0
