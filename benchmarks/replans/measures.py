"""What a recording holds, and how its plans are measured. The formulas are the benchmark's own."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from difflib import SequenceMatcher
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from benchmarks.replans.client import Json, Trip

PROMINENCE_WEIGHTS = {1: 1.0, 2: 1.7, 3: 2.8, 4: 5.5, 5: 13.0}


class Stop(BaseModel):
    """Without its key, which differs from run to run."""

    type: str
    identity: str
    name: str
    starts: str
    minutes: int
    value: float = 0
    is_outdoors: bool = False


Days = list[list[Stop]]


class Case(BaseModel):
    kind: str
    name: str
    outcome: Literal["done", "refused", "error"] = "done"
    message: str = ""
    day: int | None = None  # the index of the day that the change is about
    before: Days = []
    after: Days = []
    notices: list[str] = []


RECORDING = TypeAdapter(list[Case])


def days_of(trip: Trip) -> Days:
    return [[_stop(stop, day["number"]) for stop in day["stops"]] for day in trip.days]


def _stop(stop: Json, day: int) -> Stop:
    starts = datetime.fromisoformat(stop["startsAt"])
    minutes = (datetime.fromisoformat(stop["endsAt"]) - starts) // timedelta(minutes=1)
    name = stop["name"]
    made = Stop(type=stop["__typename"], identity=name, name=name, starts=f"{starts:%H:%M}", minutes=minutes)
    if site := stop.get("site"):
        hours = min(max(minutes / 60, 0.75), 8)  # the night of a cruise earns nothing
        made.value = round(stop["score"]["total"] * PROMINENCE_WEIGHTS[site["prominence"]] * hours**0.6, 4)
        made.identity, made.is_outdoors = site["id"], site["indoorScore"] < 0.5
    elif made.type == "Meal":
        made.identity = stop["restaurant"]["id"] if stop["restaurant"] else f"{stop['kind']} of day {day}"
    return made


def value(days: Days) -> float:
    return sum(stop.value for day in days for stop in day)


def outdoor_minutes(day: list[Stop]) -> int:
    return sum(stop.minutes for stop in day if stop.is_outdoors)


@dataclass(frozen=True)
class Churn:
    """The identities of visits and meals."""

    changed: set[str]  # added, removed, or moved to another day or place in the order
    retimed: set[str]  # only their time or length differs


def churn(before: Days, after: Days) -> Churn:
    old, new = ([[stop for stop in day if stop.type in ("Visit", "Meal")] for day in days] for days in (before, after))
    in_place = []
    for was, now in zip(old, new, strict=False):
        matcher = SequenceMatcher(None, [stop.identity for stop in was], [stop.identity for stop in now])
        in_place += [(was[a + i], now[b + i]) for a, b, size in matcher.get_matching_blocks() for i in range(size)]
    return Churn(
        changed={stop.identity for day in old + new for stop in day} - {was.identity for was, _ in in_place},
        retimed={was.identity for was, now in in_place if (was.starts, was.minutes) != (now.starts, now.minutes)},
    )
