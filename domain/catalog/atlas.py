import re
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from domain.catalog.destination import Destination, DestinationKind, Town
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.text.normalize import fold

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
        self._by_name: dict[str, Destination] = {}
        for destination in self.destinations.values():
            for name in (destination.name.vi, destination.name.en, *destination.aliases):
                self._by_name.setdefault(_key(name), destination)

    def find(self, name_or_id: str) -> Destination | None:
        """A name may come with its title: "tỉnh Lào Cai", "TP. Huế", "Hoi An city"."""
        if found := self.destinations.get(name_or_id) or self._by_name.get(_key(name_or_id)):
            return found
        name = fold(name_or_id)
        found = self._by_name.get(_key(PROVINCE_TITLE.sub("", name)))
        return self._province_of(found) if found else self._by_name.get(_key(TOWN_TITLE.sub("", name)))

    def require(self, name_or_id: str, *field: str | int) -> Destination:
        if found := self.find(name_or_id):
            return found
        nearest = " or ".join(destination.name.vi for destination in self.nearest_names(name_or_id))
        hint = f" Did you mean {nearest}?" if nearest else " The `destinations` query lists those that we know."
        raise Refusal(ErrorCode.UNKNOWN_DESTINATION, f"Unknown destination '{name_or_id[:80]}'.{hint}", *field)

    def nearest_names(self, name: str) -> list[Destination]:
        matches = process.extract(_key(name[:80]), list(self._by_name), scorer=fuzz.ratio, limit=8, score_cutoff=55)
        close = (self._by_name[key] for key, score, _ in matches if score >= matches[0][1] - 8)
        return list({destination.id: destination for destination in close}.values())[:3]

    def nearest_town(self, location: Coordinates) -> Town:
        return min(self.towns.values(), key=lambda town: town.location.km_to(location))

    def _province_of(self, place: Destination) -> Destination:
        provinces = (other for other in self.destinations.values() if other.kind is DestinationKind.PROVINCE)
        if place.kind in (DestinationKind.PROVINCE, DestinationKind.REGION):
            return place
        return next((province for province in provinces if place.base in province.towns), place)


def _key(name: str) -> str:
    return fold(name).replace(" ", "")
