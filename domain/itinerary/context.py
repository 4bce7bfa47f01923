"""All that planning and editing need to know besides the plan. It is read first, so that the work waits on nothing."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, Town
from domain.catalog.ports import Catalog
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.costs import ticket_cost, ticket_estimate
from domain.itinerary.legs import Legs
from domain.itinerary.plan import Day, Plan, seen_in
from domain.itinerary.shortlist import shortlist, site_standing
from domain.itinerary.sights import Sights, sights_for, with_piers
from domain.itinerary.stops import Meal, Reservation, Stop, Visit
from domain.money import Money
from domain.requests.hotels import Geocoder
from domain.requests.model import A_TOUR_DAYS, TripRequest
from domain.travel.ports import Router
from domain.travel.roads import Mobility, Waypoint
from domain.travel.stopovers import stopovers_for
from domain.weather.lookup import place_meant
from domain.weather.ports import Weather

T = TypeVar("T")
IN_TOWN_KM = 25
NEIGHBOUR_KM, DAYS_WITH_A_NEIGHBOUR = 30, 3


@dataclass(frozen=True)
class Services:
    catalog: Catalog
    weather: Weather
    router: Router | None = None
    geocoder: Geocoder | None = None


@dataclass(frozen=True)
class PlanContext:
    services: Services
    request: TripRequest  # the defaults, with no destination, in a trip that was put together by hand
    atlas: Atlas
    sites: dict[str, Site]  # of the towns that the plan touches
    restaurants: dict[str, Restaurant]
    sights: Sights  # which of them the request allows
    legs: Legs  # a cache, and so the one part that changes
    reservations: tuple[Reservation, ...]

    @property
    def is_by_hand(self) -> bool:
        return not self.request.destination_ids

    @property
    def currency(self) -> str | None:
        return None if self.is_by_hand else self.destinations[0].base.currency

    @cached_property
    def destinations(self) -> list[Destination]:
        return [self.atlas.destinations[id] for id in self.request.destination_ids]

    @cached_property
    def towns(self) -> list[Town]:
        return towns_of(self.request, self.atlas)

    @cached_property
    def stopovers(self) -> list[Town]:
        return stopovers_for(self.request, self.atlas, self.sites)

    @cached_property
    def circuits(self) -> list[tuple[Town, ...]]:
        """The loops that lie wholly within the trip's destinations."""
        ids = {town.id for town in self.towns}
        loops = dict.fromkeys(each.circuit for each in (*self.destinations, *self.atlas.destinations.values()))
        return [tuple(self.atlas.towns[id] for id in loop) for loop in loops if loop and ids.issuperset(loop)]

    def km_from_trip(self, location: Coordinates) -> float:
        return min(town.location.km_to(location) for town in self.towns)

    def is_must(self, visit: Visit) -> bool:
        seen = {visit.site_id, self.sites[visit.site_id].part_of, *visit.part_ids}
        return not seen.isdisjoint(self.request.must_visit_site_ids)

    def musts_in(self, stops: Iterable[Stop]) -> list[str]:
        """The must-visits that these stops see, as a whole or in a part."""
        seen = seen_in(stops)
        wholes = {self.sites[id].part_of for id in seen if id in self.sites}
        return [id for id in self.request.must_visit_site_ids if id in seen or id in wholes]

    def unseen_destinations(self, stops: Iterable[Stop]) -> list[Destination]:
        towns = {self.sites[id].town_id for id in seen_in(stops) if id in self.sites}
        return [destination for destination in self.destinations if towns.isdisjoint(destination.town_ids)]

    def place_of(self, stop: Stop) -> Site | Restaurant | None:
        if isinstance(stop, Visit):
            return self.sites.get(stop.site_id)
        return self.restaurants.get(stop.restaurant_id or "") if isinstance(stop, Meal) else None

    def town_of(self, place: Site | Restaurant) -> Town:
        return self.atlas.towns[place.town_id]

    def waypoint_of(self, site: Site) -> Waypoint:
        return Waypoint.of_site(site, self.town_of(site))

    def likely_ticket(self, site: Site, currency: str) -> Money | None:
        """What the budget counts for a visit: its listed price, or else an outing's estimate."""
        people = self.request.people
        price = ticket_cost(site, people, currency) or ticket_estimate(site, self.town_of(site), people)
        return price and price.to(currency)

    def town_at(self, location: Coordinates, within_km: float = IN_TOWN_KM) -> Town:
        """One of ours, or else a nameless one with that position's clock."""
        town = self.atlas.nearest_town(location)
        return town if town.location.km_to(location) <= within_km else place_meant(self.atlas, None, location)

    def town_of_day(self, day: Day) -> Town | None:
        """Where most of the day is spent."""
        if day.visits:
            return self.town_of(self.sites[max(day.visits, key=lambda visit: visit.minutes).site_id])
        location = next((stop.location for stop in day.stops if stop.location), day.end)
        return self.town_at(location) if location else None

    async def run_on_real_roads(self, work: Callable[[], T]) -> T:
        """Runs `work` off the event loop. With a router, a first run finds out which roads to ask for."""
        if self.services.router and self.legs.mobility.is_motorised:
            with suppress(Refusal):
                await asyncio.to_thread(work)
            await self.legs.survey(self.services.router)
        return await asyncio.to_thread(work)


