"""A 3-day plan and the replans of one of its days, on two servers that take turns."""

import os
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.load.servers import lotrinh_in
from benchmarks.replans.changes import later, visits
from benchmarks.replans.client import Client, Json, Trip
from benchmarks.replans.measures import days_of, value
from benchmarks.replans.requests import REQUESTS

PLAN = "3-day plan"


async def speed(a: Path, b: Path, rounds: int) -> None:
    times: dict[str, list[list[float]]] = defaultdict(lambda: [[], []])
    values = [0.0, 0.0]
    async with lotrinh_in(a) as first, lotrinh_in(b) as second:
        clients = [Client(server, await server.new_guest()) for server in (first, second)]
        for request in (request for request in REQUESTS.values() if request["days"] == 3):
            trips = [await client.save("recommendTrip", request=request) for client in clients]
            values = [total + value(days_of(trip)) for total, trip in zip(values, trips, strict=True)]
            calls = [_calls(trip, request) for trip in trips]
            for label in calls[0]:
                runs: list[list[float]] = [[], []]
                for turn in range(rounds):
                    for side in (turn % 2, 1 - turn % 2):
                        runs[side].append(await _milliseconds(clients[side], *calls[side][label]))
                for side in (0, 1):
                    times[label][side].append(min(runs[side]))  # cold caches and other work only ever add time
    medians = {label: [median(each) for each in sides] for label, sides in times.items()}
    print(
        f"Medians of {len(times[PLAN][0])} requests, each the best of {rounds}. Load average {os.getloadavg()[0]:.1f}."
    )
    print(f"{'':22}{'A':>26}{'B':>26}{'B / A':>8}")
    for label, sides in medians.items():
        cells = [f"{ms:.0f} ms, {ms / plan:.2f} of a plan" for ms, plan in zip(sides, medians[PLAN], strict=True)]
        print(f"{label:22}{cells[0]:>26}{cells[1]:>26}{sides[1] / sides[0]:8.2f}")
    print(f"{'value of the plans':22}{values[0]:26.1f}{values[1]:26.1f}{values[1] / values[0]:8.3f}")


def _calls(trip: Trip, request: Json) -> dict[str, tuple[str, str, Json]]:
    day = max(trip.days, key=lambda day: len(visits(day)))
    visit = visits(day)[0]

    def replan(mode: str, **input: Any) -> tuple[str, str, Json]:
        return "proposeReplan", "proposal { id }", {"tripId": trip.id, "mode": mode, **input}

    return {
        PLAN: ("recommendTrip", "trip { id }", {"request": request}),
        "OPTIMIZE with a date": replan("OPTIMIZE", date=day["date"]),
        "RAINY_DAY": replan("RAINY_DAY", date=day["date"]),
        "RUNNING_LATE": replan("RUNNING_LATE", at=later(visit["startsAt"], 90), nextStopKey=visit["key"]),
    }


async def _milliseconds(client: Client, name: str, fields: str, input: Json) -> float:
    """A refusal ends the benchmark, since it is quicker than an answer."""
    started = perf_counter()
    await client.mutate(name, fields, **input)
    return (perf_counter() - started) * 1000
