"""The towns of a trip, and the ways between them and what is fixed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from domain.catalog.destination import Town
from domain.clock import round_up
from domain.geo import Coordinates
from domain.itinerary.context import PlanContext, neighbours_of
from domain.itinerary.limits import DAY_TRIP_KM
from domain.itinerary.plan import tickets_in
from domain.itinerary.stops import BookingKind, Reservation, TripEnd
from domain.itinerary.themes import is_a_famous_pass, is_worth_a_stop
from domain.planner.outline.bases import LODGING_KM, lodgings_of, ring_of
from domain.planner.outline.circuits import towns_passed
from domain.planner.outline.model import Base, Night, RouteDay
from domain.planner.outline.transfers import Connection, connect
from domain.planner.outline.trip_ends import preference_at
from domain.planner.task import Task
from domain.travel.network import Hours, TravelOption, TravelPreference
from domain.travel.roads import Waypoint, minutes_from

ON_THE_WAY = 1.15  # times the straight line
OUT_OF_TOWN, BESIDE_THE_ROAD = 40, 45  # minutes: from either end, and added to the drive
SAME_TOWN_KM = 15
SAME_STAY_KM = 35  # a hotel this near a town serves it


@dataclass(frozen=True)
class Region:
    task: Task
    usual: Sequence[Town | None] = ()  # as planned: where the trip starts, then where each day ends
    _bases: dict[Coordinates, Base] = field(default_factory=dict)

    @property
    def context(self) -> PlanContext:
        return self.task.context

    @cached_property
    def booked_before(self) -> set[Coordinates | None]:
        return {place.location for each in self._bookings_before for place in (each.start, each.end) if place} - {None}

    @property
    def _bookings_before(self) -> Sequence[Reservation]:
        plan = self.task.previous
        return [*plan.reservations, *tickets_in(plan.days)] if plan and self.task.keeps_route else ()

    def along(self, route: Sequence[RouteDay]) -> "Region":
        """A booking may be gone, so a night that it fixed says little of where the traveller wants to be."""
        stays = (each for each in self._bookings_before if each.nights or each.site_id)  # a ticket may be for a cruise
        beds = {place.location for each in stays for place in (each.start, each.end) if place}

        def town_of(night: Night) -> Town | None:
            if night.location and night.location in beds:
                return _nearest(self.context.towns, night.location)
            return night.lodging.town if night.lodging and night.location not in self.booked_before else None

        return replace(self, usual=[town_of(night) for night in (route[0].start, *(day.end for day in route))])

    @cached_property
    def towns(self) -> list[Town]:
        """Where it may sleep."""
        context, stays = self.context, (each for each in self.context.reservations if each.kind is BookingKind.LODGING)
        booked = [self.base_at(stay.start.location).town for stay in stays if stay.start and stay.start.location]
        near = [town for town in booked if town.id and context.km_from_trip(town.location) < DAY_TRIP_KM]
        bases = (destination.base for destination in context.destinations)
        return list(dict.fromkeys([*filter(None, self.usual), *bases, *near]))

    def nearest(self, location: Coordinates) -> Town:
        return _nearest(self.towns, location)

    def km_from(self, location: Coordinates) -> float:
        return self.nearest(location).location.km_to(location)

    def base_in(self, town: Town) -> Base:
        """The lodging that the request gave, or else the middle of the hotel quarter."""
        return lodgings_of(self.context.request, self.context.atlas).get(town) or Base(town, Waypoint.in_town(town))

    def base_at(self, location: Coordinates) -> Base:
        if location not in self._bases:
            town = self.context.town_at(location, LODGING_KM)
            self._bases[location] = Base(town, Waypoint.in_town(town, location))
        return self._bases[location]

    def night_at(self, location: Coordinates | None) -> Night:
        return Night.at(self.base_at(location), self.context.request.language) if location else Night(None)

    def ring_of(self, town: Town) -> tuple[Town, ...]:
        return ring_of(town, self.context)

    def sight_towns(self, base: Base, coming_from: Town | None, slept_in: set[str], *, by_road: bool) -> frozenset[str]:
        """Its own sites, those along the way to it, and those of the towns that were named and have no stay."""
        ring, here = self.ring_of(base.town), base.town.location
        unslept = [town for town in self._named_towns if town.id not in slept_in]
        others = {town.id for town in unslept if town.location.km_to(here) <= DAY_TRIP_KM}
        if coming_from and coming_from != base.town and coming_from in ring:
            return towns_passed(ring, coming_from, base.town) | others
        if coming_from:
            direct, start = coming_from.location.km_to(here), coming_from.location
            passed = (town for town in self.context.towns if by_road or town.id not in slept_in)
            others |= {t.id for t in passed if start.km_to(t.location) + t.location.km_to(here) <= ON_THE_WAY * direct}
        return frozenset(town.id for town in (*ring, coming_from) if town) | others

    def has_a_sight_between(self, start: Base, end: Base) -> bool:
        """A famous one beside the road: a pass, or another that lies well out of both towns."""
        context, towns = self.context, self.sight_towns(end, start.town, set(), by_road=True)
        there = (site for site in context.sights.allowed.values() if site.town_id in towns)
        sites = [site for site in there if is_worth_a_stop(site, context.town_of(site))]
        points = [*map(context.waypoint_of, sites), end.waypoint]
        outs, ons = minutes_from([start.waypoint, end.waypoint], points, context.legs.mobility)
        return any(
            out + on - outs[-1] <= BESIDE_THE_ROAD and (min(out, on) > OUT_OF_TOWN or is_a_famous_pass(site))
            for site, out, on in zip(sites, outs, ons, strict=False)
        )

    def connect(
        self, start: Base, end: Base, hours: Hours | None = None, at: TripEnd | None = None
    ) -> Connection | None:
        """`at` marks the way from or to home, which may have a mode of its own."""
        context = self.context
        if context.is_by_hand:  # it has legs, and no transfers
            leg = context.legs.leg(start.location, end.location, may_fly=True)
            return Connection(start, end, TravelOption(leg.mode, round_up(leg.minutes), leg.meters)) if leg else None
        return connect(start, end, preference_at(context, at) if at else TravelPreference.of(context.request), hours)

    @cached_property
    def _named_towns(self) -> set[Town]:
        """Of a region, the route chooses which are seen."""
        context = self.context
        places = (each for each in context.destinations if not each.is_region)
        musts = (context.town_of(context.sites[id]) for id in context.sights.must)
        neighbours = neighbours_of(context.request, context.atlas)
        return {*(town for each in places for town in each.towns), *musts, *neighbours}


def _nearest(towns: Sequence[Town], location: Coordinates) -> Town:
    return min(towns, key=lambda town: town.location.km_to(location))
