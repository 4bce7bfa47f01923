from typing import TYPE_CHECKING, Protocol

from domain.catalog.site import Site as Place
from domain.i18n import Language
from domain.pagination import PageRequest
from domain.trips.callers import Caller

if TYPE_CHECKING:
    from schema.catalog.destination import Destination
    from schema.catalog.restaurant import Restaurant
    from schema.catalog.review import Rating, Review
    from schema.catalog.site import Site
    from schema.catalog.town import Town
    from schema.catalog.wiki import EnrichedDescription, Image
    from schema.pagination import Connection


class CatalogLookups(Protocol):
    """Batched reads by an ID that the catalog once handed out. Nothing is ever deleted, so each finds its answer."""

    async def site(self, id: str) -> "Site": ...

    async def restaurant(self, id: str) -> "Restaurant": ...

    async def destination(self, id: str) -> "Destination": ...

    async def town(self, id: str) -> "Town": ...

    async def parts(self, site_id: str) -> "list[Site]": ...

    async def rating(self, site_id: str) -> "Rating": ...

    async def review_by(self, user_id: str, site_id: str) -> "Review | None": ...

    async def review_page(self, site_id: str, request: PageRequest) -> "Connection[Review]": ...

    async def images(self, place: Place) -> "list[Image] | None": ...

    async def enriched_description(self, place: Place, language: Language) -> "EnrichedDescription": ...


class Callers(Protocol):
    async def caller(self) -> Caller | None: ...


class ReviewContext(Protocol):
    """For the fields that depend on who asks."""

    catalog: CatalogLookups
    trips: Callers
