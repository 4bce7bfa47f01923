"""What a list of the catalog can be narrowed by."""

import re
from dataclasses import dataclass
from datetime import datetime

from domain.catalog.area import Bounds, Circle
from domain.catalog.atlas import Atlas
from domain.catalog.destination import DestinationKind
from domain.catalog.names import SINCE_2025
from domain.catalog.site import Category
from domain.clock import check_year
from domain.errors import ErrorCode, Refusal
from domain.text.names import check_length

LONGEST_SEARCH = 200
MOST_DESTINATIONS = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class PlaceFilter:
    search: str | None = None
    destinations: tuple[str, ...] = ()
    near: Circle | None = None
    within: Bounds | None = None
    open_at: datetime | None = None  # without an offset, each place's own local time
    current_province: str | None = None  # sites only
    categories: tuple[Category, ...] = ()  # sites only

    def __post_init__(self) -> None:
        check_length(self.search or "", LONGEST_SEARCH, "filter", "search")
        if len(self.destinations) > MOST_DESTINATIONS:
            raise Refusal(
                ErrorCode.TOO_LARGE,
                "too_many",
                "filter",
                "destinations",
                most=MOST_DESTINATIONS,
                count=len(self.destinations),
            )
        if self.near:
            self.near.check("filter", "near")
        if self.within:
            self.within.check("filter", "within")
        if self.open_at:
            check_year(self.open_at, range(1970, 2100), "filter", "openAt")

    def town_ids(self, atlas: Atlas) -> set[str]:
        named = (atlas.require(name, "filter", "destinations", index) for index, name in enumerate(self.destinations))
        return {town.id for destination in named for town in destination.towns}

    def province_since_2025(self, atlas: Atlas) -> str | None:
        """The name of the one of the 34 that is meant, as sites carry it."""
        if not self.current_province:
            return None
        named = atlas.require(self.current_province, "filter", "currentProvince")
        part_of = None
        for province in atlas.destinations.values():
            if province.id.endswith(SINCE_2025) and set(named.towns) <= set(province.towns):
                name = province.name.vi.removesuffix(" (2025)")
                if named.towns == province.towns or named in (atlas.find(name), atlas.find(f"tỉnh {name}")):
                    return name
                part_of = name
        raise Refusal(
            ErrorCode.UNKNOWN_DESTINATION,
            "not_a_province",
            "filter",
            "currentProvince",
            name=named.name,
            province=part_of,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class DestinationFilter:
    search: str | None = None
    country: str | None = None
    kind: DestinationKind | None = None

    def __post_init__(self) -> None:
        check_length(self.search or "", LONGEST_SEARCH, "filter", "search")
        if self.country and not re.fullmatch("[A-Z]{2}", self.country):
            raise Refusal(ErrorCode.INVALID, "bad_country", "filter", "country")
