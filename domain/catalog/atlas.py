import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz import fuzz, process

from domain.catalog.destination import Destination, DestinationKind, Town
from domain.catalog.matching import could_mean
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.text.normalize import fold, squeeze

PROVINCE_TITLE = re.compile(r"^(tinh|province of) | province$")
TOWN_TITLE = re.compile(r"^(thanh pho|tp|t p|thi xa|thi tran|huyen|dao|city of) | (city|town|island)$")


@dataclass(frozen=True, slots=True)
class SiteName:
    """Just enough of a well-known site to recognise it in a sentence."""

    id: str
    names: tuple[str, ...]
    town_id: str
    destination_id: str
    prominence: int


class Atlas:
    """The part of the catalog that is small enough to hold in memory. Earlier destinations win a shared name."""

    def __init__(self, destinations: Iterable[Destination], site_names: Iterable[SiteName] = ()) -> None:
        self.destinations = {destination.id: destination for destination in destinations}
        self.towns = {town.id: town for destination in self.destinations.values() for town in destination.towns}
        self.site_names = tuple(site_names)
        self.nearest_town = lru_cache(4096)(self._nearest_town)
        self._by_name: dict[str, Destination] = {}
        for destination in self.destinations.values():
            for name in destination.names:
                self._by_name.setdefault(squeeze(name), destination)

    @cached_property
    def names_around(self) -> dict[str, set[str]]:
        """For each town, the folded names that people add to a place in it: "Ben Thanh market Saigon"."""
        around: dict[str, set[str]] = {id: set() for id in self.towns}
        for destination in self.destinations.values():
            for town in () if destination.is_region else destination.towns:
                around[town.id].update(map(fold, destination.names))
        return around

    def find(self, name_or_id: str) -> Destination | None:
        """A name may come with its title: "tỉnh Lào Cai", "TP. Huế", "Hoi An city"."""
        if found := self.destinations.get(name_or_id) or self._by_name.get(squeeze(name_or_id)):
            return found
        name = fold(name_or_id)
        found = self._by_name.get(squeeze(PROVINCE_TITLE.sub("", name)))
        return self._province_of(found) if found else self._by_name.get(squeeze(TOWN_TITLE.sub("", name)))

    def require(self, name_or_id: str, *field: str | int) -> Destination:
        if found := self.find(name_or_id):
            return found
        raise unknown_destination(name_or_id, self.nearest_names(name_or_id), *field)

    def town_ids(self, destination_ids: Iterable[str]) -> set[str]:
        """A destination that has left the catalog has none."""
        return {town for id in destination_ids if id in self.destinations for town in self.destinations[id].town_ids}

    def nearest_names(self, name: str) -> list[Destination]:
        """Those that an unknown name could be a slip for, the likeliest first. Mostly there is none."""
        typed = squeeze(name[:80])
        alike = process.extract(typed, list(self._by_name), scorer=fuzz.ratio, limit=8, score_cutoff=55)
        matches = [(key, score) for key, score, _ in alike if could_mean(typed, key)]
        close = (self._by_name[key] for key, score in matches if score >= matches[0][1] - 8)
        return list({destination.id: destination for destination in close}.values())[:3]

    def _nearest_town(self, location: Coordinates) -> Town:
        return min(self.towns.values(), key=lambda town: town.location.km_to(location))

    def _province_of(self, place: Destination) -> Destination:
        provinces = (other for other in self.destinations.values() if other.kind is DestinationKind.PROVINCE)
        if place.kind in (DestinationKind.PROVINCE, DestinationKind.REGION):
            return place
        return next((province for province in provinces if place.base in province.towns), place)


def unknown_destination(name: str, alike: Iterable[Destination], *field: str | int) -> Refusal:
    meant = [place.name for place in alike]
    return Refusal(ErrorCode.UNKNOWN_DESTINATION, "unknown_destination", *field, name=name[:80], suggestions=meant)
