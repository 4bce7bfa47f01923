"""A saved version never changes, so a process remembers those last read. Access is checked anew each time."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from cachetools import LRUCache
from strawberry.dataloader import DataLoader

from domain.itinerary.plan import Plan
from domain.trips.model import Itinerary, Trip, VersionKey

MOST_DAYS = 300  # of all the remembered plans together
MOST_ITINERARIES = 300

Part = TypeVar("Part", Itinerary, Plan)
# With the trip's last change, since a version's number is given again after an older backup is restored.
Key = tuple[str, int, datetime]


@dataclass(frozen=True)
class RecentVersions:
    itineraries: LRUCache[Key, Itinerary] = field(default_factory=lambda: LRUCache(MOST_ITINERARIES))
    plans: LRUCache[Key, Plan] = field(default_factory=lambda: LRUCache(MOST_DAYS, lambda plan: len(plan.days)))


async def load_cached(
    cache: LRUCache[Key, Part], loader: DataLoader[VersionKey, Part | None], trip: Trip, version: int
) -> Part | None:
    key = trip.id, version, trip.updated_at
    if (part := cache.get(key)) is None and (part := await loader.load((trip.id, version))):
        with suppress(ValueError):  # larger than the whole cache
            cache[key] = part
    return part
