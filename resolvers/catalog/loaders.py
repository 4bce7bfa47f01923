from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import cache, partial
from typing import TypeVar

from strawberry.dataloader import DataLoader

from domain.catalog.site import Site as Place
from domain.i18n import Language
from domain.pagination import PageRequest
from resolvers.catalog.services import CatalogServices
from schema.catalog.destination import Destination
from schema.catalog.restaurant import Restaurant
from schema.catalog.review import Rating, Review
from schema.catalog.site import Site
from schema.catalog.town import Town
from schema.catalog.wiki import EnrichedDescription, Image
from schema.pagination import Connection, connection

Value = TypeVar("Value")
Shown = TypeVar("Shown")


class CatalogLoaders:
    def __init__(self, services: CatalogServices) -> None:
        self.services = services
        self.sites = _by_id(services.catalog.sites, Site.of)
        self.restaurants = _by_id(services.catalog.restaurants, Restaurant.of)
        self.destinations = _by_id(services.catalog.destinations, Destination.of)
        self._towns = _by_id(services.catalog.towns, Town.of)
        self._parts = DataLoader(self._parts_of)
        self.reviews = _by_id(services.reviews.by_id, Review.of)
        self._ratings = _by_id(services.reviews.ratings, Rating.of)
        self._images = DataLoader(self._images_of)
        # A loader for each value of a field's argument.
        self._reviews_by = cache(lambda user_id: _by_id(partial(services.reviews.written_by, user_id), Review.of))
        self._review_pages = cache(lambda request: DataLoader(partial(self._review_pages_of, request)))
        self._descriptions = cache(lambda language: DataLoader(partial(self._descriptions_of, language)))

    async def site(self, id: str) -> Site:
        return await _existing(self.sites, id)

    async def restaurant(self, id: str) -> Restaurant:
        return await _existing(self.restaurants, id)

    async def destination(self, id: str) -> Destination:
        return await _existing(self.destinations, id)

    async def town(self, id: str) -> Town:
        return await _existing(self._towns, id)

    async def parts(self, site_id: str) -> list[Site]:
        return await self._parts.load(site_id)

    async def rating(self, site_id: str) -> Rating:
        return await _existing(self._ratings, site_id)

    async def review_by(self, user_id: str, site_id: str) -> Review | None:
        return await self._reviews_by(user_id).load(site_id)

    async def review_page(self, site_id: str, request: PageRequest) -> Connection[Review]:
        return await self._review_pages(request).load(site_id)

    async def images(self, place: Place) -> list[Image] | None:
        return await self._images.load(place)

    async def enriched_description(self, place: Place, language: Language) -> EnrichedDescription:
        return await self._descriptions(language).load(place)

    async def _review_pages_of(self, request: PageRequest, ids: list[str]) -> list[Connection[Review]]:
        pages = await self.services.reviews.pages(ids, request)
        return [connection(pages[id], Review.of) for id in ids]

    async def _images_of(self, places: list[Place]) -> list[list[Image] | None]:
        found = await self.services.encyclopedia.images(places)
        return [None if images is None else [Image.of(image) for image in images] for images in found]

    async def _descriptions_of(self, language: Language, places: list[Place]) -> list[EnrichedDescription]:
        found = await self.services.encyclopedia.articles(places, language)
        return [EnrichedDescription.of(article, place, language) for article, place in zip(found, places, strict=True)]

    async def _parts_of(self, ids: list[str]) -> list[list[Site]]:
        parts = await self.services.catalog.parts_of(ids)
        return [[Site.of(part) for part in parts if part.part_of == id] for id in ids]


def _by_id(
    fetch: Callable[[Collection[str]], Awaitable[Mapping[str, Value]]], show: Callable[[Value], Shown]
) -> DataLoader[str, Shown | None]:
    async def load(ids: list[str]) -> list[Shown | None]:
        found = await fetch(ids)
        return [show(found[id]) if id in found else None for id in ids]

    return DataLoader(load)


async def _existing(loader: DataLoader[str, Shown | None], id: str) -> Shown:
    if (found := await loader.load(id)) is None:
        raise LookupError(f"The catalog lacks {id}.")
    return found
