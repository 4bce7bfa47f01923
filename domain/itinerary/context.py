"""All that editing needs to know besides the plan. It is read first, so that the work itself waits on nothing."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.errors import Refusal
from domain.geo import Coordinates
from domain.itinerary.legs import Legs
from domain.itinerary.plan import Day, Plan
from domain.itinerary.sights import Sights, sights_for
from domain.itinerary.stops import Meal, Reservation, Stop, Visit
from domain.planner.planner import Planner
from domain.planner.prizes import worth
from domain.requests.model import TripRequest
from domain.travel.roads import Mobility
from domain.weather.lookup import place_meant

T = TypeVar("T")

IN_TOWN_KM = 25


@dataclass
class PlanContext:
    planner: Planner
    request: TripRequest  # the defaults, in a trip that was put together by hand
    atlas: Atlas
    sites: dict[str, Site]  # of the towns that the plan touches
    restaurants: dict[str, Restaurant]
    sights: Sights
    ways: Legs
    reservations: tuple[Reservation, ...] = ()
    router_failed: bool = False

    @property
    def currency(self) -> str | None:
        ids = self.request.destination_ids
        return self.atlas.destinations[ids[0]].base.currency if ids else None

    def is_must(self, visit: Visit) -> bool:
        seen = {visit.site_id, self.sites[visit.site_id].part_of, *visit.part_ids}
        return not seen.isdisjoint(self.request.must_visit_site_ids)

    def worth_of(self, visit: Visit) -> float:
        return worth(self.sites[visit.site_id], self.request)

    def place_of(self, stop: Stop) -> Site | Restaurant | None:
        if isinstance(stop, Visit):
            return self.sites.get(stop.site_id)
        return self.restaurants.get(stop.restaurant_id or "") if isinstance(stop, Meal) else None

    def town_of(self, place: Site | Restaurant) -> Town:
        return self.atlas.towns[place.town_id]

    def town_at(self, location: Coordinates) -> Town:
        """One of ours, or else a nameless one with that position's clock."""
        town = self.atlas.nearest_town(location)
        return town if town.location.km_to(location) <= IN_TOWN_KM else place_meant(self.atlas, None, location)

    def town_of_day(self, day: Day) -> Town | None:
        """Where most of the day is spent."""
        if day.visits:
            return self.town_of(self.sites[max(day.visits, key=lambda visit: visit.minutes).site_id])
        location = next((stop.location for stop in day.stops if stop.location), day.end)
        return self.town_at(location) if location else None

    async def work_out(self, work: Callable[[], T]) -> T:
        """Runs `work` off the event loop. With a router, a first run finds out which roads to ask for."""
        if self.planner.router and self.ways.mobility.is_motorised:
            with suppress(Refusal):
                await asyncio.to_thread(work)
            self.router_failed = not await self.ways.survey(self.planner.router)
        return await asyncio.to_thread(work)


async def load_context(
    planner: Planner, plan: Plan, site_ids: Collection[str] = (), restaurant_ids: Collection[str] = ()
) -> PlanContext:
    """The IDs are of places that may join the plan. Unknown ones are passed over."""
    catalog, stops = planner.catalog, [stop for day in plan.days for stop in day.stops]
    request = plan.request or TripRequest(
        destination_ids=(), start_date=plan.days[0].date, days=len(plan.days), language=plan.language
    )
    atlas = await catalog.atlas()
    planned = [stop.site_id for stop in stops if isinstance(stop, Visit)]
    named = await catalog.sites({*site_ids, *planned, *request.must_visit_site_ids})
    booked = [stop.restaurant_id for stop in stops if isinstance(stop, Meal) and stop.restaurant_id]
    tables = await catalog.restaurants({*restaurant_ids, *booked})
    towns = {town.id for id in request.destination_ids for town in atlas.destinations[id].towns}
    towns |= {site.town_id for site in named.values()}
    sites = {site.id: site for site in await catalog.sites_in(sorted(towns))} | dict(named)
    restaurants = {place.id: place for place in await catalog.restaurants_in(sorted(towns))} | dict(tables)

    def assemble() -> PlanContext:
        sights = sights_for(replace(request, must_visit_site_ids=()), sites, towns, atlas.towns)
        with_piers = sites | sights.allowed | {id: site for id, (site, _) in sights.barred.items()}
        ways = Legs(plan.days, Mobility.of(request), atlas, list(with_piers.values()))
        return PlanContext(planner, request, atlas, with_piers, restaurants, sights, ways, plan.reservations)

    return await asyncio.to_thread(assemble)
