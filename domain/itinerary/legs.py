"""Legs between any two positions: those that the plan already has, else routed ones, else estimates."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from domain.catalog.atlas import Atlas
from domain.catalog.site import Site
from domain.geo import Coordinates
from domain.itinerary.plan import Day, tickets_in
from domain.itinerary.stops import Reservation
from domain.travel.legs import Leg, LegSource
from domain.travel.network import by_air, by_day
from domain.travel.ports import Router
from domain.travel.rides import Matrix
from domain.travel.roads import Mobility, Roads, Waypoint, directions

Pair = tuple[Coordinates, Coordinates]
NEIGHBOURHOOD_KM = 60  # within which a known place tells the terrain
SAME_SHORE_KM = 3
MOST_SURVEYED = 200  # positions in one table
FLYING_KM = 300


class Legs:
    """It remembers each leg that it estimates, so that `survey` can ask a router for just those."""

    def __init__(
        self,
        days: Sequence[Day],
        reservations: Sequence[Reservation],
        mobility: Mobility,
        atlas: Atlas,
        sites: Collection[Site],
    ) -> None:
        self.mobility, self._atlas, self._sites = mobility, atlas, sites
        self._known = {pair: leg for day in days for pair, leg in _legs_of(day)}
        self.router_failed = False
        journeys = (booked for booked in (*reservations, *tickets_in(days)) if booked.kind.is_journey)
        self._terminals = {place.location for booked in journeys for place in (booked.start, booked.end) if place}
        self._estimated: dict[Pair, Leg] = {}
        self._surveyed: Roads | None = None

    def leg(self, start: Coordinates | None, end: Coordinates | None, *, may_fly: bool = False) -> Leg | None:
        if start is None or end is None:
            return None
        if (start, end) in self._known:
            return self._known[start, end]
        one, other = self.waypoint(start), self.waypoint(end)
        is_far = start.km_to(end) > FLYING_KM
        is_beyond_roads = may_fly and (is_far or one.island != other.island)
        if is_beyond_roads and (way := by_air(one, other) if is_far else by_day(one, other)):
            return Leg(way.mode, way.minutes, way.meters, path=((start.lng, start.lat), (end.lng, end.lat)))
        if (start, end) not in self._estimated:
            roads = self._surveyed
            if not (roads and one in roads.index and other in roads.index):
                roads = Roads([one, other], self.mobility)
            self._estimated[start, end] = roads.leg(one, other)
        return self._estimated[start, end]

    def minutes(self, start: Coordinates | None, end: Coordinates | None, *, may_fly: bool = False) -> int:
        leg = None if start == end else self.leg(start, end, may_fly=may_fly)
        return leg.minutes if leg else 0

    def waypoint(self, location: Coordinates) -> Waypoint:
        """A position is reached like the nearest place that we know."""
        if location not in self._waypoints:
            near = self._places[int(np.argmax(directions([location]).T @ self._directions))]
            km = near.location.km_to(location)
            offshore = near.pier and km < min(SAME_SHORE_KM, near.pier.location.km_to(location))
            like_it = replace(near, location=location, pier=near.pier if offshore else None)
            self._waypoints[location] = like_it if km <= NEIGHBOURHOOD_KM else Waypoint(location)
        waypoint = self._waypoints[location]
        return replace(waypoint, is_terminal=True, pier=None) if location in self._terminals else waypoint

    async def survey(self, router: Router) -> None:
        """Swaps the estimates made so far for real roads."""
        ends = dict.fromkeys(end for pair in self._estimated if pair[0].km_to(pair[1]) <= FLYING_KM for end in pair)
        if len(waypoints := [self.waypoint(end) for end in ends][:MOST_SURVEYED]) < 2:
            return
        if table := await router.table([waypoint.roadside for waypoint in waypoints]):
            self._surveyed, self._estimated = Roads(waypoints, self.mobility, table), {}
        self.router_failed = table is None

    async def draw(self, day: Day, router: Router) -> Day:
        """The day with its newly routed legs drawn along their roads."""
        new = [(pair, leg) for pair, leg in _legs_of(day) if leg and leg == self._estimated.get(pair)]
        new = [(pair, leg) for pair, leg in new if leg.source is LegSource.ROUTED]
        answers = await asyncio.gather(*(router.paths(pair) for pair, _ in new))
        drawn = {leg: replace(leg, path=paths[0]) for (_, leg), paths in zip(new, answers, strict=True) if paths}
        stops = tuple(replace(stop, leg=drawn[stop.leg]) if stop.leg in drawn else stop for stop in day.stops)
        return replace(day, stops=stops, return_leg=day.return_leg and drawn.get(day.return_leg, day.return_leg))

    @cached_property
    def _places(self) -> list[Waypoint]:
        towns = self._atlas.towns
        return [*map(Waypoint.in_town, towns.values()), *(Waypoint.of_site(s, towns[s.town_id]) for s in self._sites)]

    @cached_property
    def _directions(self) -> Matrix:
        return directions([place.location for place in self._places])

    @cached_property
    def _waypoints(self) -> dict[Coordinates, Waypoint]:
        return {place.location: place for place in reversed(self._places)}


def _legs_of(day: Day) -> Iterator[tuple[Pair, Leg | None]]:
    """Each leg between two known positions. Beside a transfer there may be none, as it runs door to door."""
    points = [(None, day.start, None), *((stop.entrance, stop.location, stop.leg) for stop in day.stops)]
    for (_, start, _), (end, _, leg) in pairwise([*points, (day.end, None, day.return_leg)]):
        # After a delay, a leg starts from wherever the traveller was, and says nothing of the pair.
        origin = Coordinates(*reversed(leg.path[0])) if leg and leg.path else end
        if start and end and origin and start.km_to(origin) < 1:
            yield (start, end), leg
