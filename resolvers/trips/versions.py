"""A saved version never changes, so a process remembers those last read. Access is checked anew each time."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from strawberry.dataloader import DataLoader

from domain.itinerary.plan import Plan
from domain.recent import Recent
from domain.trips.model import Itinerary, Trip, VersionKey

MOST_DAYS = 300  # of all the remembered plans together
MOST_ITINERARIES = 300

Part = TypeVar("Part", Itinerary, Plan)
# With the trip's last change, since a version's number is given again after an older backup is restored.
Key = tuple[str, int, datetime]


@dataclass(frozen=True)
class RecentVersions:
    itineraries: Recent[Key, Itinerary] = field(default_factory=lambda: Recent(MOST_ITINERARIES))
    plans: Recent[Key, Plan] = field(default_factory=lambda: Recent(MOST_DAYS, lambda plan: len(plan.days)))


async def recalled(
    recent: Recent[Key, Part], loader: DataLoader[VersionKey, Part | None], trip: Trip, version: int
) -> Part | None:
    key = trip.id, version, trip.updated_at
    if part := recent.get(key) or await loader.load((trip.id, version)):
        recent.keep(key, part)
    return part
