"""The whole cost of a plan, line by line: its beds, fares, local transport, tickets and meals."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from math import ceil
from typing import Literal

import data
from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.catalog.transport import LegMode
from domain.clock import VIETNAM_ZONE
from domain.geo import Coordinates
from domain.i18n import format_number
from domain.itinerary.budget_model import Budget, BudgetKind, BudgetLine, PriceBasis
from domain.itinerary.context import IN_TOWN_KM, request_of
from domain.itinerary.costs import meal_cost, ticket_cost, ticket_estimate
from domain.itinerary.facts import Fact, FactStatus, FactTopic
from domain.itinerary.fares import Fares, by_road_and_water
from domain.itinerary.lodging import hotel_at, lodging_after
from domain.itinerary.plan import Day, Plan, site_id_of
from domain.itinerary.stops import BookingKind, CustomStop, Meal, Reservation, Stop, Transfer, TripEnd, Visit
from domain.itinerary.times import TIMETABLED, has_berths, is_journey, is_night_away
from domain.itinerary.wording import counted, say
from domain.money import Money, total_of
from domain.requests.model import BudgetLevel, TripRequest
from domain.requests.text.vocabulary import listed
from domain.text.normalize import fold
from domain.travel.network import is_long_haul
from domain.travel.prices import Tariff, tariff_in

IN_COUNTRY_KM = 150  # from the nearest town that we know
SAME_PLACE_KM = 60
_KIND_OF_BOOKING = {
    BookingKind.LODGING: BudgetKind.LODGING,
    BookingKind.ACTIVITY: BudgetKind.TICKETS,
    BookingKind.RESTAURANT: BudgetKind.MEALS,
    BookingKind.RENTAL: BudgetKind.LOCAL_TRANSPORT,
    BookingKind.OTHER: BudgetKind.OTHER,
}


def budget_of(plan: Plan, atlas: Atlas, sites: Mapping[str, Site] | None = None) -> Budget:
    """What is booked has its estimate here. `sites` give a booked ticket its price, and an outing its estimate."""
    currency, lines = _currency_of(plan, atlas), list[BudgetLine]()
    tariff = tariff_in("VN" if currency == "VND" else "")
    needs_breakfast = any(has_berths(stop) and stop.meets is TripEnd.ARRIVAL for stop in plan.stops)
    for number, day in enumerate(plan.days, 1):
        at = next(filter(None, (*(stop.location for stop in day.stops), day.end)), None)
        tariff = _tariff_at(at, atlas) if at else tariff
        pricer = _DayPricer(plan, request_of(plan), atlas, sites or {}, day, number, tariff, currency)
        lines += pricer.lines(needs_breakfast=needs_breakfast)
        needs_breakfast = pricer.sleeps_without_breakfast
    return Budget.of([*lines, *_other_bookings(plan, lines)], currency)


@dataclass(frozen=True)
class _DayPricer:
    plan: Plan
    request: TripRequest
    atlas: Atlas
    sites: Mapping[str, Site]
    day: Day
    number: int
    tariff: Tariff
    currency: str

    def lines(self, *, needs_breakfast: bool) -> Iterator[BudgetLine]:
        has_breakfast = MealKind.BREAKFAST in (*self.day.meals, *self.day.skipped_meals)
        if needs_breakfast and self.request.meals and not has_breakfast:
            price = self.tariff.price("breakfast").times(self.request.people)
            yield self._estimate(BudgetKind.MEALS, self._say(MealKind.BREAKFAST).capitalize(), price)
        for stop in self.day.stops:
            yield from self._stop(stop)
        yield from self._legs()
        if self.plan.facts and not self.plan.request:  # a getaway's outline, whose sights have no price or position
            yield self._estimate(BudgetKind.OTHER, self._say("sightseeing"), self.tariff.price("sightseeing"))
        yield from self._bed()

    @property
    def sleeps_without_breakfast(self) -> bool:
        """As on a sleeper or in the cheapest beds."""
        if any(is_journey(s) and is_night_away(s) and s.ends_at.date() > self.day.date for s in self.day.stops):
            return True
        place = lodging_after(self.day, self.plan) if self.request.bed_level is BudgetLevel.LOW else None
        return bool(place and not hotel_at(place, self.plan, self.atlas))

    @property
    def _fares(self) -> Fares:
        return Fares.of(self.request, self.tariff)

    @property
    def _stay(self) -> Reservation | None:
        return next((each for each in self.plan.reservations if self.day.date in each.nights), None)

    def _rental(self, vehicle: LegMode) -> Reservation | None:
        rentals = (each for each in self.plan.reservations if _is_rented(each, self.day))
        return next((each for each in rentals if _vehicle_of(each) is vehicle), None)

    def _untimed(self, mode: LegMode) -> Reservation | None:
        """A journey that is booked for this day. With no time it has no stop, and so the planned one stands for it."""
        today = (each for each in self.plan.reservations if each.start_date == self.day.date and not each.starts_at)
        return next((each for each in today if each.kind.name == mode.name), None)

    def _stop(self, stop: Stop) -> Iterator[BudgetLine]:
        ticket = stop.ticket
        if site_id_of(stop) and is_night_away(stop):  # a cruise, whose cabin includes its ticket and its meals
            price = self.tariff.price("cabin", self.request.bed_level).times(self.request.people)
            cabin = self._in_season("beds", self.day.date, self._say("cabin", site=stop.name), price)
            yield self._estimate(BudgetKind.LODGING, *cabin, ticket or self._stay)
            return
        match stop:
            case Visit():
                yield self._ticket(stop.name, self.sites.get(stop.site_id), stop.cost)
            case Meal():
                name = f"{self._say(stop.kind).capitalize()}: {stop.name}" if stop.restaurant_id else stop.name
                yield self._estimate(BudgetKind.MEALS, name, stop.cost or self._meal())
            case Transfer():
                yield self._transfer(stop)
                yield from self._from_or_to_the_origin(stop)
            case _ if ticket:
                yield from self._booked(stop, ticket)
            case CustomStop():
                yield self._listed(BudgetKind.OTHER, stop.name, None)
        for kind in () if ticket and ticket.kind is BookingKind.RESTAURANT else stop.included_meals:
            yield self._estimate(BudgetKind.MEALS, f"{self._say(kind).capitalize()}: {stop.name}", self._meal())

    def _booked(self, stop: Stop, ticket: Reservation) -> Iterator[BudgetLine]:
        """A stay is counted by its nights, and a rental by its days."""
        if site := self.sites.get(ticket.site_id or ""):
            yield self._ticket(ticket.title, site, ticket_cost(site, self.request.people, self.currency), ticket)
        elif ticket.kind.is_journey:
            fare = self._in_season("fares", ticket.start_date, ticket.title, self._booked_fare(stop, ticket))
            yield self._estimate(BudgetKind.TRANSPORT, *fare, ticket)
        elif ticket.kind is BookingKind.RESTAURANT:
            yield self._estimate(BudgetKind.MEALS, ticket.title, self._meal(), ticket)
        elif ticket.kind not in (BookingKind.LODGING, BookingKind.RENTAL):
            yield self._listed(_KIND_OF_BOOKING[ticket.kind], ticket.title, None, ticket)

    def _transfer(self, stop: Transfer) -> BudgetLine:
        """Fuel and a taxi from the airport cost the same on a holiday."""
        fare = self._fares.transfer(stop)
        booked = self._rental(stop.mode) if stop.mode is LegMode.CAR and not stop.meets else self._untimed(stop.mode)
        if stop.mode is LegMode.MOTORBIKE or (stop.meets and stop.mode is LegMode.CAR):
            return self._estimate(BudgetKind.TRANSPORT, stop.name, fare)
        name_and_fare = self._in_season("fares", stop.starts_at.date(), stop.name, fare)
        return self._estimate(BudgetKind.TRANSPORT, *name_and_fare, booked)

    def _from_or_to_the_origin(self, link: Transfer) -> Iterator[BudgetLine]:
        """The flight or train that a way into town, or out of it, meets. It is not a stop, but it has a fare."""
        request, is_arrival = self.request, link.meets is TripEnd.ARRIVAL
        origin = self.atlas.destinations.get(request.origin_id or "")
        if not (origin and link.meets and link.via) or link.departure or is_long_haul(request, self.atlas):
            return
        given, terminal = request.arrival if is_arrival else request.departure, link.via[0 if is_arrival else -1]
        mode, ends = (given and given.mode) or LegMode.FLIGHT, [origin.name.of(request.language), terminal.name]
        if terminal.location and terminal.location.km_to(origin.base.location) > SAME_PLACE_KM:
            start, end = ends if is_arrival else reversed(ends)
            name = self._say("transfer", origin=start, town=end, how=self._say(f"by_{mode}"))
            fare = self._fares.between(mode, origin.base.location, terminal.location)
            name_and_fare = self._in_season("fares", self.day.date, name, fare)
            yield self._estimate(BudgetKind.TRANSPORT, *name_and_fare, self._untimed(mode))

    def _ticket(
        self, name: str, site: Site | None, listed: Money | None, booked: Reservation | None = None
    ) -> BudgetLine:
        if listed or not site:
            return self._listed(BudgetKind.TICKETS, name, listed, booked)
        estimate = ticket_estimate(site, self.atlas.towns[site.town_id], self.request.people)
        return self._estimate(BudgetKind.TICKETS, name, estimate, booked)

    def _booked_fare(self, stop: Stop, ticket: Reservation) -> Money | None:
        """None for a journey that leaves the table's prices, such as a flight from abroad."""
        start, end = stop.entrance, stop.location
        if not start or not end or start == end:
            return None
        one, other = (_town_near(at, self.atlas) for at in (start, end))
        if not one or not other or tariff_in(one.country).currency != tariff_in(other.country).currency:
            return None
        return self._fares.between(LegMode[ticket.kind.name], start, end, is_overnight=is_night_away(stop))

    def _legs(self) -> Iterator[BudgetLine]:
        fares, local, legs = self._fares, BudgetKind.LOCAL_TRANSPORT, [leg for leg in self.day.legs if leg.meters]
        kms = {mode: [leg.meters / 1000 for leg in legs if leg.mode is mode] for mode in LegMode}
        for mode in (mode for mode in TIMETABLED if mode is not LegMode.BOAT):  # to a booking that lies far off
            for km in kms[mode]:
                name = self._say("journey", how=self._say(f"by_{mode}"))
                yield self._estimate(BudgetKind.TRANSPORT, name, fares.door_to_door(mode, km))
        if crossings := list(by_road_and_water([leg for leg in legs if leg.mode is LegMode.BOAT])):
            vehicle = LegMode.MOTORBIKE if kms[LegMode.MOTORBIKE] else LegMode.CAR
            kms[vehicle] += [road for road, _ in crossings if road >= 1]
            yield self._estimate(local, self._say("boats"), fares.crossings([water for _, water in crossings]))
        ridden = {stop.mode for stop in self.day.stops if isinstance(stop, Transfer)} | {leg.mode for leg in legs}
        for vehicle in sorted(ridden & {LegMode.MOTORBIKE, LegMode.BICYCLE}):
            yield self._estimate(local, self._say(f"hire_{vehicle}"), fares.hire(vehicle), self._rental(vehicle))
        if kms[LegMode.MOTORBIKE]:
            yield self._estimate(local, self._say("fuel"), fares.fuel(sum(kms[LegMode.MOTORBIKE])))
        if kms[LegMode.CAR]:
            rate, price = fares.rides(kms[LegMode.CAR])
            yield self._estimate(local, self._say(f"rides_{rate}"), price, self._rental(LegMode.CAR))

    def _bed(self) -> Iterator[BudgetLine]:
        if not (place := lodging_after(self.day, self.plan)):
            return
        level, rooms = self.request.bed_level, ceil(self.request.people / 2)
        found = None if self._stay else self._getaways_room()
        if found and found.price:
            line = self._listed if found.status is FactStatus.VERIFIED else self._estimate
            yield line(BudgetKind.LODGING, found.name or place.name, found.price.times(rooms))
            return
        tariff = _tariff_at(place.location, self.atlas) if place.location else self.tariff
        hotel = hotel_at(place, self.plan, self.atlas)
        room = tariff_in("VN").hotel_room(hotel.price_class) if hotel else tariff.price("room", level)
        wording = "bed_named" if hotel else f"bed_{level}"
        name = self._say(wording, place=place.name, rooms=counted("rooms", rooms, self.request.language))
        if self.request.people == 1 and level is BudgetLevel.LOW and not (hotel or self._stay):
            name, room = self._say("bed_in_a_hostel", place=place.name), Money(room.amount / 2, room.currency)
        name_and_price = self._in_season("beds", self.day.date, name, room.times(rooms))
        yield self._estimate(BudgetKind.LODGING, *name_and_price, self._stay)

    def _in_season(
        self, of: Literal["fares", "beds"], day: date, name: str, price: Money | None
    ) -> tuple[str, Money | None]:
        """Over a holiday the price is dearer, and the name says by how much."""
        if not (price and (peak := self.tariff.peak(day, of))):
            return name, price
        holiday, factor = peak
        times = format_number(factor, self.request.language, 2, trim=True)
        return self._say(f"peak_{holiday}", name=name, factor=times), Money(price.amount * factor, price.currency)

    def _getaways_room(self) -> Fact | None:
        """The cheapest hotel whose page states its price. An outline, with no request, falls back on its estimate."""
        rooms = [fact for fact in self.plan.facts if fact.topic is FactTopic.LODGING and fact.price]
        rooms = [fact for fact in rooms if fact.status is FactStatus.VERIFIED] or ([] if self.plan.request else rooms)
        return min(rooms, key=lambda fact: total_of([fact.price], self.currency).amount, default=None)

    def _meal(self) -> Money:
        return meal_cost(None, self.request, self.currency)

    def _estimate(
        self, kind: BudgetKind, name: str, amount: Money | None, booked: Reservation | None = None
    ) -> BudgetLine:
        line = self._listed(kind, name, amount and amount.to(self.currency).rounded(), booked)
        return replace(line, basis=PriceBasis.ESTIMATED) if amount else line

    def _listed(
        self, kind: BudgetKind, name: str, amount: Money | None, booked: Reservation | None = None
    ) -> BudgetLine:
        basis = PriceBasis.LISTED if amount else PriceBasis.UNKNOWN
        name, booking_id = (booked.title, booked.booking_id or None) if booked else (name, None)
        return BudgetLine(kind, name, self.number, amount, basis, booking_id)

    def _say(self, key: str, **values: object) -> str:
        return say(key, self.request.language, **values)


