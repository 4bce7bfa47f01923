"""A read and a plan beside another caller's heaviest load. Target: p99 within 3 times idle, and no stall of 100 ms."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from itertools import cycle, islice
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from benchmarks.load.generated import generated
from benchmarks.load.heavy import VERSIONS, Hoard, Load, hoard, known_loads
from benchmarks.load.operations import Operation, plans
from benchmarks.load.rig import Rig
from benchmarks.load.servers import Server, lotrinh

READS, PLANS = 300, 12
READ_PAUSE, PLAN_PAUSE = 0.02, 0.2  # seconds
GENERATED, WORST = 200, 1
GIVE_UP_SECONDS = 3

Ask = Callable[[Operation | str], Awaitable[int]]


class Latencies(NamedTuple):
    read: float  # p99, in seconds
    plan: float
    stall: float  # the longest wait for `/health/live`, which is no shorter than the longest stall of the loop


async def measure(rig: Rig) -> None:
    async with lotrinh(rig.small.url) as server:
        own, other = await hoard(server, VERSIONS if rig.share > 0.2 else 2), rig.small.trips[0].token
        reads, requests = rig.small.trips[:1] * rig.sized(READS), plans(rig.sized(PLANS), 3, other)
        loads = await known_loads(server, own)
        idles = [await _latencies(server, reads, requests) for _ in range(4)][1:]  # the first warms the caches
        idle = Latencies(*(sorted(each)[1] for each in zip(*idles, strict=True)))
        print(f"idle: read {idle.read * 1000:.1f} ms, plan {idle.plan * 1000:.0f} ms, stall {idle.stall * 1000:.0f} ms")

        async def beside(name: str, load: Load) -> None:
            async with _running(server, load) as statuses:
                await asyncio.sleep(rig.share)
                busy = await _latencies(server, reads, requests)
            ratios = f"read {busy.read / idle.read:.1f} times, plan {busy.plan / idle.plan:.1f} times"
            print(f"{name}: {ratios}, stall {busy.stall * 1000:.0f} ms; its answers {dict(statuses)}", flush=True)
            await _until_quiet(server)

        for name, load in loads.items():
            await beside(name, load)
        for name, operation in await _search(server, own, rig.sized(GENERATED)):
            await beside(f"generated `{name}`", Load([operation]))


async def _search(server: Server, own: Hoard, count: int) -> list[tuple[str, Operation]]:
    """Runs each generated operation alone. Gives those that stalled the loop longest, and those that ran longest."""
    versions, trials = {}, []
    for trip in (own.month, own.year, own.crowded):
        found = await server.ask(Operation(f'{{ trip(id: "{trip}") {{ itinerary {{ version }} }} }}', token=own.token))
        versions[trip] = found["itinerary"]["version"]
    for name, operation in islice(generated(own, versions, seed=count), count):
        async with _connected(server) as ask, _probing(server, "") as waits:
            began, asking = time.perf_counter(), asyncio.ensure_future(ask(operation))
            await asyncio.wait([asking], timeout=GIVE_UP_SECONDS)
            seconds = time.perf_counter() - began
            asking.cancel()
        trials.append((max(waits), seconds, name, operation))
    worst = [trial for by in (0, 1) for trial in sorted(trials, key=itemgetter(by))[-WORST:]]
    print(f"{count} generated operations: the longest stall was {max(trial[0] for trial in trials) * 1000:.0f} ms")
    return [(name, operation) for _, _, name, operation in worst]


async def _latencies(server: Server, reads: list[Operation], requests: list[Operation]) -> Latencies:
    p99s = []
    async with _probing(server, reads[0].token) as waits, _connected(server) as ask:
        for operations, pause in ((reads, READ_PAUSE), (requests, PLAN_PAUSE)):
            await server.ask(operations[0])  # which fails on an error in the reply
            times = sorted([await _timed(ask, operation, pause) for operation in operations])
            p99s.append(times[round(0.99 * (len(times) - 1))])
    return Latencies(p99s[0], p99s[1], max(waits))


async def _timed(ask: Ask, request: Operation | str, pause: float) -> float:
    began = time.perf_counter()
    if (status := await ask(request)) != 200:
        raise RuntimeError(f"The other caller was answered with {status}.")
    seconds = time.perf_counter() - began
    await asyncio.sleep(pause)
    return seconds


@asynccontextmanager
async def _probing(server: Server, token: str) -> AsyncIterator[list[float]]:
    """With the measured caller's own token, or that caller would stand back for the probe."""
    waits = [0.0]

    async def probe() -> None:
        async with _connected(server, token=token) as ask:
            while not is_over:
                waits.append(await _timed(ask, "/health/live", 0.025))

    is_over, probing = False, asyncio.create_task(probe())
    try:
        yield waits
    finally:
        is_over = True
        await probing


@asynccontextmanager
async def _running(server: Server, load: Load) -> AsyncIterator[Counter[int]]:
    statuses: Counter[int] = Counter()
    requests = cycle(load.requests)

    async def send() -> None:
        async with _connected(server, load.address) as ask:
            while True:
                status = await ask(next(requests))
                statuses[status] += 1

    async def listen(operations: tuple[Operation, ...]) -> None:
        protocol = [Subprotocol("graphql-transport-ws")]
        url, source = f"ws{server.url[4:]}", (load.address, 0)
        async with connect(
            url, subprotocols=protocol, proxy=None, max_size=None, close_timeout=0, local_addr=source
        ) as socket:
            await socket.send(
                json.dumps({"type": "connection_init", "payload": {"Authorization": operations[0].token}})
            )
            for id, operation in enumerate(operations):
                await socket.send(json.dumps({"type": "subscribe", "id": str(id), "payload": operation.body}))
            async for _ in socket:
                statuses[101] += 1

    tasks = [asyncio.create_task(send()) for _ in range(load.connections)]
    tasks += [
        asyncio.create_task(listen(load.subscriptions[n : n + 100])) for n in range(0, len(load.subscriptions), 100)
    ]
    try:
        yield statuses
        if ended := next((task for task in tasks if task.done()), None):
            raise RuntimeError("A part of the load ended early.") from ended.exception()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@asynccontextmanager
async def _connected(server: Server, source: str = "127.0.0.1", token: str = "") -> AsyncIterator[Ask]:
    """A bare HTTP client, since a fuller one would take the processor that the server is measured on."""
    address, encoded = urlsplit(server.url), dict[int, bytes]()
    reader, writer = await asyncio.open_connection(address.hostname, address.port, local_addr=(source, 0))

    async def ask(request: Operation | str) -> int:
        writer.write(encoded.get(id(request)) or encoded.setdefault(id(request), _encoded(request, token)))
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        return int(head.split()[1])

    with closing(writer):
        yield ask


def _encoded(request: Operation | str, token: str) -> bytes:
    token = token if isinstance(request, str) else request.token
    common = "HTTP/1.1\r\nHost: lotrinh\r\nAccept-Encoding: gzip\r\n" + f"Authorization: {token}\r\n" * bool(token)
    if isinstance(request, str):
        return f"GET {request} {common}\r\n".encode()
    body = json.dumps(request.body, separators=(",", ":"), ensure_ascii=False).encode()
    accept = "Accept: application/graphql-response+json\r\nContent-Type: application/json\r\n"
    return f"POST /graphql {common}{accept}Content-Length: {len(body)}\r\n\r\n".encode() + body


async def _until_quiet(server: Server) -> None:
    """A job in a thread runs to its end after its caller has gone."""
    was = -1.0
    while (used := sum(server.cpu_seconds())) - was > 0.1:
        was = used
        await asyncio.sleep(0.5)
