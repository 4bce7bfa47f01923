"""Events, with the versions that they speak of, as subscribers get them."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.itinerary.plan import Plan
from domain.trips.model import Event, Itinerary
from domain.trips.ports import Repositories

BATCH = 10  # the most that is read for one trip at once, and so the most that a subscriber holds in memory


@dataclass(frozen=True, slots=True)
class Update:
    event: Event
    itinerary: Itinerary | None  # None, like the plan, once the trip is deleted
    plan: Plan | None


async def updates_after(repos: Repositories, revisions: Mapping[str, int]) -> list[Update]:
    events = await repos.events.after(revisions, BATCH)
    if not events:
        return []
    keys = [(event.trip_id, event.version) for event in events]
    itineraries, plans = await repos.itineraries.get(set(keys)), await repos.itineraries.plans(set(keys))
    return [Update(event, itineraries.get(key), plans.get(key)) for event, key in zip(events, keys, strict=True)]
