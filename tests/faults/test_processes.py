"""Real processes that are stopped, killed and started at awkward moments."""

import asyncio
import json
import os
import subprocess

import httpx
import pytest

from db.embedded.locks import is_locked
from tests.faults.scenes import HALF_APPLIED, api_of, held_midway, plan, until
from tests.resolvers.trips.calls import empty_trip, guest, my_trips, read, restore, sql
from tests.support.servers import LOTRINH, wait_for

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("workers", [1, 2])
async def test_sigterm_closes_the_port_and_finishes_the_write_in_hand(start_server, database, workers):
    server = start_server("--workers", str(workers))
    wait_for(lambda: server.log.count("A worker is ready") == workers - 1)

    async def port_is_closed():
        try:
            _, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(server.url).port)
        except ConnectionError:
            return True
        writer.close()

    async with api_of(server) as api:
        token = await guest(api)
        trip = await empty_trip(api, token)
        async with held_midway(database, restore(api, token, trip, 1)) as writing:
            server.process.terminate()
            await until(port_is_closed)
        assert (await writing)["trip"]["revision"] == 2
    assert server.process.wait(60) == 0 and "replaced" not in server.log
    assert await sql(database, "SELECT version FROM trips") == 2


async def test_a_write_killed_midway_leaves_nothing_and_its_retry_applies_once(start_server, database, api):
    server, token = start_server(), await guest(api)
    trip = await empty_trip(api, token)
    async with (
        api_of(server) as doomed,
        held_midway(database, restore(doomed, token, trip, 1, idempotencyKey="k")) as it,
    ):
        server.kill()
        with pytest.raises(httpx.TransportError):
            await it
    assert await read(api, token, trip, "revision") == {"revision": 1}
    for _ in range(2):
        assert (await restore(api, token, trip, 1, idempotencyKey="k"))["trip"]["revision"] == 2
    assert await sql(database, HALF_APPLIED) == 0


async def test_two_replicas_start_at_once_on_an_empty_database(start_server, empty_database_url):
    starting = (asyncio.to_thread(start_server, DATABASE_URL=empty_database_url) for _ in range(2))
    first, second = await asyncio.gather(*starting)
    async with api_of(first) as one, api_of(second) as other:
        token = (await plan(one))["accessToken"]
        await plan(other, token)
        assert len(await my_trips(one, token)) == 2
    assert '"level": "error"' not in first.log + second.log


async def test_commands_share_the_embedded_database_with_a_server_and_leave_it_running(
    start_server, data_dir, tmp_path
):
    async def command(*arguments, folder=data_dir):
        options = {"env": os.environ | {"LOTRINH_DATA_DIR": str(folder)}, "cwd": tmp_path, "capture_output": True}
        done = await asyncio.to_thread(subprocess.run, [*LOTRINH, *arguments], text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    starting = asyncio.to_thread(start_server, DATABASE_URL="")
    server, printed = await asyncio.gather(starting, command("plan", "2 ngày ở Huế", "--json"))
    assert len(json.loads(printed)["days"]) == 2
    async with api_of(server) as api:
        token = (await plan(api))["accessToken"]
        assert "with 1 trip" in await command("backup", "bản sao.zip")
        assert len(await my_trips(api, token)) == 1
    assert server.stop() == 0 and "started again" not in server.log
    assert not is_locked(data_dir / "postgres.alive")
    assert "with 1 trip" in await command("restore", "bản sao.zip", folder=data_dir.with_suffix(".other"))
