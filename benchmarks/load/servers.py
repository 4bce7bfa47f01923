"""Servers on loopback, and what Linux says of their processes."""

import asyncio
import json
import os
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import httpx

from benchmarks.load.operations import Operation

SETTINGS = {"LOTRINH_RATE_LIMIT": "off", "LOTRINH_PUBLIC_SERVICES": "off", "LOTRINH_SEARCH_MODELS": "off"}
PEER = Path(__file__).with_name("peer.py")


@dataclass(frozen=True)
class Server:
    url: str
    pids: list[int]  # of its workers
    http: httpx.AsyncClient

    async def ask(self, operation: Operation) -> Any:
        """The root field's value. An error ends the benchmark, since a refusal is quicker than an answer."""
        headers = {"Authorization": f"Bearer {operation.token}"} if operation.token else {}
        reply = (await self.http.post(self.url, json=operation.body, headers=headers)).json()
        value = next(iter((reply.get("data") or {}).values()), None)
        if reply.get("errors") or not value or value.get("errors"):
            raise RuntimeError(f"{operation.variables} failed: {reply}")
        return value

    async def new_guest(self) -> str:
        return str((await self.ask(Operation("mutation { createGuest { accessToken } }")))["accessToken"])

    def cpu_seconds(self) -> list[float]:
        """Each worker's, user and system, over all of its threads."""
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in self.pids)
        return [(int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK") for stat in stats]

    def megabytes(self) -> float:
        """The resident memory of the largest worker."""
        pages = max(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in self.pids)
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def lotrinh(database_url: str, workers: int = 1, **settings: str) -> AbstractAsyncContextManager[Server]:
    arguments = ["-m", "lotrinh", "serve", "--port", "0", "--workers", str(workers)]
    return _serving(arguments, SETTINGS | settings | {"DATABASE_URL": database_url}, workers)


@asynccontextmanager
async def lotrinh_in(checkout: Path) -> AsyncIterator[Server]:
    """The server of any checkout, on an embedded Postgres of its own, and in its own `.venv` if it has one."""
    if not (checkout / "lotrinh" / "__main__.py").exists():  # or the installed one would be measured in its place
        raise RuntimeError(f"{checkout} is not a checkout of Lotrinh")
    python = own if (own := checkout / ".venv/bin/python").exists() else sys.executable
    with tempfile.TemporaryDirectory(prefix="lotrinh-checkout-", dir="/tmp") as data:
        environment = SETTINGS | {"PYTHONPATH": str(checkout), "LOTRINH_DATA_DIR": data}
        async with _serving(["-m", "lotrinh", "serve", "--port", "0"], environment, 1, python) as server:
            yield server


def peer(replies: Mapping[str, Any]) -> AbstractAsyncContextManager[Server]:
    """Bare Strawberry, which holds these values of root fields in memory."""
    return _serving([str(PEER)], {"REPLIES": json.dumps(replies, ensure_ascii=False)}, workers=1)


@asynccontextmanager
async def _serving(
    arguments: list[str], environment: dict[str, str], workers: int, python: Path | str = sys.executable
) -> AsyncIterator[Server]:
    # In an empty folder and with none of the caller's settings, so that every run measures the same server.
    inherited = {name: os.environ[name] for name in ("PATH", "HOME", "LOTRINH_CACHE_DIR") if name in os.environ}
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("a+") as log:
        process = await asyncio.create_subprocess_exec(
            python, "-P", *arguments, env=inherited | environment, cwd=folder, stdout=log, stderr=log
        )
        try:
            while not (ready := _announced(said := _text_of(log), workers)):
                if process.returncode is not None:
                    raise RuntimeError(f"A server did not start:\n{said}")
                await asyncio.sleep(0.1)
            url, followers = ready
            # A connection for each request, or one worker could be left with all of them.
            limits = httpx.Limits(max_keepalive_connections=0)
            async with httpx.AsyncClient(timeout=120, limits=limits, trust_env=False) as http:
                yield Server(url, [process.pid, *followers], http)
        except RuntimeError as failure:  # the log goes with its folder
            failure.add_note("\n".join([line for line in _text_of(log).splitlines() if '"error"' in line][:3]))
            raise
        finally:
            if process.returncode is None:
                process.terminate()
                await process.wait()


def _text_of(log: IO[str]) -> str:
    return Path(log.name).read_text()


def _announced(text: str, workers: int) -> tuple[str, list[int]] | None:
    url = re.search(r"Ready at (http://\S+/graphql)", text)
    followers = [json.loads(line)["pid"] for line in text.split("\n")[:-1] if "A worker is ready" in line]
    return (url[1], followers) if url and len(followers) == workers - 1 else None
