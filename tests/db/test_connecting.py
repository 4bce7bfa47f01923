import os
import signal
import socket

import pytest
from sqlalchemy import text

from db import connection as connecting
from db.connection import connect, is_reachable
from domain.errors import LotrinhError


async def refusal_of(url: str) -> str:
    with pytest.raises(LotrinhError) as refusal:
        async with connect(url):
            pass
    return str(refusal.value)


async def test_a_server_that_refuses_or_hangs_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}/app"
        expected = f"Cannot connect to the database at {place}: "
        assert await refusal_of(f"postgres://u:secret@{place}") == expected + "the connection was refused."
        closed.listen()
        assert await refusal_of(f"postgres://u@{place}?connect_timeout=1") == expected + "it did not answer in time."


async def test_a_missing_database_is_named(postgres):
    assert 'database "absent" does not exist' in await refusal_of(postgres.url_of("absent"))


async def test_an_old_server_is_refused(postgres, monkeypatch):
    monkeypatch.setattr(connecting, "OLDEST_POSTGRES", 99)
    assert "runs Postgres 17; 99 or later is needed" in await refusal_of(postgres.url)


async def test_the_pool_replaces_connections_that_the_server_closed(database, postgres):
    async with database.engine.connect() as connection:
        pid = await connection.scalar(text("SELECT pg_backend_pid()"))
    await postgres.execute(f"SELECT pg_terminate_backend({pid}, 10000)")
    assert await is_reachable(database)


async def test_the_pool_closes_without_a_word_from_a_silent_server(postgres, caplog):
    async with connect(postgres.url) as database:
        async with database.engine.connect() as connection:
            pid = await connection.scalar(text("SELECT pg_backend_pid()"))
            driver = (await connection.get_raw_connection()).driver_connection
        os.kill(pid, signal.SIGSTOP)
        try:
            await database.engine.dispose()
        finally:
            os.kill(pid, signal.SIGCONT)
    assert driver.is_closed()
    assert [record.message for record in caplog.records if record.exc_info] == []
