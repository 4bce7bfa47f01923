"""The best way between two towns, door to door: by road, train, boat or air."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Terrain
from domain.catalog.timetables import DAY, Departure, night_coach_between, trains_between
from domain.catalog.transport import Hub, HubKind, LegMode, flight_minutes, hubs, services
from domain.clock import round_down, round_up
from domain.geo import Coordinates
from domain.requests.model import BudgetLevel, TravelMode, TripRequest
from domain.travel.rides import Matrix
from domain.travel.roads import NO_WAY, Mobility, Roads, Waypoint
from domain.travel.terminals import MARGINS, flight_door_to_door

LONGEST_MINUTES = 14 * 60
LONG_HAUL_KM = 2000  # more than Vietnam's length
ROAD_MODES = (LegMode.CAR, LegMode.MOTORBIKE, LegMode.BUS)
BOARDS_A_SLEEPER = (12 * 60 + 30, 23 * 60 + 30)  # from when and until when
LEAVES_A_SLEEPER = (DAY + 3 * 60 + 30, DAY + 11 * 60 + 30)
EARLIEST_MORNING, BEST_TO_WAKE = DAY + 5 * 60, DAY + 6 * 60 + 30
_FOR_A_TRAIN = 180
_OUR_HUBS_REACH_KM = 250
_NEAR_A_STATION, _TO_A_COACH = 90, 15  # minutes
_ITS_OWN_AIRPORT, _PAST_ITS_OWN = 40, 1.5  # minutes, and how much more a longer drive then weighs
_AT_A_HUB_KM = 10
_SLOWER_THAN_A_CAR = 1.2
_LAST_RESORT = 180  # minutes that an allowed mode may take beyond twice as long as one that is not
_OFF_THE_HOUR = 0.4  # what a minute before or after the best time to leave weighs, against one on the way


@dataclass(frozen=True, slots=True)
class TravelOption:
    mode: LegMode
    minutes: int
    meters: int
    via: tuple[Hub, ...] = ()
    departure: Departure | None = None  # if it keeps a timetable
    leaves: int | None = None  # and then, when to set out for it

    @property
    def overnight(self) -> bool:
        return self.leaves is not None and self.leaves + self.minutes > DAY


class Hours(NamedTuple):
    """When a journey may run, in minutes after midnight."""

    earliest: int
    best: int  # to set out
    latest: int  # to arrive


@dataclass(frozen=True, slots=True)
class TravelPreference:
    vehicle: LegMode
    fare_minutes: int  # how much time a flight must save to be worth its fare
    thrifty: bool
    modes: tuple[LegMode, ...] = ()  # that are allowed. Empty: any

    @classmethod
    def of(cls, request: TripRequest) -> "TravelPreference":
        fare = {BudgetLevel.LOW: 240, BudgetLevel.MEDIUM: 120, BudgetLevel.HIGH: 45}[request.transfer_level]
        own_wheels, modes = request.travel_mode in (TravelMode.CAR, TravelMode.MOTORBIKE), request.transfer_modes
        rides = request.travel_mode is TravelMode.MOTORBIKE or modes == (LegMode.MOTORBIKE,)
        vehicle = LegMode.MOTORBIKE if rides and (not modes or LegMode.MOTORBIKE in modes) else LegMode.CAR
        return cls(
            vehicle, fare + 180 * own_wheels, request.transfer_level is BudgetLevel.LOW and not own_wheels, modes
        )

    @property
    def minutes_for_a_train(self) -> int:
        """How much longer it may take than a coach, for those who named it."""
        return _FOR_A_TRAIN * (LegMode.TRAIN in self.modes)

    def allows(self, mode: LegMode) -> bool:
        return not self.modes or mode in self.modes

    def burden(self, option: TravelOption) -> float:
        """In minutes. A road or a boat that was not allowed is a last resort, since some towns have nothing else."""
        if not self.allows(option.mode):
            return 2 * option.minutes + _LAST_RESORT
        return option.minutes + self.fare_minutes * (option.mode is LegMode.FLIGHT)


@lru_cache(maxsize=50_000)
def by_day(
    one: Waypoint,
    other: Waypoint,
    preference: TravelPreference = TravelPreference(LegMode.CAR, 0, thrifty=False),
    hours: Hours | None = None,
) -> TravelOption | None:
    """By default the quickest way, whatever its fare. Trains keep a timetable, so they need the `hours` to look in."""
    options = [_drive(one, other, preference), *_by_air_or_sea(one, other, preference)]
    burdens = {option: preference.burden(option) for option in options}
    for train in _trains(one, other, preference) if hours else ():
        if hours and train.leaves is not None and hours.earliest <= train.leaves <= hours.latest - train.minutes:
            burdens[train] = (
                train.minutes + _OFF_THE_HOUR * abs(train.leaves - hours.best) - preference.minutes_for_a_train / 2
            )
    possible = (option for option in burdens if option.minutes <= LONGEST_MINUTES)
    return min(possible, key=burdens.__getitem__, default=None)


@lru_cache(maxsize=50_000)
def by_night(
    one: Waypoint,
    other: Waypoint,
    town_ids: tuple[str, str],
    preference: TravelPreference,
    longest: int = LONGEST_MINUTES,
) -> TravelOption | None:
    """The sleeper train or coach that gives the best night. Only the thrifty take a coach without asking for it."""
    options = [*_trains(one, other, preference)]
    takes_coaches = LegMode.BUS in preference.modes if preference.modes else preference.thrifty
    if takes_coaches and (coach := night_coach_between(*town_ids)):
        meters = _drive(one, other, preference).meters
        options.append(_timetabled(LegMode.BUS, coach, (_TO_A_COACH, _TO_A_COACH), meters))

    def is_a_night(option: TravelOption) -> bool:
        ride = cast(Departure, option.departure)
        is_timely = BOARDS_A_SLEEPER[0] <= ride.leaves <= BOARDS_A_SLEEPER[1]
        is_timely &= LEAVES_A_SLEEPER[0] <= ride.arrives <= LEAVES_A_SLEEPER[1]
        return ride.has_berths and is_timely and option.minutes <= longest

    def discomfort(option: TravelOption) -> int:
        waking = abs(cast(Departure, option.departure).arrives - BEST_TO_WAKE)
        return option.minutes + waking - preference.minutes_for_a_train * (option.mode is LegMode.TRAIN)

    return min(filter(is_a_night, options), key=discomfort, default=None)


@lru_cache(maxsize=4096)
def hubs_near(waypoint: Waypoint, kind: HubKind) -> list[tuple[int, Hub]]:
    """Each with the minutes by car, the nearest first."""
    near = zip(_drives_to_hubs(waypoint, LegMode.CAR)[0].tolist(), hubs(), strict=True)
    return sorted(((round(minutes), hub) for minutes, hub in near if hub.kind is kind), key=lambda pair: pair[0])


def _drive(one: Waypoint, other: Waypoint, preference: TravelPreference) -> TravelOption:
    leg = Roads([one, other], Mobility(preference.vehicle)).leg(one, other)
    is_cheaper = preference.thrifty and leg.minutes > 120
    by_bus = preference.allows(LegMode.BUS) and (is_cheaper or not preference.allows(leg.mode))
    minutes = round_up(int(with_breaks(np.array(leg.minutes))))
    return TravelOption(LegMode.BUS if by_bus else leg.mode, minutes, leg.meters)


def _by_air_or_sea(one: Waypoint, other: Waypoint, preference: TravelPreference) -> Iterator[TravelOption]:
    burdens, following = _network(preference)
    there, back = (_burdens_to_hubs(end, preference.vehicle) for end in (one, other))
    burden = there[:, None] + burdens + back
    first, last = divmod(int(burden.argmin()), len(hubs()))
    if burden[first, last] < NO_WAY:
        via = [first]
        while via[-1] != last:
            via.append(int(following[via[-1], last]))
        stops = [hubs()[index] for index in via]
        if any(pair in _ride_times() for pair in pairwise(stops)):  # or else it is only a drive past them
            yield _through(one, stops, other, preference.vehicle)
    km = one.location.km_to(other.location)
    is_remote = min(there.min(), back.min()) > LONGEST_MINUTES / 2
    is_abroad = km > LONG_HAUL_KM or (is_remote and not any(map(_is_among_our_hubs, (one, other))))
    if is_abroad and preference.allows(LegMode.FLIGHT):
        yield _unlisted_flight(km)


@lru_cache(maxsize=4096)
def _burdens_to_hubs(waypoint: Waypoint, vehicle: LegMode) -> NDArray[np.float64]:
    """Who has an airport at the door would rather not drive to another town's."""
    minutes, is_airport = (
        _drives_to_hubs(waypoint, vehicle)[0],
        np.array([hub.kind is HubKind.AIRPORT for hub in hubs()]),
    )
    has_its_own = minutes[is_airport].min() <= _ITS_OWN_AIRPORT
    is_past_it = is_airport & has_its_own & (minutes > _ITS_OWN_AIRPORT)
    burdens: NDArray[np.float64] = np.where(is_past_it, _PAST_ITS_OWN * minutes, minutes)
    return burdens


