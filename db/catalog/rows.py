"""The domain's places as rows, and back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Generic

from sqlalchemy import Row, Select, Table, select

from db.catalog import tables
from db.codec import decode, encode, fingerprint
from domain.catalog.destination import Destination, Town
from domain.catalog.entry import Amendment, CatalogEntry, Origin, Place
from domain.catalog.names import precedence
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.text.normalize import fold


@dataclass(frozen=True)
class PlaceTable(Generic[Place]):
    """The table of one kind of place, and the mapping between its rows and places."""

    table: Table
    kind: type[Place]

    def select(self) -> Select[Any, Any, Any, Any]:
        return select(self.table.c.id, self.table.c.origin, self.table.c.facts, self.table.c.amendments)

    def entry(self, row: Row[*tuple[Any, ...]]) -> CatalogEntry[Place]:
        amendments = {record: decode(Amendment, each) for record, each in row.amendments.items()}
        return CatalogEntry(decode(self.kind, row.facts), Origin(row.origin), amendments)

    def places(self, rows: Iterable[Row[*tuple[Any, ...]]]) -> list[Place]:
        return [self.entry(row).place for row in rows]

    def row(self, entry: CatalogEntry[Place]) -> dict[str, Any]:
        place = entry.place
        return (_site_columns(place) if isinstance(place, Site) else _restaurant_columns(place, entry.origin)) | {
            "id": place.id,
            "origin": entry.origin,
            "facts": encode(entry.stated),
            "amendments": {record: encode(each) for record, each in entry.amendments.items()},
            "removed": place.removed,
            "town_id": place.town_id,
            "lat": place.location.lat,
            "lng": place.location.lng,
        }


SITES = PlaceTable(tables.sites, Site)
RESTAURANTS = PlaceTable(tables.restaurants, Restaurant)


def destination_row(destination: Destination, origin: Origin) -> dict[str, Any]:
    facts = encode(replace(destination, towns=()))
    return _searchable(destination.names) | {
        "id": destination.id,
        "origin": origin,
        "facts": facts | {"towns": [town.id for town in destination.towns]},
        "removed": False,
        "rank": precedence(destination),
        "country": destination.base.country,
        "kind": destination.kind,
    }


def destination_of(facts: dict[str, Any], towns: Mapping[str, Town]) -> Destination:
    return replace(decode(Destination, facts | {"towns": []}), towns=tuple(towns[id] for id in facts["towns"]))


def _site_columns(site: Site) -> dict[str, Any]:
    return _searchable(site.names) | {
        "rank": -site.prominence,
        "schedule": _schedule(site, site.closed_months, sorted(site.categories), site.tags[:1]),
        "current_province": site.current_province,
        "categories": list(site.categories),
        "part_of": site.part_of,
    }


def _restaurant_columns(restaurant: Restaurant, origin: Origin) -> dict[str, Any]:
    return _searchable((restaurant.name, *restaurant.specialties)) | {
        "rank": int(origin is not Origin.CURATED),
        "schedule": _schedule(restaurant),
    }


def _searchable(names: Iterable[str]) -> dict[str, Any]:
    folded = list(dict.fromkeys(map(fold, names)))
    # People run the syllables of a name together: "sapa", "halong".
    joined = dict.fromkeys(one + other for name in folded for one, other in pairwise(name.split()))
    return {"names": folded, "words": " | ".join([*folded, *joined])}


def _schedule(place: Site | Restaurant, *decisive: object) -> int | None:
    if place.opening_hours is None:
        return None
    return int.from_bytes(fingerprint(place.opening_hours, place.open_at_tet, decisive)[:8], signed=True)
