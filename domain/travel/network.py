"""The best way between two towns, door to door: by road, train, boat or air."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Terrain
from domain.catalog.transport import Hub, HubKind, flight_minutes, hubs, services
from domain.clock import round_up
from domain.geo import Coordinates
from domain.requests.model import BudgetLevel, TravelMode, TripRequest
from domain.travel.legs import LegMode
from domain.travel.rides import Matrix
from domain.travel.roads import NO_WAY, Mobility, Roads, Waypoint
from domain.travel.terminals import MARGINS, flight_door_to_door

LONGEST_MINUTES = 14 * 60
LONG_HAUL_KM = 2000  # more than Vietnam's length
SLEEPER_MINUTES = range(7 * 60, 17 * 60 + 1)
_MODE = {HubKind.AIRPORT: LegMode.FLIGHT, HubKind.STATION: LegMode.TRAIN, HubKind.HARBOUR: LegMode.BOAT}
_NEAR_A_STATION = 90
_AT_A_HUB_KM = 10
_SLOWER_THAN_A_CAR = 1.2


@dataclass(frozen=True, slots=True)
class TravelOption:
    mode: LegMode
    minutes: int
    meters: int
    via: tuple[Hub, ...] = ()
    overnight: bool = False

    @property
    def by_road(self) -> bool:
        return self.mode in (LegMode.CAR, LegMode.MOTORBIKE, LegMode.BUS)


@dataclass(frozen=True, slots=True)
class TravelPreference:
    vehicle: LegMode
    fare_minutes: int  # how much time a flight must save to be worth its fare
    thrifty: bool

    @classmethod
    def of(cls, request: TripRequest) -> "TravelPreference":
        fare = {BudgetLevel.LOW: 240, BudgetLevel.MEDIUM: 120, BudgetLevel.HIGH: 45}[request.budget_level]
        own_wheels = request.travel_mode in (TravelMode.CAR, TravelMode.MOTORBIKE)
        vehicle = LegMode.MOTORBIKE if request.travel_mode is TravelMode.MOTORBIKE else LegMode.CAR
        return cls(vehicle, fare + 180 * own_wheels, request.budget_level is BudgetLevel.LOW and not own_wheels)


class TravelNetwork:
    """Between any two of some spots."""

    def __init__(self, waypoints: list[Waypoint], preference: TravelPreference) -> None:
        self._preference, self._hubs = preference, hubs()
        self._roads = Roads(waypoints, Mobility(preference.vehicle))
        self._burden, self._next = _network(preference)

    def by_day(self, one: Waypoint, other: Waypoint) -> TravelOption | None:
        by_road = self._drive(one, other)
        burden = self._to_hubs(one)[:, None] + self._burden + self._to_hubs(other)
        first, last = divmod(int(burden.argmin()), len(self._hubs))
        if burden[first, last] < by_road.minutes:
            via = [first]
            while via[-1] != last:
                via.append(int(self._next[via[-1], last]))
            option = self._through(one, [self._hubs[index] for index in via], other)
        else:
            option = by_road
        km = one.location.km_to(other.location)
        if min(self._to_hubs(one).min(), self._to_hubs(other).min()) > LONGEST_MINUTES / 2 or km > 2000:
            flight = _unlisted_flight(km)
            if flight.minutes + self._preference.fare_minutes < option.minutes:
                option = flight
        return option if option.minutes <= LONGEST_MINUTES else None

    def by_night(self, one: Waypoint, other: Waypoint) -> TravelOption | None:
        """A sleeper train, where one saves most of a day or a thrifty traveller's air fare."""
        by_day = self.by_day(one, other)
        if by_day and by_day.minutes < (4 if self._preference.thrifty else 5.5) * 60:
            return None
        first, last = (self._nearest_station(waypoint) for waypoint in (one, other))
        minutes = _timetable().get((first, last)) if first and last else None
        if not first or not last or minutes not in SLEEPER_MINUTES:
            return None
        ride = self._through(one, [first, last], other)
        return TravelOption(ride.mode, ride.minutes, ride.meters, ride.via, overnight=True)

    def to_airport(self, waypoint: Waypoint) -> int:
        """Minutes by road to the nearest of the airports where most visitors land, up to a day's drive."""
        near = zip(self._to_hubs(waypoint).tolist(), self._hubs, strict=True)
        return round(min(LONGEST_MINUTES / 2, *(minutes for minutes, hub in near if hub in _main_airports())))

    def _to_hubs(self, waypoint: Waypoint) -> Matrix:
        minutes: Matrix = _drives_to_hubs(waypoint, self._preference.vehicle)[0]
        return minutes

    def _drive_to(self, waypoint: Waypoint, hub: Hub) -> TravelOption:
        minutes, meters = _drives_to_hubs(waypoint, self._preference.vehicle)[:, self._hubs.index(hub)].tolist()
        return TravelOption(self._preference.vehicle, round_up(int(minutes)), int(meters))

    def _nearest_station(self, waypoint: Waypoint) -> Hub | None:
        near = zip(self._to_hubs(waypoint).tolist(), self._hubs, strict=True)
        stations = [(m, hub) for m, hub in near if hub.kind is HubKind.STATION and m <= _NEAR_A_STATION]
        return min(stations, key=lambda station: station[0])[1] if stations else None

    def _drive(self, one: Waypoint, other: Waypoint) -> TravelOption:
        leg = self._roads.leg(one, other)
        by_bus = self._preference.thrifty and leg.minutes > 120
        minutes = round_up(int(with_breaks(np.array(leg.minutes))))
        return TravelOption(LegMode.BUS if by_bus else leg.mode, minutes, leg.meters)

    def _through(self, one: Waypoint, via: list[Hub], other: Waypoint) -> TravelOption:
        pieces = [self._drive_to(one, via[0]), self._drive_to(other, via[-1])]
        modes = set()
        for here, there in pairwise(via):
            if (minutes := _timetable().get((here, there))) is None:
                pieces.append(self._drive_to(_waypoint_of(here), there))
                continue
            meters = round(here.location.km_to(there.location) * (1200 if here.kind is HubKind.STATION else 1000))
            pieces.append(TravelOption(_MODE[here.kind], minutes + sum(MARGINS[_MODE[here.kind]]), meters))
            modes.add(_MODE[here.kind])
        mode = next(mode for mode in (LegMode.FLIGHT, LegMode.BOAT, LegMode.TRAIN) if mode in modes)
        return TravelOption(mode, round_up(sum(p.minutes for p in pieces)), sum(p.meters for p in pieces), tuple(via))