def _is_among_our_hubs(waypoint: Waypoint) -> bool:
    """Then a town that is a day's drive from them has no airport, rather than one that we do not know."""
    return any(hub.location.km_to(waypoint.location) < _OUR_HUBS_REACH_KM for hub in hubs())


def _through(one: Waypoint, via: list[Hub], other: Waypoint, vehicle: LegMode) -> TravelOption:
    pieces = [_drive_to(one, via[0], vehicle), _drive_to(other, via[-1], vehicle)]
    for here, there in pairwise(via):
        if here.kind is HubKind.STATION or (minutes := _ride_times().get((here, there))) is None:
            pieces.append(_drive_to(waypoint_of_hub(here), there, vehicle))
        else:
            meters = round(here.location.km_to(there.location) * 1000)
            pieces.append(TravelOption(here.mode, minutes + sum(MARGINS[here.mode]), meters))
    mode = LegMode.FLIGHT if any(piece.mode is LegMode.FLIGHT for piece in pieces) else LegMode.BOAT
    return TravelOption(mode, round_up(sum(p.minutes for p in pieces)), sum(p.meters for p in pieces), tuple(via))


def _trains(one: Waypoint, other: Waypoint, preference: TravelPreference) -> Iterator[TravelOption]:
    (minutes, first), (more_minutes, last) = (hubs_near(end, HubKind.STATION)[0] for end in (one, other))
    if preference.allows(LegMode.TRAIN) and max(minutes, more_minutes) <= _NEAR_A_STATION:
        there, on = _drive_to(one, first, LegMode.CAR), _drive_to(other, last, LegMode.CAR)
        meters = there.meters + round(first.location.km_to(last.location) * 1200) + on.meters
        for train in trains_between(first, last):
            yield replace(_timetabled(LegMode.TRAIN, train, (there.minutes, on.minutes), meters), via=(first, last))


