"""Cities abroad, which come with a guide and no sites. data/europe/README.md gives their format."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, StringConstraints

from adapters.catalog_files.entries import FileEntry, Id, Month, Named, Position, Share, Words
from domain.catalog.destination import Destination, DestinationKind, Terrain, Town
from domain.geo import Coordinates
from domain.i18n import Text
from domain.money import is_known_currency
from domain.retrieval.passages import Section


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (LookupError, ValueError, OSError):
        raise ValueError("not an IANA time zone") from None


def _known_currency(code: str) -> str:
    if not is_known_currency(code):
        raise ValueError("not one of the currencies in currencies.toml")
    return code


Monthly = Field(min_length=12, max_length=12)


class OccasionEntry(FileEntry):
    name: Words
    months: tuple[Month, ...] = Field(min_length=1)


class CityEntry(Named):
    country: Annotated[str, StringConstraints(pattern="^[A-Z]{2}$")]
    location: Position
    time_zone: Annotated[str, AfterValidator(_known_zone)]
    currency: Annotated[str, AfterValidator(_known_currency)]
    terrain: Terrain
    island: Id | None = None
    airport: Annotated[str, StringConstraints(pattern="^[A-Z]{3}$")] | None = None
    rail: bool
    advisory: bool = False
    cost_level: Literal[1, 2, 3]
    popularity: Share
    crowding: Annotated[tuple[Share, ...], Monthly]
    high_c: Annotated[tuple[float, ...], Monthly]
    low_c: Annotated[tuple[float, ...], Monthly]
    rain_mm: Annotated[tuple[int, ...], Monthly]
    scenery: Share
    food: Share
    walking: Share
    tags: tuple[Words, ...]
    dishes: tuple[Words, ...]
    highlights: tuple[Words, ...]
    festivals: tuple[OccasionEntry, ...] = ()
    green_stays: tuple[Words, ...] = ()
    guide: dict[Section, Words]


class CountryFile(FileEntry):
    cities: tuple[CityEntry, ...]


def destination_of(city: CityEntry) -> Destination:
    name = Text(city.name.vi, city.name.en)
    base = Town(
        id=f"town_{city.id}",
        name=name,
        location=Coordinates(*city.location),
        terrain=city.terrain,
        island=city.island,
        country=city.country,
        time_zone=city.time_zone,
        currency=city.currency,
        dishes=city.dishes,
    )
    return Destination(id=f"dest_{city.id}", name=name, aliases=city.aliases, kind=DestinationKind.CITY, towns=(base,))
