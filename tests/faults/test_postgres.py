"""A Postgres of the test's own goes away under load."""

import asyncio
import os
import signal

import pytest

from db.connection import connect
from db.embedded import server
from db.embedded.locks import is_locked, locked
from db.migrate import migrate
from lotrinh.settings import Settings
from tests.faults.scenes import HALF_APPLIED, until
from tests.resolvers.trips.calls import empty_trip, guest, read, sql

pytestmark = pytest.mark.slow

SAVE = """mutation($id: ID!, $base: Int!) {
    restoreItinerary(input: {tripId: $id, version: 1, baseVersion: $base}) { trip { itinerary { version } } } }"""
LATEST = "query($id: ID!) { trip(id: $id) { itinerary { version } } }"


@pytest.fixture
async def database_url(data_dir, monkeypatch):
    monkeypatch.setattr(server, "WATCH_SECONDS", 0.05)
    with server.embedded_postgres(data_dir, Settings().cache_dir) as url:
        async with connect(url) as database:
            await migrate(database)
        yield url


class Writer:
    def __init__(self, api, token, trip):
        self.api, self.token, self.trip = api, token, trip
        self.acknowledged, self.codes, self.is_writing = [], set(), True

    async def keep_writing(self):
        while self.is_writing:
            if latest := await self._ask(LATEST):
                saved = await self._ask(SAVE, base=latest["trip"]["itinerary"]["version"])
                if saved and (trip := saved["restoreItinerary"]["trip"]):
                    self.acknowledged.append(trip["itinerary"]["version"])

    async def _ask(self, query, **variables):
        reply = await self.api.raw(query, self.token, id=self.trip, **variables)
        if "errors" not in reply:
            return reply["data"]
        self.codes |= {(error["extensions"]["code"], error["message"]) for error in reply["errors"]}
        await asyncio.sleep(0.02)


async def each_saves_more(writers):
    before = [len(writer.acknowledged) for writer in writers]

    async def has_saved():
        return all(len(writer.acknowledged) > count + 1 for writer, count in zip(writers, before, strict=True))

    await until(has_saved)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
async def test_no_acknowledged_change_is_lost_and_service_resumes_by_itself(api, database, data_dir, ending):
    token = await guest(api)
    writers = [Writer(api, token, await empty_trip(api, token)) for _ in range(4)]

    async def is_gone():
        return not is_locked(data_dir / "postgres.alive") and all(writer.codes for writer in writers)

    async with asyncio.TaskGroup() as load:
        for writer in writers:
            load.create_task(writer.keep_writing())
        await each_saves_more(writers)
        with locked(data_dir / "postgres.turn"):  # nobody starts it again while we look
            os.kill(int((data_dir / "postgres/postmaster.pid").read_text().split()[0]), ending)
            await until(is_gone)
            ready, live = await api.http.get("/health"), await api.http.get("/health/live")
            assert (ready.status_code, ready.json()["ready"], live.status_code) == (503, False, 200)
            download = await api.http.get("/documents/any", headers={"Authorization": f"Bearer {token}"})
            assert (download.status_code, download.headers["Retry-After"]) == (503, "2")
        await each_saves_more(writers)
        for writer in writers:
            writer.is_writing = False

    assert (await api.http.get("/health")).json()["ready"]
    assert await sql(database, HALF_APPLIED) == 0
    for writer in writers:
        assert writer.codes == {("UNAVAILABLE", "The database does not answer. Try again in a moment.")}
        assert writer.acknowledged == sorted(set(writer.acknowledged))  # a lost version's number would come twice
        latest = await read(api, token, writer.trip, "itinerary { version }")
        assert latest["itinerary"]["version"] == writer.acknowledged[-1]
