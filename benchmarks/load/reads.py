"""Throughput of reads. Target: 70% of bare Strawberry's, and 50% for trips that are not remembered."""

import asyncio
from statistics import median

from benchmarks.load.rig import Rig
from benchmarks.load.servers import lotrinh, peer
from benchmarks.load.wrk import wrk

ROUNDS = 3
SECONDS = 5
CONNECTIONS = 8


async def measure(rig: Rig) -> None:
    sites, trip, _ = (operations[0] for operations in rig.small.reads.values())
    async with lotrinh(rig.small.url) as ours:
        replies = {"sites": await ours.ask(sites), "trip": await ours.ask(trip)}
        async with peer(replies) as bare:
            if [await bare.ask(sites), await bare.ask(trip)] != list(replies.values()):
                raise RuntimeError("The peer's answers are not the same as ours.")
            for name, operations in rig.small.reads.items():
                for server in (ours, bare):  # opens the pool, and fills the caches
                    await asyncio.gather(*(server.ask(operations[0]) for _ in range(CONNECTIONS)))
                rounds = [
                    [(await wrk(server, operations, rig.sized(SECONDS), CONNECTIONS)).rate for server in (ours, bare)]
                    for _ in range(ROUNDS)
                ]
                our, their = map(median, zip(*rounds, strict=True))
                print(f"{name}: {our:.0f} a second, bare {their:.0f}: {our / their:.0%}")
