"""The towns of a planned trip, and the ways between them and what was booked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.catalog.destination import Town
from domain.clock import local, minute_of
from domain.geo import Coordinates
from domain.i18n import Language
from domain.itinerary.context import PlanContext
from domain.itinerary.plan import Plan
from domain.itinerary.stops import BookingKind, Reservation, Transfer
from domain.planner.outline.route import DAY_TRIP_KM
from domain.planner.outline.transfers import Base, Connection
from domain.travel.legs import Leg, LegMode
from domain.travel.network import TravelNetwork, TravelPreference
from domain.travel.roads import Mobility, Roads, Waypoint
from domain.weather.lookup import time_zone_at

SAME_STAY_KM = 35  # a hotel this near a town serves it
ON_ITS_LAND_KM = 60
LONGEST_RIDE = 150  # minutes; a longer way is a transfer of its own
WITH_THE_LUGGAGE = 10


@dataclass(frozen=True)
class Way:
    """Between two fixed points: a ride, which becomes a leg, or a move, which becomes an estimated transfer."""

    minutes: int
    move: Connection | None = None

    @property
    def with_time_to_spare(self) -> int:
        """A long way is only an estimate, and a booking does not wait."""
        return self.minutes + (self.minutes // 10 if self.move else 0)

    def transfers(self, leaves: int, language: Language) -> list[Transfer]:
        if not self.move:
            return []
        at = local(leaves, self.move.start.town.time_zone)
        return [self.move.leaving_at(at.date(), minute_of(at), language)]


@dataclass(frozen=True)
class Region:
    context: PlanContext
    usual: list[Town | None]  # as planned: where the trip starts, then where each day ends. None when not in it
    towns: list[Town]  # where it may sleep

    @classmethod
    def of(cls, plan: Plan, reservations: Sequence[Reservation], context: PlanContext) -> "Region":
        destinations = [context.atlas.destinations[id] for id in context.request.destination_ids]
        wanted = [town for destination in destinations for town in destination.towns]
        hotels = {stay.start.location for stay in plan.reservations if stay.start and stay.kind is BookingKind.LODGING}
        usual: list[Town | None] = []
        for day in plan.days:
            by_sleeper = day.stops and isinstance(day.stops[-1], Transfer)
            if not (day.end and day.overnight and (day.overnight.location or by_sleeper)):
                usual.append(None)
            elif day.end in hotels:  # the booking may be gone
                usual.append(_nearest(wanted, day.end))
            elif day.visits and day.visits[-1].ends_at.date() > day.date:  # on board
                usual.append(context.town_of(context.sites[day.visits[-1].site_id]))
            else:
                usual.append(context.atlas.nearest_town(day.end))
        first, last = plan.days[0].start, plan.days[-1].end
        ends = [town if at and (town := _nearest(wanted, at)).location.km_to(at) < 15 else None for at in (first, last)]
        usual = [ends[0], *usual[:-1], ends[1]]
        stays = (stay.start.location for stay in reservations if stay.start and stay.kind is BookingKind.LODGING)
        booked = [town for at in stays if at and (town := context.atlas.nearest_town(at)).location.km_to(at) < 60]
        near = [town for town in booked if _nearest(wanted, town.location).location.km_to(town.location) < DAY_TRIP_KM]
        bases = (destination.base for destination in destinations)
        return cls(context, usual, list(dict.fromkeys([*filter(None, usual), *bases, *near])))

    def nearest(self, location: Coordinates) -> Town:
        return _nearest(self.towns, location)

    def km_from(self, location: Coordinates) -> float:
        return self.nearest(location).location.km_to(location)

    def base_in(self, town: Town) -> Base:
        """The lodging that the request gave, or else the middle of the hotel quarter."""
        given = (self.context.request.start, *(stay.location for stay in self.context.request.stays))
        own = next((at for at in given if at and self.nearest(at) == town and self.km_from(at) < ON_ITS_LAND_KM), None)
        return Base(town, Waypoint.in_town(town, own))

    def door_at(self, location: Coordinates) -> Base:
        town = self.context.atlas.nearest_town(location)
        if town.location.km_to(location) <= ON_ITS_LAND_KM:
            return Base(town, Waypoint.in_town(town, location))
        return Base(replace(self.context.town_at(location), time_zone=time_zone_at(location)), Waypoint(location))

    def home(self, *, at_the_end: bool) -> Base | None:
        request = self.context.request
        if at_the_end and request.end:
            return self.door_at(request.end)
        town = self.context.atlas.destinations[request.origin_id].base if request.origin_id else None
        return Base(town, Waypoint.in_town(town)) if town else None

    def seen_from(self, town: Town, slept_in: set[Town]) -> frozenset[str]:
        """Its own sites, and day trips to the towns that have no stay of their own."""
        others = [other for other in slept_in if other.location.km_to(town.location) > SAME_STAY_KM]
        return frozenset(
            each.id
            for each in {self.context.town_of(site) for site in self.context.sites.values()}
            if each.location.km_to(town.location) <= DAY_TRIP_KM
            if not any(each.location.km_to(other.location) < 10 for other in others)
        )

    def ride(self, start: Coordinates | None, end: Coordinates | None) -> Leg | None:
        """With luggage, even those who see the sights on foot take a car."""
        if not (start and end):
            return None
        waypoints, mobility = [self.door_at(start).waypoint, self.door_at(end).waypoint], self.context.ways.mobility
        return Roads(waypoints, mobility if mobility.is_motorised else Mobility(LegMode.CAR, 1.0)).leg(*waypoints)

    def ride_minutes(self, start: Coordinates | None, end: Coordinates | None) -> int:
        return leg.minutes if (leg := self.ride(start, end)) else 0

    def move(self, start: Base, end: Base) -> Connection | None:
        passage = TravelNetwork([start.waypoint, end.waypoint], TravelPreference.of(self.context.request)).by_day(
            start.waypoint, end.waypoint
        )
        return Connection(start, end, passage) if passage else None

    def way(self, start: Coordinates | None, end: Coordinates | None) -> Way:
        if not (start and end) or start == end:
            return Way(0)
        minutes = self.ride_minutes(start, end)
        move = self.move(self.door_at(start), self.door_at(end)) if minutes > LONGEST_RIDE else None
        return Way(move.passage.minutes, move) if move else Way(minutes + WITH_THE_LUGGAGE)


def _nearest(towns: Sequence[Town], location: Coordinates) -> Town:
    return min(towns, key=lambda town: town.location.km_to(location))
