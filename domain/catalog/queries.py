from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from domain.catalog.destination import Destination, Town
from domain.catalog.filters import DestinationFilter, PlaceFilter
from domain.catalog.ports import Catalog
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.pagination import Page, PageRequest


class BrowsableCatalog(Catalog, Protocol):
    """What the API reads of the catalog. A list is ordered by its search, else by distance, else by prominence."""

    async def destinations(self, ids: Collection[str]) -> Mapping[str, Destination]:
        """Those of the destinations that exist, removed ones included."""

    async def towns(self, ids: Collection[str]) -> Mapping[str, Town]:
        """Those of the towns that exist, removed ones included."""

    async def parts_of(self, site_ids: Collection[str]) -> Sequence[Site]:
        """The listed parts of these sites, the most prominent first."""

    async def list_sites(self, wanted: PlaceFilter, page: PageRequest) -> Page[Site]: ...

    async def list_restaurants(self, wanted: PlaceFilter, page: PageRequest) -> Page[Restaurant]: ...

    async def list_destinations(self, wanted: DestinationFilter, page: PageRequest) -> Page[Destination]: ...