def _other_bookings(plan: Plan, lines: list[BudgetLine]) -> Iterator[BudgetLine]:
    """Those with nothing to estimate, such as a companion's flight or a second room."""
    counted_already = {line.booking_id for line in lines}
    for booked in (each for each in plan.reservations if each.booking_id not in counted_already):
        kind = _KIND_OF_BOOKING.get(booked.kind, BudgetKind.TRANSPORT)
        day = request_of(plan).day_number([booked.start_date])
        yield BudgetLine(kind, booked.title, day, None, PriceBasis.UNKNOWN, booked.booking_id)


def _is_rented(booked: Reservation, day: Day) -> bool:
    return booked.kind is BookingKind.RENTAL and booked.start_date <= day.date <= (booked.end_date or booked.start_date)


def _vehicle_of(rental: Reservation) -> LegMode:
    """A car, unless its title names another."""
    title, names = f" {fold(rental.title)} ", data.table("vocabulary/requests")["phrases"]
    for vehicle in (LegMode.MOTORBIKE, LegMode.BICYCLE):
        if any(f" {fold(name)} " in title for each in names[f"MODE:{vehicle}"].values() for name in listed(each)):
            return vehicle
    return LegMode.CAR


def _currency_of(plan: Plan, atlas: Atlas) -> str:
    """That of its `cost`. A trip that was put together by hand takes that of its first night or stop."""
    if plan.cost:
        return plan.cost.currency
    nights = (day.overnight.location for day in plan.days if day.overnight)
    if not (at := next(filter(None, (*nights, *(stop.location for stop in plan.stops))), None)):
        return "VND" if plan.days[0].time_zone == VIETNAM_ZONE else tariff_in("").currency
    return town.currency if (town := _town_near(at, atlas)) else tariff_in("").currency


def _town_near(location: Coordinates, atlas: Atlas) -> Town | None:
    town = atlas.nearest_town(location)
    return town if town.location.km_to(location) <= IN_COUNTRY_KM else None


def _tariff_at(location: Coordinates, atlas: Atlas) -> Tariff:
    if not (town := _town_near(location, atlas)):
        return tariff_in("")
    return tariff_in(town.country, town.id if town.location.km_to(location) <= IN_TOWN_KM else "")
