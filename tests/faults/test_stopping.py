"""SIGTERM ends a server whatever its database, its clients and its workers do. Each test waits out the grace."""

import asyncio
import json
import os
import signal
import socket
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import asyncpg
import httpx
import pytest
from websockets.asyncio.client import connect

from db.embedded.locks import is_locked
from db.embedded.server import embedded_postgres
from lotrinh.settings import Settings
from tests.faults.scenes import api_of, metrics_of, until
from tests.resolvers.assistant.calls import talk
from tests.resolvers.trips.calls import empty_trip, guest, rename
from tests.stand_in_model import StandInModel, hangs
from tests.support.servers import wait_for

pytestmark = pytest.mark.slow


def children_of(pid):
    return [int(child) for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]


@contextmanager
def paused_postgres(data_dir):
    postmaster = int((data_dir / "postgres/postmaster.pid").read_text().split()[0])
    os.kill(postmaster, signal.SIGSTOP)  # first, so that it starts no more
    processes = [postmaster, *children_of(postmaster)]
    try:
        for pid in processes:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in processes:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)


async def assert_stops_cleanly(server):
    assert await asyncio.to_thread(server.stop) in (0, 128 + signal.SIGTERM)
    with pytest.raises(ProcessLookupError):
        os.killpg(server.process.pid, 0)  # no worker is left
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert [line for line in lines if line["level"] == "error" or "exception" in line] == []


@pytest.mark.parametrize(("workers", "is_last_user"), [(1, False), (2, True)])
async def test_with_postgres_paused_under_a_write_and_a_reply(start_server, stand_in, data_dir, workers, is_last_user):
    model = StandInModel(hangs())
    settings = {"DATABASE_URL": "", "LLM_BASE_URL": f"{stand_in(model)}/v1", "LLM_MODEL": "stand-in"}
    server = start_server("--workers", str(workers), **settings)
    wait_for(lambda: server.log.count("A worker is ready") == workers - 1)

    async with api_of(server) as api:
        token = await guest(api)
        trip = await empty_trip(api, token)
        asking = asyncio.create_task((await talk(api, token, tripId=trip))("What should I eat in Vienna?"))
        await asyncio.to_thread(wait_for, lambda: model.requests)
        await asyncio.gather(*(rename(api, token, trip, "Huế") for _ in range(30)))  # which fills the pool
        other_user = nullcontext() if is_last_user else embedded_postgres(data_dir, Settings().cache_dir)
        with other_user, paused_postgres(data_dir):
            writing = asyncio.create_task(rename(api, token, trip, "Never"))
            assert (await api.http.get("/health")).status_code == 503
            await assert_stops_cleanly(server)
            assert is_locked(data_dir / "postgres.alive") != is_last_user
        await asyncio.gather(asking, writing, return_exceptions=True)

    with embedded_postgres(data_dir, Settings().cache_dir) as url:
        connection = await asyncpg.connect(url)
        assert await connection.fetchval("SELECT title FROM trips") == "Huế"
        await connection.close()


async def test_with_subscribers_that_do_not_read(start_server):
    server = start_server()

    def narrow_socket():
        client = socket.socket()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        client.connect(("127.0.0.1", httpx.URL(server.url).port))
        return client

    async with api_of(server) as api:
        token = await guest(api)
        trip = await empty_trip(api, token)
        for number in range(60):  # each event is 200 kB, and together they outgrow the kernel's buffers
            await rename(api, token, trip, str(number))
        watch = {
            "query": f'subscription {{ tripUpdated(tripId: "{trip}", afterRevision: 0) {{ {"a" * 200_000}: kind }} }}'
        }
        body, authorization = json.dumps(watch), f"Bearer {token}"
        head = f"POST /graphql HTTP/1.1\r\nHost: a\r\nAuthorization: {authorization}\r\nAccept: text/event-stream"
        with narrow_socket() as stream:
            stream.sendall(
                f"{head}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            options = {"subprotocols": ["graphql-transport-ws"], "compression": None, "ping_interval": None}
            client = await connect(f"ws{server.url[4:]}/graphql", sock=narrow_socket(), **options)
            await client.send(json.dumps({"type": "connection_init", "payload": {"Authorization": authorization}}))
            await client.recv()
            client.transport.pause_reading()
            await client.send(json.dumps({"type": "subscribe", "id": "1", "payload": watch}))

            async def both_are_open():
                return (await metrics_of(api)).get(("lotrinh_operations_in_hand", "subscription")) == 2

            await until(both_are_open)
            for number in range(60):  # each of these takes a turn of the server's loop, as does each event
                await rename(api, token, trip, str(number))
            await assert_stops_cleanly(server)
            client.transport.abort()
    assert "cut off" in server.log and server.process.returncode == 0


async def test_with_a_worker_that_does_not_answer(start_server):
    server = start_server("--workers", "2")
    ready = wait_for(lambda: [line for line in server.log.splitlines() if "A worker is ready" in line])
    os.kill(json.loads(ready[0])["pid"], signal.SIGSTOP)
    await assert_stops_cleanly(server)
