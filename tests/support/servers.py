"""Real servers on loopback: `lotrinh serve` itself, and stand-ins for outside services."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
import uvicorn

LOTRINH = [sys.executable, "-P", "-m", "lotrinh"]


def wait_for(condition: Callable[[], object], seconds: float = 180):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


@dataclass
class Server:
    process: subprocess.Popen
    log_file: Path
    url: str = ""  # the origin, without /graphql

    @property
    def log(self) -> str:
        """All that the process has printed so far."""
        return self.log_file.read_text()

    def stop(self, with_signal: int = signal.SIGTERM) -> int:
        self.process.send_signal(with_signal)
        return self.process.wait(60)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def announced_url(self) -> str | None:
        assert self.process.poll() is None, f"the server ended:\n{self.log}"
        found = re.search(r"Ready at (http://\S+)/graphql", self.log)
        return found and found[1]

    def close(self) -> None:
        if self.process.poll() is None:
            try:
                self.stop()
            except subprocess.TimeoutExpired:
                self.kill()
                raise


@pytest.fixture
def start_server(database_url, data_dir, tmp_path_factory):
    """`start_server("--workers", "2", LOG_LEVEL="DEBUG")`, not awaited: returns once the server is ready."""
    with ExitStack() as stack:

        def start(*arguments: str, **env: str) -> Server:
            folder = tmp_path_factory.mktemp("server")
            with (folder / "output").open("w") as output:
                process = subprocess.Popen(
                    [*LOTRINH, "serve", "--port", "0", *arguments],
                    env=os.environ | {"DATABASE_URL": database_url, "LOTRINH_DATA_DIR": str(data_dir)} | env,
                    cwd=folder,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            server = Server(process, folder / "output")
            stack.callback(server.close)
            server.url = wait_for(server.announced_url)
            return server

        yield start


class PromptServer(uvicorn.Server):
    """Drops its clients as soon as it `should_exit`. Uvicorn's own pauses would add a sixth of a second to a test."""

    def __init__(self, app) -> None:
        super().__init__(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off"))

    async def main_loop(self) -> None:
        while not self.should_exit:  # noqa: ASYNC110 - another thread may set it
            await asyncio.sleep(0.01)

    async def shutdown(self, sockets=None) -> None:
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.cancel()
        await asyncio.gather(*self.server_state.tasks, asyncio.sleep(0), return_exceptions=True)


@pytest.fixture
def stand_in():
    """`stand_in(asgi_app)`, not awaited: serves the app from a thread and returns its URL."""
    with ExitStack() as stack:

        def serve(app) -> str:
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            server, url = PromptServer(app), f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            stack.callback(thread.join, 10)
            stack.callback(setattr, server, "should_exit", True)
            return url  # the port already listens

        yield serve
