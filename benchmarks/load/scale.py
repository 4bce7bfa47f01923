"""100,000 sites and 100,000 trips. Target: search, planning and reading a trip within twice the small case's time."""

from collections.abc import Sequence
from time import perf_counter

from adapters.catalog_files import read_bundled
from benchmarks.load.operations import SITES, TOWNS, Operation, plans
from benchmarks.load.rig import Rig, seed
from benchmarks.load.servers import Server, lotrinh
from benchmarks.load.wrk import wrk
from domain.text.normalize import fold

ROWS = 100_000
SECONDS = 8
PLANS = 60
REGIONS = ("miền Bắc", "miền Trung", "miền Nam")
KINDS = ("chùa", "bảo tàng", "chợ", "thác", "đền", "bãi biển")  # each begins a great many names


async def measure(rig: Rig) -> None:
    large = await seed(rig.postgres_url, "large", sites=rig.sized(ROWS), trips=rig.sized(ROWS))
    names = [fold(site.name.vi) for site in read_bundled().sites[::9]]
    async with lotrinh(rig.small.url) as few, lotrinh(large.url) as many:
        for name, (of_few, of_many) in {
            "search by a name": [_searches(names)] * 2,
            "reading a trip": [rig.small.trips, large.trips],
        }.items():
            await few.ask(of_few[0]), await many.ask(of_many[0])
            runs = [await wrk(few, of_few, rig.sized(SECONDS)), await wrk(many, of_many, rig.sized(SECONDS))]
            _report(name, *(1000 / run.rate for run in runs))
        for name in ("search by a kind, the first time", "and again"):
            _report(name, await _mean_ms(few, _searches(KINDS)), await _mean_ms(many, _searches(KINDS)))
        owners = await few.new_guest(), await many.new_guest()
        for name, days, count, places in (("a 3-day plan", 3, PLANS, TOWNS), ("10 days in a region", 10, 6, REGIONS)):
            to_few, to_many = (plans(rig.sized(count), days, owner, places) for owner in owners)
            _report(name, await _mean_ms(few, to_few), await _mean_ms(many, to_many))
            print(f"memory by then: {few.megabytes():.0f} MB small, {many.megabytes():.0f} MB large")


def _searches(texts: Sequence[str]) -> list[Operation]:
    return [Operation(SITES, {"filter": {"search": text}}) for text in texts]


async def _mean_ms(server: Server, requests: Sequence[Operation]) -> float:
    began = perf_counter()
    for request in requests:
        await server.ask(request)
    return 1000 * (perf_counter() - began) / len(requests)


def _report(name: str, small_ms: float, large_ms: float) -> None:
    print(f"{name}: a mean of {small_ms:.1f} ms small, {large_ms:.1f} ms large: {large_ms / small_ms:.2f} times")
