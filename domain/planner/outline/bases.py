"""The towns where a trip could sleep, each with what it has to offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, Town
from domain.catalog.site import BestTime, Site
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.limits import PACE, halves
from domain.itinerary.scoring import worth
from domain.itinerary.sights import Sights, start_windows
from domain.planner.prizes import WEIGHTS
from domain.requests.model import TripRequest
from domain.travel.roads import Mobility, Waypoint, minutes_from

MUST_WORTH = 200.0
LODGING_KM = 60  # the farthest that a lodging may lie from its town
MOST_OPTIONAL = 10


@dataclass(frozen=True, eq=False)
class BaseCandidate:
    town: Town
    waypoint: Waypoint  # the lodging, or the middle of the hotel quarter
    ring: tuple[Town, ...]  # the towns whose sites it offers: its own, and the rest of its circuit
    sites: tuple[Site, ...]  # the best use of time first
    minutes: tuple[float, ...]  # how much of the days' budget those sites take, cumulatively
    worths: tuple[float, ...]  # and what they are worth
    has_lodging: bool
    # The worth of each site that needs the right day or an early start, and those days.
    occasions: tuple[tuple[float, tuple[int, ...]], ...]

    def offers(self, minutes: float) -> float:
        """The worth of the best that can be seen in so many minutes."""
        return float(np.interp(minutes, (0, *self.minutes), (0, *self.worths)))

    def holds(self, destination: Destination) -> bool:
        return any(town in destination.towns for town in self.ring)


def bases_for(request: TripRequest, atlas: Atlas, sights: Sights, *, roomy: bool) -> list[BaseCandidate]:
    """Each destination's own base and each must-visit's town, and the most rewarding of the other towns."""
    destinations = [atlas.destinations[id] for id in request.destination_ids]
    lodgings = lodgings_of(request, atlas)
    must_towns = [atlas.towns[sights.allowed[id].town_id] for id in sights.must]
    needed = [*(destination.base for destination in destinations), *lodgings, *must_towns]
    bases: dict[Town, BaseCandidate] = {}
    for town in (*needed, *(town for destination in destinations for town in destination.towns)):
        ring = ring_of(town, request, atlas)
        if ring[0] not in bases:
            bases[ring[0]] = _base(ring, lodgings.get(ring[0]), request, sights, roomy)
    optional = [base for base in bases.values() if base.sites and not set(base.ring) & set(needed)]
    optional.sort(key=lambda base: -base.offers(2 * PACE[request.pace].minutes))
    kept = optional[: min(MOST_OPTIONAL, request.days + 1)]
    return [base for base in bases.values() if base in kept or set(base.ring) & set(needed)]


def ring_of(town: Town, request: TripRequest, atlas: Atlas) -> tuple[Town, ...]:
    """The circuit that a town lies on, if the travellers can ride it and have no lodging along it; else just itself."""
    for id in request.destination_ids if Mobility.of(request).is_motorised else ():
        ring = tuple(atlas.towns[each] for each in atlas.destinations[id].circuit)
        if town in ring and not lodgings_of(request, atlas).keys() & set(ring[1:]):
            return ring
    return (town,)


def _base(
    ring: Sequence[Town], lodging: Coordinates | None, request: TripRequest, sights: Sights, roomy: bool
) -> BaseCandidate:
    towns = {town.id: town for town in ring}
    sites = [site for site in sights.allowed.values() if site.town_id in towns]
    waypoint, limit = Waypoint.in_town(ring[0], lodging), PACE[request.pace]
    homes = {town.id: Waypoint.in_town(town) for town in ring} | {ring[0].id: waypoint}
    waypoints = [Waypoint.of_site(site, towns[site.town_id]) for site in sites]
    from_home = dict(zip(homes, minutes_from(list(homes.values()), waypoints, Mobility.of(request)), strict=True))
    rated, occasions = [], []
    for position, site in enumerate(sites):
        travel = from_home[site.town_id][position] + 10 + 30 * (len(ring) > 1)
        minutes = max(site.visit_minutes + travel, limit.minutes * halves(site.visit_minutes) / (2 * limit.visits))
        value = MUST_WORTH if site.id in sights.must else worth(site, request) - WEIGHTS.travel * travel
        if roomy and site.id in sights.must:
            minutes *= 2
        if value > 0:
            rated.append((site, min(minutes, limit.minutes), value))
        if site.id in sights.must or (site.prominence >= 4 and value > 0):
            days = tuple(k for k, day in enumerate(request.dates) if start_windows(site, day, towns[site.town_id]))
            if site.best_time is BestTime.DAWN or len(days) < request.days / (1 if site.id in sights.must else 2):
                days = tuple(day for day in days if day or not (request.origin_id or request.arrival_time))
                occasions.append((value, days))
    rated.sort(key=lambda entry: -entry[2] / entry[1])
    return BaseCandidate(
        town=ring[0],
        waypoint=waypoint,
        ring=tuple(ring),
        sites=tuple(entry[0] for entry in rated),
        minutes=tuple(accumulate(entry[1] for entry in rated)),
        worths=tuple(accumulate(entry[2] for entry in rated)),
        has_lodging=lodging is not None,
        occasions=tuple(occasions),
    )


def lodgings_of(request: TripRequest, atlas: Atlas) -> dict[Town, Coordinates]:
    given: list[tuple[str, Coordinates | None, tuple[str | int, ...]]] = [
        (stay.destination, stay.location, ("stays", position, "location"))
        for position, stay in enumerate(request.stays)
    ]
    lodgings = {}
    for destination_id, location, field in [(request.destination_ids[0], request.start, ("start",)), *given]:
        if location:
            destination = atlas.destinations[destination_id]
            km, town = min(((t.location.km_to(location), t) for t in destination.towns), key=lambda pair: pair[0])
            if km > LODGING_KM:
                message = f"That lodging is {km:,.0f} km from {town.name.vi}; it can be {LODGING_KM} km away at most."
                raise Refusal(ErrorCode.INVALID, message, *field)
            lodgings[town] = location
    return lodgings
