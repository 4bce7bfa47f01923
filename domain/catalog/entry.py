"""A place as its own source states it, and what other sources add. The two are kept apart, so either can change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Generic, TypeVar

from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.geo import Coordinates
from domain.i18n import Text
from domain.money import Money

AGREE_KM = 0.3  # two positions this close confirm each other
BESIDE_CURATED = 3  # the highest prominence that open data earns in Vietnam, whose landmarks are curated

Place = TypeVar("Place", Site, Restaurant)


class Origin(StrEnum):
    CURATED = "curated"
    OSM = "osm"
    FILE = "file"


@dataclass(frozen=True, slots=True, kw_only=True)
class Amendment:
    """What another source says of a place. It fills gaps, and overrules nothing but a position that it `corrects`."""

    location: Coordinates | None = None
    corrects: Coordinates | None = None  # lapses when someone mends the stated position by hand
    opening_hours: str | None = None
    address: str | None = None
    description: Text | None = None
    ticket_price: Money | None = None
    url: str | None = None
    prominence: int = 1  # counts only where the stated one was a guess


@dataclass(frozen=True)
class CatalogEntry(Generic[Place]):
    stated: Place
    origin: Origin
    amendments: Mapping[str, Amendment] = field(default_factory=dict)  # by their records, such as `osm:node/1`

    @property
    def place(self) -> Place:
        place = self.stated
        for record, amendment in sorted(self.amendments.items()):
            if not record.startswith(self.origin):  # a source cannot vouch for itself
                place = _located(place, record, amendment)
            place = replace(place, opening_hours=place.opening_hours or amendment.opening_hours)
            if isinstance(place, Restaurant):
                place = replace(place, address=place.address or amendment.address)
            else:
                place = replace(
                    place,
                    description=place.description or amendment.description,
                    ticket_price=place.ticket_price or amendment.ticket_price,
                    url=place.url or amendment.url,
                    prominence=max(place.prominence, amendment.prominence if self.origin is Origin.OSM else 1),
                )
        if isinstance(place, Site) and self.origin is Origin.OSM and place.province:
            return replace(place, prominence=min(place.prominence, BESIDE_CURATED))
        return place

    def amend(self, record: str, amendment: Amendment) -> "CatalogEntry[Place]":
        return replace(self, amendments={**self.amendments, record: amendment})

    def restate(self, place: Place) -> "CatalogEntry[Place]":
        return replace(self, stated=place)

    def as_removed(self) -> "CatalogEntry[Place]":
        return self.restate(replace(self.stated, removed=True))


def _located(place: Place, record: str, amendment: Amendment) -> Place:
    if place.checked_against or amendment.location is None:
        return place
    if place.location.km_to(amendment.location) <= AGREE_KM:
        return replace(place, checked_against=record)
    if place.location == amendment.corrects:
        return replace(place, location=amendment.location, checked_against=record)
    return place
