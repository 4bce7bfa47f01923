"""Runs the corpus against one server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from benchmarks.load.servers import lotrinh_in
from benchmarks.replans.changes import KINDS
from benchmarks.replans.client import Client, InternalError, Refused, Trip
from benchmarks.replans.measures import Case, days_of
from benchmarks.replans.requests import FIRST_DATE, GETAWAY_ORIGINS, REQUESTS


async def record(checkout: Path, only: tuple[str, ...]) -> list[Case]:
    """The cases whose kind starts with one of `only`."""
    cases: list[Case] = []
    async with lotrinh_in(checkout) as server:
        client, planned = Client(server, await server.new_guest()), {}
        for name, request in REQUESTS.items():
            with _case(cases, "plan", name) as case:
                planned[name] = await client.save("recommendTrip", request=request)
                _finish(case, planned[name])
        for kind, (prepare, names) in KINDS.items():
            for name in names if kind.startswith(only) else []:
                with _case(cases, kind, name) as case:
                    if name not in planned:
                        raise Refused("There is no plan to change")
                    copy = await client.save("copyTrip", tripId=planned[name].id)
                    change = await prepare(copy, Random(f"{kind} {name}"))
                    case.before, case.day = days_of(change.before), change.day["number"] - 1 if change.day else None
                    _finish(case, await change.make)
        for origin in GETAWAY_ORIGINS if "getaway".startswith(only) else []:
            for rank in range(2):
                with _case(cases, "getaway", f"{origin} {rank + 1}") as case:
                    wish = {"origin": origin, "startDate": str(FIRST_DATE), "days": 2 + rank, "language": "EN"}
                    listed = await client.mutate("recommendGetaways", "getaways { id }", **wish)
                    _finish(case, await client.save("planGetaway", getawayId=listed["getaways"][rank]["id"]))
    return cases


@contextmanager
def _case(cases: list[Case], kind: str, name: str) -> Iterator[Case]:
    cases.append(case := Case(kind=kind, name=name))
    try:
        yield case
    except Refused as refusal:
        case.outcome, case.message = "refused", str(refusal)
    except InternalError as error:
        case.outcome, case.message = "error", str(error)


def _finish(case: Case, trip: Trip) -> None:
    case.after, case.notices = days_of(trip), [notice["code"] for notice in trip.itinerary["notices"]]
