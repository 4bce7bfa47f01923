"""A `Catalog` with no database, for tests of what reads one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from adapters.catalog_files import read_bundled
from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination
from domain.catalog.names import atlas_of
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site

Place = TypeVar("Place", Site, Restaurant)


class InMemoryCatalog:
    def __init__(
        self, destinations: Iterable[Destination], sites: Iterable[Site] = (), restaurants: Iterable[Restaurant] = ()
    ) -> None:
        self._sites = {site.id: site for site in sorted(sites, key=lambda site: (-site.prominence, site.id))}
        self._restaurants = {place.id: place for place in sorted(restaurants, key=lambda place: place.id)}
        self._atlas = atlas_of(destinations, (site for site in self._sites.values() if not site.removed))

    async def atlas(self) -> Atlas:
        return self._atlas

    async def sites(self, ids: Collection[str]) -> Mapping[str, Site]:
        return {id: self._sites[id] for id in ids if id in self._sites}

    async def restaurants(self, ids: Collection[str]) -> Mapping[str, Restaurant]:
        return {id: self._restaurants[id] for id in ids if id in self._restaurants}

    async def sites_in(self, town_ids: Collection[str]) -> Sequence[Site]:
        return _listed(self._sites.values(), town_ids)

    async def restaurants_in(self, town_ids: Collection[str]) -> Sequence[Restaurant]:
        return _listed(self._restaurants.values(), town_ids)


def _listed(places: Iterable[Place], town_ids: Collection[str]) -> list[Place]:
    towns: dict[str, list[Place]] = {id: [] for id in town_ids}
    for place in places:
        if place.town_id in towns and not place.removed:
            towns[place.town_id].append(place)
    return [place for listed in towns.values() for place in listed[:400]]


@cache
def bundled() -> InMemoryCatalog:
    contents = read_bundled()
    return InMemoryCatalog(contents.destinations, contents.sites, contents.restaurants)
