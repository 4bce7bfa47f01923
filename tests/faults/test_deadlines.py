"""A lock that is not given up, a statement that does not end, and a client that has gone."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
import pytest
import uvicorn

from db.connection import connect
from db.pool import DatabaseBusy
from domain.rate_limits import CLIENT, Client
from lotrinh.web.server import HttpProtocol
from tests.faults.scenes import until
from tests.resolvers.trips.calls import empty_trip, error_code, guest, read, rename, share, sql

RENAME = 'mutation($id: ID!) { renameTrip(input: {tripId: $id, title: "Late"}) { errors { code } } }'
ACTIVE = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND "
CHAT = "mutation($id: ID!) { startConversation(input: {tripId: $id}) { errors { code } } }"
WAITING = ACTIVE + "wait_event_type = 'Lock'"


@asynccontextmanager
async def locked(database, trip):
    async with database.unhurried.begin() as connection:
        await connection.exec_driver_sql(f"SELECT 1 FROM trips WHERE id = '{trip}' FOR UPDATE")
        yield


async def test_retries_on_a_locked_trip_leave_the_pool_to_others_and_are_never_applied(api, database, monkeypatch):
    monkeypatch.setattr("db.database.POOL_SECONDS", 2)
    owner = await guest(api)
    trip, other = await empty_trip(api, owner), await empty_trip(api, owner)
    editors = [(await share(api, owner, trip, "EDITOR"))["token"] for _ in range(6)]
    async with locked(database, trip):
        retries = asyncio.gather(
            *(api.raw(change, token, id=trip) for token in [owner] * 8 + editors for change in (RENAME, CHAT))
        )
        await until(lambda: sql(database, WAITING))
        assert (await api.http.get("/health")).status_code == 200
        assert (await rename(api, owner, other, "Mine"))["trip"]["title"] == "Mine"
        assert await read(api, owner, trip, "title") == {"title": "Huế"}
        assert await sql(database, WAITING) <= 2
        assert {error_code(reply) for reply in await retries} == {"UNAVAILABLE"}
    assert await read(api, owner, trip, "title revision") == {"title": "Huế", "revision": 1}


async def test_health_has_a_connection_when_callers_hold_all_that_they_may(api, database):
    async with AsyncExitStack() as held:
        for number in range(13):
            CLIENT.set(Client(f"10.0.0.{number}"))
            await held.enter_async_context(database.engine.connect())
        replies = await asyncio.gather(*(api.http.get("/health") for _ in range(20)))
    assert {reply.status_code for reply in replies} == {200}


async def test_a_statement_has_a_deadline_and_postgres_stops_it_too(database_url, monkeypatch):
    monkeypatch.setattr("db.connection.STATEMENT_SECONDS", 1)
    async with connect(database_url) as database:
        CLIENT.set(Client("127.0.0.1"))
        with pytest.raises(DatabaseBusy, match="within 1 s"):
            await sql(database, "SELECT pg_sleep(1000)")
        await until(lambda: sql(database, f"SELECT ({ACTIVE} wait_event = 'PgSleep') = 0"))
        async with database.unhurried.connect() as connection:
            await connection.exec_driver_sql("SELECT pg_sleep(1.2)")


async def test_the_work_of_a_client_that_has_gone_is_cancelled(api, database, caplog):
    owner = await guest(api)
    trip = await empty_trip(api, owner)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(api.app, http=HttpProtocol, log_config=None, lifespan="off"))
        serving = asyncio.create_task(server.serve([listener]))
        url, body = (
            f"http://127.0.0.1:{listener.getsockname()[1]}/graphql",
            {"query": RENAME, "variables": {"id": trip}},
        )
        async with locked(database, trip), httpx.AsyncClient(trust_env=False) as http:
            asking = asyncio.create_task(http.post(url, json=body, headers={"Authorization": owner}))
            await until(lambda: sql(database, WAITING))
            asking.cancel()
            await asyncio.wait([asking])
            await until(lambda: asyncio.sleep(0, not server.server_state.connections))
        server.should_exit = True
        await serving  # which waits for the request, and without the lock it would now succeed
    assert await read(api, owner, trip, "title") == {"title": "Huế"}
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
