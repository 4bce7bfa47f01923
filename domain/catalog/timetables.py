"""When trains and night coaches run. The trains' files are shaped like GTFS, so an import can take their place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import data
from domain.catalog.transport import Hub, hubs

DAY = 24 * 60


@dataclass(frozen=True, slots=True, kw_only=True)
class Departure:
    """One daily ride between two stops."""

    name: str | None = None  # such as SE4
    leaves: int  # minutes after local midnight
    minutes: int
    has_berths: bool
    is_estimated: bool
    source: str | None = None
    as_of: str | None = None  # a year and month

    @property
    def arrives(self) -> int:
        """Counted from the midnight before it leaves."""
        return self.leaves + self.minutes


def trains_between(first: Hub, last: Hub) -> Sequence[Departure]:
    return _trains().get((first, last), ())


def night_coach_between(town_id: str, other_id: str) -> Departure | None:
    return _night_coaches().get((town_id, other_id))


@cache
def _trains() -> dict[tuple[Hub, Hub], list[Departure]]:
    stations, found = {hub.name.en: hub for hub in hubs()}, defaultdict(list)
    files = sorted((data.FOLDER / "timetables").glob("*.toml"))
    for run in (run for file in files for run in data.table(f"timetables/{file.stem}")["runs"]):
        for one, other in combinations(run["calls"], 2):
            departure = Departure(
                name=run["name"],
                leaves=_minutes(one["departs"]) % DAY,
                minutes=_minutes(other["arrives"]) - _minutes(one["departs"]),
                has_berths=run["has_berths"],
                is_estimated=one.get("estimated", False) or other.get("estimated", False),
                source=run.get("source"),
                as_of=run["as_of"],
            )
            found[stations[one["stop"]], stations[other["stop"]]].append(departure)
    return dict(found)


@cache
def _night_coaches() -> dict[tuple[str, str], Departure]:
    return {
        (f"town_{route[start]}", f"town_{route[end]}"): Departure(
            leaves=_minutes(route[time]), minutes=route["minutes"], has_berths=True, is_estimated=True
        )
        for route in data.table("transport")["sleeper_buses"]
        for start, end, time in (("one", "other", "leaves"), ("other", "one", "returns"))
    }


def _minutes(time: str) -> int:
    """As in GTFS, the hours may run past 24."""
    hours, minutes = time.split(":")
    return int(hours) * 60 + int(minutes)
