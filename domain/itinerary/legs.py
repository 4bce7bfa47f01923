"""Legs between any two positions: those that the plan already has, else routed ones, else estimates."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from domain.catalog.atlas import Atlas
from domain.catalog.site import Site
from domain.geo import Coordinates
from domain.itinerary.plan import Day
from domain.itinerary.stops import BookedStop, Stop, Transfer
from domain.travel.legs import Leg, LegMode, LegSource
from domain.travel.ports import Router
from domain.travel.roads import Mobility, Roads, Waypoint

Pair = tuple[Coordinates, Coordinates]

NEIGHBOURHOOD_KM = 60  # within which a known place tells the terrain
SAME_SHORE_KM = 3
MOST_SURVEYED = 200  # positions in one table
FLYING_KM, FLIGHT_KMH, AT_AIRPORTS_MINUTES = 300, 800, 120


class Legs:
    def __init__(self, days: Sequence[Day], mobility: Mobility, atlas: Atlas, sites: Sequence[Site]) -> None:
        self.mobility = mobility
        self._saved = {pair: leg for day in days for pair, leg in legs_of(day)}
        self._known = [Waypoint.in_town(town) for town in atlas.towns.values()]
        self._known += [Waypoint.of_site(site, atlas.towns[site.town_id]) for site in sites]
        self._spots = {waypoint.location: waypoint for waypoint in reversed(self._known)}
        self._found: dict[Pair, Leg] = {}
        self._surveyed: Roads | None = None

    def leg(self, start: Coordinates | None, end: Coordinates | None, *, may_fly: bool = False) -> Leg | None:
        if start is None or end is None:
            return None
        if (start, end) in self._saved:
            return self._saved[start, end]
        if (start, end) not in self._found:
            one, other, roads = self._spot(start), self._spot(end), self._surveyed
            if not (roads and one in roads.index and other in roads.index):
                roads = Roads([one, other], self.mobility)
            self._found[start, end] = roads.leg(one, other)
        return _flight(start, end) if may_fly and start.km_to(end) > FLYING_KM else self._found[start, end]

    def minutes(self, start: Coordinates | None, end: Coordinates | None) -> int:
        leg = self.leg(start, end)
        return leg.minutes if leg else 0

    async def survey(self, router: Router) -> bool:
        """Swaps the estimates made so far for real roads. False if the router did not answer."""
        ends = dict.fromkeys(end for pair in self._found if pair[0].km_to(pair[1]) <= FLYING_KM for end in pair)
        waypoints = [self._spot(end) for end in ends][:MOST_SURVEYED]
        if len(waypoints) < 2:
            return True
        if table := await router.table([waypoint.roadside for waypoint in waypoints]):
            self._surveyed, self._found = Roads(waypoints, self.mobility, table), {}
        return table is not None

    async def drawn(self, day: Day, router: Router) -> Day:
        """The day with its newly routed legs drawn along their roads."""
        new = [(pair, leg) for pair, leg in legs_of(day) if leg and pair not in self._saved]
        new = [(pair, leg) for pair, leg in new if leg.source is LegSource.ROUTED]
        answers = await asyncio.gather(*(router.paths(pair) for pair, _ in new))
        drawn = {leg: replace(leg, path=paths[0]) for (_, leg), paths in zip(new, answers, strict=True) if paths}
        stops = tuple(replace(stop, leg=drawn[stop.leg]) if stop.leg in drawn else stop for stop in day.stops)
        return replace(day, stops=stops, return_leg=day.return_leg and drawn.get(day.return_leg, day.return_leg))

    def _spot(self, location: Coordinates) -> Waypoint:
        """A position is reached like the nearest place that we know."""
        if location not in self._spots:
            near = min(self._known, key=lambda waypoint: waypoint.location.km_to(location))
            km = near.location.km_to(location)
            offshore = near.pier and km < min(SAME_SHORE_KM, near.pier.location.km_to(location))
            like_it = replace(near, location=location, pier=near.pier if offshore else None)
            self._spots[location] = like_it if km <= NEIGHBOURHOOD_KM else Waypoint(location)
        return self._spots[location]


def entrance(stop: Stop) -> Coordinates | None:
    """Where a stop begins. Its `location` is where it ends."""
    if isinstance(stop, Transfer):
        return Coordinates(stop.path[0][1], stop.path[0][0]) if stop.path else None
    return stop.entrance if isinstance(stop, BookedStop) else stop.location


def legs_of(day: Day) -> Iterator[tuple[Pair, Leg | None]]:
    """Each leg between two known positions. Beside a transfer there may be none, as it runs door to door."""
    points = [(None, day.start, None), *((entrance(s), s.location, s.leg) for s in day.stops)]
    for (_, start, _), (end, _, leg) in pairwise([*points, (day.end, None, day.return_leg)]):
        if start and end and (leg or start.km_to(end) < 1):
            yield (start, end), leg


def _flight(start: Coordinates, end: Coordinates) -> Leg:
    km = start.km_to(end)
    minutes = AT_AIRPORTS_MINUTES + round(km / FLIGHT_KMH * 60)
    return Leg(LegMode.FLIGHT, minutes, round(km * 1000), path=((start.lng, start.lat), (end.lng, end.lat)))
