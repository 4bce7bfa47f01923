import os
import signal
import subprocess
import sys
from pathlib import Path

import asyncpg
import pytest

from db.embedded.locks import is_locked
from db.embedded.server import embedded_postgres
from domain.errors import LotrinhError
from lotrinh.settings import Settings

HOLD = """
import sys, pathlib, db.embedded.server as sharing
with sharing.embedded_postgres(*map(pathlib.Path, sys.argv[1:])):
    print("in", flush=True)
    sys.stdin.read()
"""


def embedded(folder: Path):
    return embedded_postgres(folder, Settings().cache_dir)


def another_process(folder: Path) -> subprocess.Popen:
    command = [sys.executable, "-P", "-c", HOLD, folder, Settings().cache_dir]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def is_running(folder: Path) -> bool:
    return is_locked(folder / "postgres.alive")


async def ask(url: str, statement: str):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(statement)
    finally:
        await connection.close()


@pytest.mark.slow
def test_processes_that_start_at_once_share_one_server_and_the_last_one_stops_it(data_dir):
    with another_process(data_dir) as first, another_process(data_dir) as second:
        assert first.stdout.readline() == second.stdout.readline() == "in\n"
        first.communicate()
        assert is_running(data_dir)
    assert not is_running(data_dir)


@pytest.mark.slow
async def test_data_outlives_kill_9_of_its_user_and_of_the_server(data_dir):
    with another_process(data_dir) as user:
        user.stdout.readline()
        user.kill()
    pid_file = data_dir / "postgres" / "postmaster.pid"
    with embedded(data_dir) as url:
        await ask(url, "CREATE TABLE kept AS SELECT 'Huế' AS name")
        pid, *rest = pid_file.read_text().splitlines()
        os.kill(int(pid), signal.SIGKILL)
    pid_file.write_text("\n".join(["1", *rest]))  # as after a reboot, when the PID has become another's
    with embedded(data_dir) as url:
        assert await ask(url, "SELECT name FROM kept") == "Huế"
    assert not is_running(data_dir)


async def test_a_long_path_with_spaces_and_commas_works_and_no_port_is_opened(run_dir):
    with embedded(run_dir / "Tài liệu, của tôi" / ("x" * 120)) as url:
        assert await ask(url, "SHOW listen_addresses") == ""
        sockets = Path(await ask(url, "SHOW unix_socket_directories"))
        assert sockets.stat().st_mode & 0o077 == 0  # noqa: ASYNC240
    assert not sockets.exists()  # noqa: ASYNC240


def test_a_folder_that_postgres_cannot_reach_is_named_and_left_closed(data_dir):
    (data_dir / "something").touch()
    mode = 0o700 if os.geteuid() == 0 else 0o500
    data_dir.chmod(mode)
    with pytest.raises(LotrinhError, match=f"{data_dir}.*LOTRINH_DATA_DIR"), embedded(data_dir / "inner"):
        pass
    assert data_dir.stat().st_mode & 0o777 == mode
    data_dir.chmod(0o700)
