"""How long it takes to get from one waypoint to another, on real roads when a router gave them, else by estimate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from domain.catalog.destination import Terrain, Town
from domain.catalog.site import Pier, Site
from domain.catalog.transport import LegMode
from domain.geo import EARTH_RADIUS_KM, Coordinates, Place
from domain.requests.model import A_TOUR_DAYS, GENTLE, BudgetLevel, Constraint, TravelMode, TripRequest
from domain.travel.legs import Leg, LegSource
from domain.travel.ports import RoadTable
from domain.travel.rides import HIGHWAY_KMH, Matrix, rides

NO_WAY = 9995  # minutes
CITY_KM = 12  # from the middle of a metropolis, where its traffic ends

PARKING_MINUTES = {LegMode.CAR: 5, LegMode.MOTORBIKE: 3}
TRAFFIC = 1.15  # the least by which real traffic is slower than a router's free flow
WALK_DETOUR, WALK_KMH = 1.3, 4.5
BICYCLE_KMH, BICYCLE_UPHILL_KMH = 13, 9
BICYCLE_SHORTCUTS = 0.88  # of a car's way
BOAT_KMH, BOARDING_MINUTES = 20, 10
WAYPOINTS_AT_A_TIME = 80
_MODES = list(LegMode)


@dataclass(frozen=True, slots=True)
class Waypoint:
    """A position, with what decides how it is reached."""

    location: Coordinates
    terrain: Terrain = Terrain.PLAIN
    island: str | None = None
    pier: Pier | None = None  # it lies across the water from here
    is_terminal: bool = False  # of a booked journey: with luggage, even those who walk or cycle take a car

    def __hash__(self) -> int:
        return hash((self.location.lat, self.location.lng))  # a plan looks waypoints up thousands of times

    @classmethod
    def in_town(cls, town: Town, location: Coordinates | None = None, pier: Pier | None = None) -> "Waypoint":
        location = location or town.location
        out_of_town = town.terrain is Terrain.METROPOLIS and location.km_to(town.location) > CITY_KM
        return cls(location, Terrain.PLAIN if out_of_town else town.terrain, town.island, pier)

    @classmethod
    @lru_cache(maxsize=20_000)
    def of_site(cls, site: Site, town: Town) -> "Waypoint":
        if site.pier and site.pier.minutes == 0:
            return cls.in_town(town, site.pier.location)
        return cls.in_town(town, site.location, site.pier)

    @property
    def roadside(self) -> Coordinates:
        return self.pier.location if self.pier else self.location


@dataclass(frozen=True, slots=True)
class Mobility:
    """What a party rides, if anything, and how far it walks rather than ride."""

    vehicle: LegMode | None = LegMode.CAR
    walks_km: float = 0.0
    rides_in_the_mountains: bool = False  # by motorbike, as backpackers do, whatever the vehicle elsewhere

    @classmethod
    def of(cls, request: TripRequest) -> "Mobility":
        is_fit = {*GENTLE, Constraint.AVOID_LONG_WALKING}.isdisjoint(request.constraints)
        is_backpacking = is_fit and request.budget_level is BudgetLevel.LOW and request.days >= A_TOUR_DAYS
        return {
            TravelMode.MIXED: cls(LegMode.CAR, 1.0 if is_fit else 0.5, is_backpacking),
            TravelMode.WALKING: cls(None),
            TravelMode.BICYCLE: cls(LegMode.BICYCLE, 0.25),
            TravelMode.MOTORBIKE: cls(LegMode.MOTORBIKE, 0.25),
            TravelMode.CAR: cls(LegMode.CAR, 0.25),
        }[request.travel_mode]

    @property
    def is_motorised(self) -> bool:
        return self.vehicle in HIGHWAY_KMH


class Roads:
    """The legs between any two of some waypoints. A table, if given, is between their roadsides, in the same order."""

    def __init__(
        self,
        waypoints: Sequence[Waypoint],
        mobility: Mobility,
        table: RoadTable | None = None,
        *,
        router_failed: bool = False,
    ) -> None:
        self.waypoints, self.router_failed = list(waypoints), router_failed
        self.index = {waypoint: index for index, waypoint in enumerate(waypoints)}
        self.km, minutes, self._modes, self._routed = _overland(waypoints, mobility, table)
        terminals = np.array([waypoint.is_terminal for waypoint in waypoints], np.bool_)
        if terminals.any() and not mobility.is_motorised:
            km, by_car, modes, _ = _overland(waypoints, Mobility(LegMode.CAR, 1.0), None)
            there = terminals[:, None] | terminals
            self.km[there], minutes[there], self._modes[there] = km[there], by_car[there], modes[there]
        if mobility.rides_in_the_mountains and (there := _mountain_legs(waypoints)).any():
            ridden = _overland(waypoints, Mobility(LegMode.MOTORBIKE, mobility.walks_km), table)
            self.km[there], minutes[there], self._modes[there] = (each[there] for each in ridden[:3])
        self._add_crossings(minutes)
        numbers: dict[str | None, int] = {}
        islands = np.array([numbers.setdefault(waypoint.island, len(numbers)) for waypoint in waypoints], np.int64)
        minutes[islands[:, None] != islands] = NO_WAY
        self.minutes = np.ceil(np.minimum(minutes, NO_WAY)).astype(np.int32)

    @property
    def is_routed(self) -> bool:
        return bool(self._routed.any())

    def time(self, one: Waypoint, other: Waypoint) -> int:
        return int(self.minutes[self.index[one], self.index[other]])

    def leg(self, one: Waypoint, other: Waypoint) -> Leg:
        cell = self.index[one], self.index[other]
        piers = [waypoint.pier for waypoint in (one, other) if waypoint.pier and one.pier != other.pier]
        points = (one.location, *(pier.location for pier in piers), other.location)
        return Leg(
            mode=_MODES[self._modes[cell]],
            minutes=int(self.minutes[cell]),
            meters=round(self.km[cell] * 1000),
            source=LegSource.ROUTED if self._routed[cell] else LegSource.ESTIMATED,
            path=tuple((point.lng, point.lat) for point in points),
            piers=tuple(Place(pier.name, pier.location) for pier in piers),
        )

    def _add_crossings(self, minutes: Matrix) -> None:
        offshore = [(index, waypoint, waypoint.pier) for index, waypoint in enumerate(self.waypoints) if waypoint.pier]
        for index, waypoint, pier in offshore:
            for line in (np.s_[index, :], np.s_[:, index]):
                minutes[line] += pier.minutes + BOARDING_MINUTES
                self.km[line] += waypoint.location.km_to(pier.location)
                self._modes[line], self._routed[line] = _MODES.index(LegMode.BOAT), False
        for one, waypoint, pier in offshore:
            for other, neighbour, its_pier in offshore:
                if pier == its_pier:  # the same outing: no need to go back to the shore
                    km = self.km[one, other] = waypoint.location.km_to(neighbour.location) * WALK_DETOUR
                    walks = km <= 2
                    minutes[one, other] = km / WALK_KMH * 60 if walks else km / BOAT_KMH * 60 + BOARDING_MINUTES
                    self._modes[one, other] = _MODES.index(LegMode.WALK if walks else LegMode.BOAT)


def minutes_from(starts: Sequence[Waypoint], waypoints: Sequence[Waypoint], mobility: Mobility) -> list[list[int]]:
    """A row for each start. The waypoints are taken a few at a time, since `Roads` weighs every pair."""
    parts = (
        waypoints[first : first + WAYPOINTS_AT_A_TIME] for first in range(0, len(waypoints) or 1, WAYPOINTS_AT_A_TIME)
    )
    blocks = [Roads([*starts, *part], mobility).minutes[: len(starts), len(starts) :] for part in parts]
    rows: list[list[int]] = np.hstack(blocks).tolist()
    return rows


def directions(points: Sequence[Coordinates]) -> Matrix:
    """Each point's unit vector from the Earth's centre, as a column. The nearer two are, the greater their product."""
    lat, lng = np.radians([[point.lat for point in points], [point.lng for point in points]])
    return np.array([np.cos(lat) * np.cos(lng), np.cos(lat) * np.sin(lng), np.sin(lat)])


def straight_km(points: Sequence[Coordinates]) -> Matrix:
    chord = np.sqrt(sum((axis[:, None] - axis) ** 2 for axis in directions(points)))
    km: Matrix = 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(chord / 2, 1))
    return km


def _mountain_legs(waypoints: Sequence[Waypoint]) -> NDArray[np.bool_]:
    is_high, is_low = (
        np.array([waypoint.terrain in terrains for waypoint in waypoints], np.bool_)
        for terrains in ((Terrain.MOUNTAIN,), (Terrain.PLAIN, Terrain.METROPOLIS))
    )
    is_out = is_low | np.array([waypoint.is_terminal for waypoint in waypoints], np.bool_)
    legs: NDArray[np.bool_] = (is_high[:, None] | is_high) & ~(is_out[:, None] | is_out)
    return legs


def _overland(
    waypoints: Sequence[Waypoint], mobility: Mobility, table: RoadTable | None
) -> tuple[Matrix, Matrix, NDArray[np.int8], NDArray[np.bool_]]:
    """Each leg's km, minutes and mode, and whether it is routed."""
    points = [waypoint.roadside for waypoint in waypoints]
    straight, by_car = straight_km(points), mobility.vehicle is LegMode.CAR
    km, hours = rides(
        points, [waypoint.terrain for waypoint in waypoints], straight, LegMode.CAR if by_car else LegMode.MOTORBIKE
    )
    routed = np.zeros(km.shape, np.bool_)
    if mobility.vehicle is LegMode.BICYCLE:
        uphill = np.array([waypoint.terrain in (Terrain.HILLS, Terrain.MOUNTAIN) for waypoint in waypoints], np.bool_)
        km = km * BICYCLE_SHORTCUTS
        hours = km / np.where(uphill[:, None] | uphill, BICYCLE_UPHILL_KMH, BICYCLE_KMH)
    elif table and mobility.is_motorised:
        routed = ~np.isnan(table.meters + table.seconds)
        at_our_speed = np.maximum(table.meters / 1000, straight) * hours / np.maximum(km, 1e-9)
        hours = np.where(routed, np.maximum(at_our_speed, table.seconds / 3600 * TRAFFIC), hours)
        km = np.where(routed, np.maximum(table.meters / 1000, straight), km)  # a router moves points to its roads
    vehicle = mobility.vehicle or LegMode.WALK
    on_foot = straight * WALK_DETOUR
    walks = on_foot <= (mobility.walks_km if mobility.vehicle else np.inf)
    minutes = np.where(walks, on_foot / WALK_KMH * 60, hours * 60 + PARKING_MINUTES.get(vehicle, 1))
    modes = np.where(walks, _MODES.index(LegMode.WALK), _MODES.index(vehicle)).astype(np.int8)
    return np.where(walks, on_foot, km), minutes, modes, routed & ~walks