@lru_cache(maxsize=4096)
def by_day(one: Waypoint, other: Waypoint) -> TravelOption | None:
    """The quickest way, whatever its fare."""
    return TravelNetwork([one, other], TravelPreference(LegMode.CAR, 0, thrifty=False)).by_day(one, other)


def by_air(one: Waypoint, other: Waypoint) -> TravelOption:
    """Door to door, through the airports that we know, or else by a direct flight."""
    option = by_day(one, other)
    is_flight = option and option.mode is LegMode.FLIGHT
    return option if option and is_flight else _unlisted_flight(one.location.km_to(other.location))


def ride_minutes(mode: LegMode, start: Coordinates, end: Coordinates) -> int:
    """From one terminal to another: by the timetable where we have it."""
    if mode is LegMode.FLIGHT:
        return flight_minutes(start.km_to(end))
    for (one, other), minutes in _timetable().items():
        if _MODE[one.kind] is mode and max(one.location.km_to(start), other.location.km_to(end)) < _AT_A_HUB_KM:
            return minutes
    ends = [Waypoint(start), Waypoint(end)]
    return round(Roads(ends, Mobility()).time(*ends) * _SLOWER_THAN_A_CAR)


def _unlisted_flight(km: float) -> TravelOption:
    return TravelOption(LegMode.FLIGHT, round_up(flight_door_to_door(km)), round(km * 1000))


def _waypoint_of(hub: Hub) -> Waypoint:
    return Waypoint(hub.location, Terrain.PLAIN, hub.island)


@lru_cache(maxsize=4096)
def _drives_to_hubs(waypoint: Waypoint, vehicle: LegMode) -> Matrix:
    """A row of minutes, and one of metres."""
    roads = Roads([waypoint, *map(_waypoint_of, hubs())], Mobility(vehicle))
    return np.array([with_breaks(roads.minutes[0, 1:]), np.round(roads.km[0, 1:] * 1000)])


def with_breaks(minutes: NDArray[np.int32]) -> Matrix:
    """A quarter of an hour for each three and a half at the wheel."""
    return (minutes + minutes // 210 * 15).astype(np.float64)


@lru_cache(maxsize=1)
def _timetable() -> dict[tuple[Hub, Hub], int]:
    return {ends: s.minutes for s in services() for ends in ((s.one, s.other), (s.other, s.one))}


@lru_cache(maxsize=1)
def _main_airports() -> frozenset[Hub]:
    flights = Counter(one for one, _ in _timetable() if one.kind is HubKind.AIRPORT)
    return frozenset(hub for hub, count in flights.items() if count >= 2)


@lru_cache(maxsize=32)
def _network(preference: TravelPreference) -> tuple[Matrix, NDArray[np.intp]]:
    """Between each two hubs: the least burden in minutes, and the next hub on that way. Floyd and Warshall's method."""
    index = {hub: position for position, hub in enumerate(hubs())}
    burden = with_breaks(Roads([*map(_waypoint_of, index)], Mobility(preference.vehicle)).minutes) + 30
    boards = np.zeros(burden.shape, np.bool_)
    for (one, other), minutes in _timetable().items():
        fare = preference.fare_minutes if one.kind is HubKind.AIRPORT else 0
        burden[index[one], index[other]] = minutes + sum(MARGINS[_MODE[one.kind]]) + fare
        boards[index[one], index[other]] = True
    following = np.tile(np.arange(len(index)), (len(index), 1))
    for middle in range(len(index)):
        around = burden[:, middle, None] + burden[middle]
        better = around < burden
        burden, following = np.where(better, around, burden), np.where(better, following[:, middle, None], following)
        boards = np.where(better, boards[:, middle, None] | boards[middle], boards)
    burden[~boards] = NO_WAY  # a way through hubs that boards nothing is only the road
    np.fill_diagonal(burden, NO_WAY)
    return burden, following


def is_long_haul(request: TripRequest, atlas: Atlas) -> bool:
    """Whether the origin is so far away that the trip's days are only those at its destinations."""
    if not request.origin_id:
        return False
    home, places = (
        atlas.destinations[request.origin_id].base,
        map(atlas.destinations.__getitem__, request.destination_ids),
    )
    return all(home.location.km_to(place.base.location) > LONG_HAUL_KM for place in places)