def _timetabled(mode: LegMode, ride: Departure, access: tuple[int, int], meters: int) -> TravelOption:
    leaves = round_down(ride.leaves - MARGINS[mode].before - access[0])
    arrives = round_up(ride.arrives + MARGINS[mode].after + access[1])
    arrives = max(arrives, EARLIEST_MORNING) if ride.arrives > DAY else arrives  # one who comes in the dark waits
    return TravelOption(mode, arrives - leaves, meters, departure=ride, leaves=leaves)


def _drive_to(waypoint: Waypoint, hub: Hub, vehicle: LegMode) -> TravelOption:
    minutes, meters = _drives_to_hubs(waypoint, vehicle)[:, hubs().index(hub)].tolist()
    return TravelOption(vehicle, round_up(int(minutes)), int(meters))


def by_air(one: Waypoint, other: Waypoint) -> TravelOption:
    """Door to door, through the airports that we know, or else by a direct flight."""
    option = by_day(one, other)
    is_flight = option and option.mode is LegMode.FLIGHT
    return option if option and is_flight else _unlisted_flight(one.location.km_to(other.location))


def ride_minutes(mode: LegMode, start: Coordinates, end: Coordinates) -> int:
    """From one terminal to another: by its usual time where we know it."""
    if mode is LegMode.FLIGHT:
        return flight_minutes(start.km_to(end))
    for (one, other), minutes in _ride_times().items():
        if one.mode is mode and max(one.location.km_to(start), other.location.km_to(end)) < _AT_A_HUB_KM:
            return minutes
    ends = [Waypoint(start), Waypoint(end)]
    return round(Roads(ends, Mobility()).time(*ends) * _SLOWER_THAN_A_CAR)


def _unlisted_flight(km: float) -> TravelOption:
    return TravelOption(LegMode.FLIGHT, round_up(flight_door_to_door(km)), round(km * 1000))


def waypoint_of_hub(hub: Hub) -> Waypoint:
    return Waypoint(hub.location, Terrain.PLAIN, hub.island)


@lru_cache(maxsize=4096)
def _drives_to_hubs(waypoint: Waypoint, vehicle: LegMode) -> Matrix:
    """A row of minutes, and one of metres."""
    roads = Roads([waypoint, *map(waypoint_of_hub, hubs())], Mobility(vehicle))
    return np.array([with_breaks(roads.minutes[0, 1:]), np.round(roads.km[0, 1:] * 1000)])


def with_breaks(minutes: NDArray[np.int32]) -> Matrix:
    """A quarter of an hour for each three and a half at the wheel."""
    return (minutes + minutes // 210 * 15).astype(np.float64)


@lru_cache(maxsize=1)
def _ride_times() -> dict[tuple[Hub, Hub], int]:
    return {ends: s.minutes for s in services() for ends in ((s.one, s.other), (s.other, s.one))}


@lru_cache(maxsize=32)
def _network(preference: TravelPreference) -> tuple[Matrix, NDArray[np.intp]]:
    """Between each two hubs, by air or sea: the least burden in minutes, and the next hub. By Floyd and Warshall."""
    index = {hub: position for position, hub in enumerate(hubs())}
    burden = with_breaks(Roads([*map(waypoint_of_hub, index)], Mobility(preference.vehicle)).minutes) + 30
    boards = np.zeros(burden.shape, np.bool_)
    for (one, other), minutes in _ride_times().items():
        if one.kind is HubKind.STATION or (one.kind is HubKind.AIRPORT and not preference.allows(LegMode.FLIGHT)):
            continue
        fare = preference.fare_minutes if one.kind is HubKind.AIRPORT else 0
        burden[index[one], index[other]] = minutes + sum(MARGINS[one.mode]) + fare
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
