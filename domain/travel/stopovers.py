"""The towns that a trip needs besides its destinations: where it enters and leaves, and where it breaks a journey."""

from collections.abc import Mapping
from itertools import combinations

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.catalog.site import Site
from domain.catalog.transport import LegMode, hubs_by_id
from domain.requests.model import Terminal, TripRequest
from domain.travel.network import LONG_HAUL_KM, Hours, TravelPreference, by_day, by_night
from domain.travel.roads import Waypoint

WORTH_BREAKING = 8 * 60  # minutes
NEVER_THAT_LONG_KM = 150
WORTH_A_NIGHT = 3  # the least standing of a town to stop in
WHOLE_DAY = Hours(5 * 60, 8 * 60, 22 * 60)


def town_at(terminal: Terminal | None, atlas: Atlas) -> Town | None:
    """The town that was named, or that the named airport, station or port serves."""
    if not (terminal and terminal.place):
        return None
    if hub := hubs_by_id().get(terminal.place):
        return atlas.towns.get(hub.town_id or "") or atlas.nearest_town(hub.location)
    return atlas.destinations[terminal.place].base if terminal.place in atlas.destinations else None


def stopovers_for(request: TripRequest, atlas: Atlas, sites: Mapping[str, Site]) -> list[Town]:
    musts = (atlas.towns[sites[id].town_id] for id in request.must_visit_site_ids if id in sites)
    ends = [town for terminal in (request.arrival, request.departure) if (town := town_at(terminal, atlas))]
    places = (
        atlas.destinations[id].base for id in (*request.destination_ids, request.origin_id) if id in atlas.destinations
    )
    needed, preference = list(dict.fromkeys([*places, *musts, *ends])), TravelPreference.of(request)
    on_loops = {id for each in atlas.destinations.values() for id in each.circuit[1:]}

    def minutes(one: Town, other: Town) -> float:
        waypoints = Waypoint.in_town(one), Waypoint.in_town(other)
        way = by_day(*waypoints, preference, WHOLE_DAY) or by_night(*waypoints, (one.id, other.id), preference)
        return preference.burden(way) - preference.fare_minutes * (way.mode is LegMode.FLIGHT) if way else float("inf")

    def between(one: Town, other: Town, most: int) -> list[Town]:
        is_far = NEVER_THAT_LONG_KM < one.location.km_to(other.location) < LONG_HAUL_KM
        if not (most and is_far and minutes(one, other) > WORTH_BREAKING):
            return []
        towns = [
            town for town in atlas.towns.values() if (town.standing or 0) >= WORTH_A_NIGHT and town.id not in on_loops
        ]
        middle = min(towns, key=lambda town: (cost(one, town, other), _farthest(town, one, other)), default=None)
        return [middle, *between(one, middle, most - 1), *between(middle, other, most - 1)] if middle else []

    def cost(one: Town, middle: Town, other: Town) -> float:
        legs = minutes(one, middle), minutes(middle, other)
        return max(legs) + sum(legs) / 2 - 30 * (middle.standing or 0)

    depth = 1 if preference.allows(LegMode.FLIGHT) else 2
    return list(dict.fromkeys([*ends, *(town for pair in combinations(needed, 2) for town in between(*pair, depth))]))


def _farthest(town: Town, *others: Town) -> float:
    return max(town.location.km_to(other.location) for other in others)
