"""Two workers that search with the models. Target: under 1,400 MB for all of the server's processes."""

import asyncio
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

from adapters.embeddings.local import LocalModels
from benchmarks.load.operations import Operation, plans
from benchmarks.load.rig import Rig
from benchmarks.load.servers import Server, lotrinh
from lotrinh.settings import Settings

SEARCH = "query ($query: String!) { passages(query: $query) { nodes { title } notices { code } } }"
QUESTIONS = ("động Thiên Đường có phải leo nhiều không", "what to eat in Lisbon", "di Hue mua nao dep")
SEARCHES, PLANS, CLIENTS = 200, 20, 4
READY_IN_A_ROW = 20  # searches by meaning, so that both workers have answered


async def measure(rig: Rig) -> None:
    if not LocalModels(Settings().cache_dir).fetched:
        print("skipped: run `lotrinh models fetch` first")
        return
    searches = [Operation(SEARCH, {"query": query}) for query in QUESTIONS]
    async with lotrinh(rig.small.url, 2, LOTRINH_SEARCH_MODELS="on") as server:
        async with asyncio.timeout(600):
            while True:
                if not any(reply["notices"] for reply in await _ask_all(server, searches[:1] * READY_IN_A_ROW)):
                    break
                await asyncio.sleep(1)
        await _ask_all(server, plans(rig.sized(PLANS), 3, await server.new_guest()))
        began = perf_counter()
        replies = await _ask_all(server, list(islice(cycle(searches), rig.sized(SEARCHES))))
        print(f"{len(replies) / (perf_counter() - began):.1f} searches a second, from {CLIENTS} clients")
        if any(reply["notices"] for reply in replies):
            raise RuntimeError("A search went by words")
        sizes = {pid: _megabytes(pid) for pid in _tree(server.pids[0])}
        for pid, (rss, pss) in sizes.items():
            print(f"{'a worker' if pid in server.pids else 'a model process'}: {rss:.0f} MB RSS, {pss:.0f} MB PSS")
        print("in all: {:,.0f} MB RSS, {:,.0f} MB PSS".format(*map(sum, zip(*sizes.values(), strict=True))))


async def _ask_all(server: Server, requests: list[Operation]) -> list[dict[str, object]]:
    async def client(share: list[Operation]) -> list[dict[str, object]]:
        return [await server.ask(request) for request in share]

    shares = await asyncio.gather(*(client(requests[first::CLIENTS]) for first in range(CLIENTS)))
    return [reply for share in shares for reply in share]


def _tree(root: int) -> Iterator[int]:
    yield root
    for children in Path(f"/proc/{root}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from _tree(int(child))


def _megabytes(pid: int) -> list[float]:
    """RSS counts a shared library in each process that maps it, and PSS divides it among them."""
    totals = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return [int(kib) * 1024 / 1e6 for kib in re.findall(r"^[RP]ss: +(\d+)", totals, re.MULTILINE)]
