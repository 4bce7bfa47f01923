"""What a party pays to get from one place to another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import pairwise
from math import ceil

from domain.catalog.transport import Hub, HubKind, LegMode, hubs
from domain.geo import Coordinates
from domain.itinerary.stops import Transfer
from domain.itinerary.times import TIMETABLED, has_berths
from domain.money import Money, total_of
from domain.requests.model import GENTLE, BudgetLevel, TravelMode, TripRequest
from domain.travel.legs import Leg
from domain.travel.prices import Tariff

SEATS = 4
TAXI_KM = 40  # a longer ride is by a hired car or a coach
DETOUR = {LegMode.FLIGHT: 1.0, LegMode.BOAT: 1.0, LegMode.TRAIN: 1.2, LegMode.BUS: 1.3, LegMode.CAR: 1.3}
TO_AN_UNKNOWN_AIRPORT_KM, TO_AN_UNKNOWN_STOP_KM = 15, 3


@dataclass(frozen=True, slots=True)
class Fares:
    tariff: Tariff
    people: int = 1
    takes_cheap_rides: bool = False  # coaches and motorbike taxis, where they cost less than a car
    shares_a_car: bool = True  # one who travels alone buys a seat, at half the car's price

    @classmethod
    def of(cls, request: TripRequest, tariff: Tariff) -> "Fares":
        is_thrifty = request.budget_level is BudgetLevel.LOW or request.economies.on_rides
        shares_a_car = request.travel_mode is not TravelMode.CAR
        return cls(tariff, request.people, is_thrifty and may_take_cheap_rides(request), shares_a_car)

    def transfer(self, transfer: Transfer) -> Money:
        """Door to door. Through known terminals, each ride between them has its own fare."""
        is_overnight, via = has_berths(transfer), [place.location for place in transfer.via if place.location]
        if transfer.mode not in TIMETABLED or len(via) < 2 or not transfer.entrance or not transfer.location:
            return self.door_to_door(transfer.mode, transfer.meters / 1000, is_overnight=is_overnight)
        ends = [(transfer.entrance, via[0]), (via[-1], transfer.location)]
        rides = [(LegMode.CAR, *pair) for pair in ends]
        rides += [(_mode_between(*pair) or transfer.mode, *pair) for pair in pairwise(via)]
        return self._sum(*(self.between(*ride, is_overnight=is_overnight) for ride in rides if ride[1] != ride[2]))

    def door_to_door(self, mode: LegMode, km: float, *, is_overnight: bool = False) -> Money:
        """With a usual ride to and from the terminals."""
        if mode is LegMode.CAR:
            return self._car(km)
        if mode is LegMode.MOTORBIKE:
            return self.fuel(km)
        to_terminal = self._road(TO_AN_UNKNOWN_AIRPORT_KM if mode is LegMode.FLIGHT else TO_AN_UNKNOWN_STOP_KM)
        return self._sum(self._seats(mode, km, is_overnight), to_terminal.times(2)) if mode in DETOUR else self._sum()

    def between(self, mode: LegMode, start: Coordinates, end: Coordinates, *, is_overnight: bool = False) -> Money:
        """One ride, from terminal to terminal."""
        km = start.km_to(end) * DETOUR.get(mode, DETOUR[LegMode.CAR])
        return self._seats(mode, km, is_overnight) if mode in DETOUR and mode is not LegMode.CAR else self._road(km)

    def rides(self, kms: Sequence[float]) -> tuple[str, Money]:
        """A day's rides, one by one or with a vehicle kept for the day: the cheapest rate's name, and its price."""
        km, fare = sum(kms), self.tariff.fare
        ways = {"taxi": self._shared(fare("taxi", km, len(kms))), "car_day": self._shared(fare("car_day", km))}
        if self.takes_cheap_rides:
            ways["cheap_ride"] = fare("cheap_ride", km, len(kms)).times(self.people)
            ways["cheap_day"] = fare("cheap_day", km).times(self.people)
        return min(ways.items(), key=lambda way: way[1].amount)

    def crossings(self, kms: Sequence[float]) -> Money:
        fares = (_cheapest(self.tariff.fare("small_boat", km), self.tariff.fare("boat", km)) for km in kms)
        return self._sum(*fares).times(self.people)

    def hire(self, vehicle: LegMode) -> Money:
        """A motorbike or a bicycle for each traveller, for a day."""
        return self.tariff.price(f"{vehicle}_day").times(self.people)

    def fuel(self, km: float) -> Money:
        return self.tariff.fare("motorbike", km).times(self.people)

    def _seats(self, mode: LegMode, km: float, is_overnight: bool) -> Money:
        is_a_berth = is_overnight and mode in (LegMode.TRAIN, LegMode.BUS)
        return self.tariff.fare(f"sleeper_{mode}" if is_a_berth else mode, km).times(self.people)

    def _road(self, km: float) -> Money:
        """To or from a terminal, by whatever suits the distance."""
        if km <= TAXI_KM:
            return self.rides([km])[1]
        coach = [self._seats(LegMode.BUS, km, is_overnight=False)] * self.takes_cheap_rides
        return _cheapest(self._car(km), *coach)

    def _car(self, km: float) -> Money:
        car = self._shared(_cheapest(self.tariff.fare("car", km), self.tariff.fare("taxi", km)))
        return Money(car.amount / 2, car.currency) if self.people == 1 and self.shares_a_car and km > TAXI_KM else car

    def _shared(self, car: Money) -> Money:
        """A larger vehicle costs half a car more for each further four seats."""
        return Money(car.amount * Decimal(1 + ceil(self.people / SEATS)) / 2, car.currency)

    def _sum(self, *fares: Money) -> Money:
        return total_of(fares, self.tariff.currency)


def may_take_cheap_rides(request: TripRequest) -> bool:
    """Not those who asked for a car, nor those whom a motorbike's pillion does not suit."""
    return request.travel_mode is not TravelMode.CAR and GENTLE.isdisjoint(request.constraints)


def by_road_and_water(legs: Sequence[Leg]) -> Iterator[tuple[float, float]]:
    """The km of each of a day's boat legs. One that passes a single pier goes out to sea, and the next comes back."""
    is_offshore = False
    for leg in legs:
        parts = [Coordinates(*a[::-1]).km_to(Coordinates(*b[::-1])) for a, b in pairwise(leg.path)]
        water = leg.meters / 1000
        if len(leg.piers) == 1 and parts:
            water, is_offshore = parts[0 if is_offshore else -1], not is_offshore
        elif leg.piers and parts:
            water = parts[0] + parts[-1]
        yield max(0, leg.meters / 1000 - water), water


def _mode_between(start: Coordinates, end: Coordinates) -> LegMode | None:
    """None if neither is a hub that we know."""
    one, other = _hubs_by_location().get(start), _hubs_by_location().get(end)
    if not one or not other:
        return LegMode.CAR if one or other else None
    is_by_road = one.kind is not other.kind or (one.kind is HubKind.HARBOUR and one.island == other.island)
    return LegMode.CAR if is_by_road else one.mode


@cache
def _hubs_by_location() -> dict[Coordinates, Hub]:
    return {hub.location: hub for hub in hubs()}


def _cheapest(*prices: Money) -> Money:
    return min(prices, key=lambda price: price.amount)
