from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from domain.catalog.area import Bounds
from domain.catalog.destination import Destination
from domain.catalog.entry import CatalogEntry, Origin
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.geo import Coordinates

T = TypeVar("T")


class CatalogEdit(Protocol):
    """One change to the catalog, during which nothing else changes it."""

    async def sites(self, ids: Collection[str], around: Bounds | None = None) -> list[CatalogEntry[Site]]:
        """Those with these IDs; with `around`, also the listed ones that lie there or are curated."""

    async def restaurants(
        self, ids: Collection[str], around: Bounds | None = None
    ) -> list[CatalogEntry[Restaurant]]: ...

    async def add_destination(self, destination: Destination, origin: Origin) -> None: ...

    async def save(self, entries: Sequence[CatalogEntry[Any]]) -> None: ...


@dataclass(frozen=True, slots=True)
class Locale:
    country: str
    time_zone: str
    currency: str | None  # None where we have no exchange rate for it


class Locales(Protocol):
    def __call__(self, location: Coordinates, /) -> Locale | None:
        """None on the open sea."""


class Track(Protocol):
    def __call__(self, items: Iterable[T], step: str, /) -> Iterable[T]:
        """The same items, while showing how far the step has come."""