def towns_of(request: TripRequest, atlas: Atlas) -> list[Town]:
    """Those of its destinations. A place that is avoided is left out of the wider ones."""
    avoided, towns = atlas.town_ids(request.avoid_destinations), list[Town]()
    for destination in (atlas.destinations[id] for id in request.destination_ids):
        towns += [town for town in destination.towns if town.id not in avoided] or destination.towns
    return list(dict.fromkeys(towns))


def neighbours_of(request: TripRequest, atlas: Atlas) -> list[Town]:
    """Who writes of a few days in Đà Nẵng expects to see Hội An. A form is taken at its word."""
    if not request.text or len(request.destination_ids) != 1 or request.days < DAYS_WITH_A_NEIGHBOUR:
        return []
    base = atlas.destinations[request.destination_ids[0]].base
    barred = atlas.town_ids((*request.destination_ids, *request.avoid_destinations, request.origin_id or ""))
    great = (town for town in atlas.towns.values() if town.standing == 5 and town.id not in barred)
    return [town for town in great if town.location.km_to(base.location) <= NEIGHBOUR_KM and not base.island]


def request_of(plan: Plan) -> TripRequest:
    return plan.request or TripRequest(
        destination_ids=(), start_date=plan.days[0].date, days=len(plan.days), language=plan.language
    )


async def context_of(
    services: Services, plan: Plan, site_ids: Collection[str] = (), restaurant_ids: Collection[str] = ()
) -> PlanContext:
    """The IDs are of places that may join the plan. Unknown ones are passed over."""
    return await load_context(services, request_of(plan), plan.days, (), plan.reservations, site_ids, restaurant_ids)


async def load_context(
    services: Services,
    request: TripRequest,
    days: Sequence[Day] = (),
    more_stops: Sequence[Stop] = (),
    reservations: Sequence[Reservation] = (),
    site_ids: Collection[str] = (),
    restaurant_ids: Collection[str] = (),
) -> PlanContext:
    catalog, stops = services.catalog, [*(stop for day in days for stop in day.stops), *more_stops]
    atlas = await catalog.atlas()
    tickets = (booked.site_id for booked in reservations if booked.site_id)
    visited = (stop.site_id for stop in stops if isinstance(stop, Visit))
    named = await catalog.sites([*request.must_visit_site_ids, *site_ids, *tickets, *visited])
    table_ids = {*restaurant_ids, *(s.restaurant_id for s in stops if isinstance(s, Meal) and s.restaurant_id)}
    tables = await catalog.restaurants(table_ids) if table_ids else {}
    needed = {*request.destination_ids, *(site.town_id for site in named.values())}
    if needed - atlas.destinations.keys() - atlas.towns.keys():
        raise Refusal(ErrorCode.NOT_FOUND, "destination_removed")
    stopovers = [town.id for town in stopovers_for(request, atlas, named)]
    avoided = atlas.town_ids(request.avoid_destinations)
    wanted = [*(town.id for town in towns_of(request, atlas)), *(id for id in stopovers if id not in avoided)]
    wanted += [town.id for town in neighbours_of(request, atlas)]
    if request.days >= A_TOUR_DAYS:  # there is time to see the town that a must-visit leads to
        wanted += [named[id].town_id for id in request.must_visit_site_ids if id in named]
    towns = list(dict.fromkeys([*wanted, *stopovers, *(site.town_id for site in named.values())]))
    listed, eateries = await catalog.sites_in(towns), await catalog.restaurants_in(towns)

    def build() -> PlanContext:
        sites = with_piers({site.id: site for site in shortlist(listed, site_standing)} | dict(named))
        restaurants = {place.id: place for place in shortlist(eateries)} | dict(tables)
        sights = sights_for(request, sites, set(wanted or towns), atlas.towns)
        legs = Legs(days, reservations, Mobility.of(request), atlas, sites.values())
        return PlanContext(services, request, atlas, sites, restaurants, sights, legs, tuple(reservations))

    return await asyncio.to_thread(build)
