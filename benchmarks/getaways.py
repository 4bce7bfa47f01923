"""How long a list of getaways takes, beside one plan: `python -m benchmarks.getaways`. It also prints the lists."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from statistics import median
from time import perf_counter

from db.database import Database
from domain.getaways.wishes import WishFields
from domain.requests.model import RequestFields
from lotrinh.cli.runner import run
from lotrinh.settings import Settings

ORIGINS = ("Hà Nội", "Hồ Chí Minh", "Đà Nẵng", "München")
SATURDAY = date(2031, 4, 26)
RUNS = 15


async def seconds(work: Callable[[], Awaitable[object]]) -> float:
    started = perf_counter()
    await work()
    return perf_counter() - started


async def measure(settings: Settings, database: Database) -> None:
    from lotrinh.wiring import open_services  # after `run` has told numba where its cache is

    async with open_services(settings, database) as services:
        planner, getaways = services.planner, services.getaways
        await planner.warm()
        request = await planner.understand(RequestFields(destinations=("Ninh Bình",), start_date=SATURDAY, days=2))
        plan = partial(planner.plan, request)
        await plan()
        print("Each time is a multiple of planning two days in Ninh Bình, which is timed in turn with it.")
        for origin in ORIGINS:
            recommend = partial(getaways.recommend, WishFields(origin=origin, start_date=SATURDAY))
            first, listing = await seconds(partial(recommend, refresh=True)), await recommend()
            preview = partial(getaways.preview, listing.entry(0), refresh=True)
            works = (plan, partial(recommend, refresh=True), recommend, preview)
            turns = [[await seconds(work) for work in works] for _ in range(RUNS)]
            unit, anew, cached, planned = map(median, zip(*turns, strict=True))
            print(
                f"{origin}: first list {first / unit:.2f}, a list {anew / unit:.2f}, cached {cached / unit:.2f}, "
                f"the best one's plan {planned / unit:.2f} (1 is {unit * 1000:.0f} ms)"
            )
            for found in (getaway.candidate for getaway in listing.getaways):
                print(f"  {found.place.name.vi}: {found.way.minutes} min by {found.way.mode}")


if __name__ == "__main__":
    run(measure)
