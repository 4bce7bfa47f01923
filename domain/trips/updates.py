"""Events, with the versions that they speak of, as subscribers get them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from domain.itinerary.plan import Plan
from domain.trips.model import Event, Itinerary
from domain.trips.ports import Repositories

BATCH = 10  # the most that is read for one trip at once, and so the most that a subscriber holds in memory
LARGEST_SHARED = 1_000_000  # bytes of a plan, about 75 days


@dataclass(frozen=True, slots=True)
class Update:
    """What it does not hold, each subscriber reads if its query asks, at its own cost."""

    event: Event
    itinerary: Itinerary | None = None
    plan: Plan | None = None


async def updates_after(repos: Repositories, revisions: Mapping[str, int], at_hand: Iterable[Update]) -> list[Update]:
    """Many events leave the version as it was, so one that an update `at_hand` holds is not read again."""
    events = await repos.events.after(revisions, BATCH)
    versions = {update.event.version_key: (update.itinerary, update.plan) for update in at_hand}
    if keys := {event.version_key for event in events} - versions.keys():
        itineraries = await repos.itineraries.get(keys)
        shared = [key for key, itinerary in itineraries.items() if itinerary.size <= LARGEST_SHARED]
        plans = await repos.itineraries.plans(shared) if shared else {}
        versions |= {key: (itineraries.get(key), plans.get(key)) for key in keys}
    return [Update(event, *versions[event.version_key]) for event in events]
