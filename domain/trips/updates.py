"""Events, with the versions that they speak of, as subscribers get them."""

from collections.abc import Iterable, Mapping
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


async def updates_after(
    repos: Repositories, revisions: Mapping[str, int], at_hand: Iterable[Update] = ()
) -> list[Update]:
    """Many events leave the version as it was, so one that an update `at_hand` holds is not read again."""
    events = await repos.events.after(revisions, BATCH)
    versions = {update.event.version_key: (update.itinerary, update.plan) for update in at_hand}
    if keys := {event.version_key for event in events} - versions.keys():
        itineraries, plans = await repos.itineraries.get(keys), await repos.itineraries.plans(keys)
        versions |= {key: (itineraries.get(key), plans.get(key)) for key in keys}
    return [Update(event, *versions[event.version_key]) for event in events]
