from dataclasses import dataclass
from enum import StrEnum

from domain.clock import VIETNAM_ZONE
from domain.geo import Coordinates
from domain.i18n import Text


class Terrain(StrEnum):
    METROPOLIS = "metropolis"
    PLAIN = "plain"
    HILLS = "hills"
    MOUNTAIN = "mountain"


class DestinationKind(StrEnum):
    PROVINCE = "province"
    CITY = "city"
    AREA = "area"
    REGION = "region"


class SeasonKind(StrEnum):
    BEACH = "beach"  # the sea is usually warm and calm
    STORM = "storm"
    FLOOD = "flood"
    LANDSLIDE = "landslide"
    COLD = "cold"


@dataclass(frozen=True, slots=True)
class Season:
    kind: SeasonKind
    months: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Town:
    """Where visitors sleep. Every site and restaurant belongs to the town that it is seen from."""

    id: str
    name: Text
    location: Coordinates
    elevation: int | None = None
    terrain: Terrain = Terrain.PLAIN
    island: str | None = None
    country: str = "VN"
    time_zone: str = VIETNAM_ZONE
    currency: str = "VND"
    dishes: tuple[str, ...] = ()
    standing: int | None = None  # in its country: from 5, on every first trip, to 1, of local interest
    known_for: tuple[str, ...] = ()  # the interests that bring people here
    seasons: tuple[Season, ...] = ()

    def __hash__(self) -> int:
        return hash(self.id)  # towns are the keys of much-used caches

    def is_in(self, kind: SeasonKind, month: int) -> bool:
        return any(season.kind is kind and month in season.months for season in self.seasons)


@dataclass(frozen=True, slots=True, kw_only=True)
class Destination:
    """A name that travellers go to, and the towns that it stands for. The first town is its base."""

    id: str
    name: Text
    aliases: tuple[str, ...] = ()
    kind: DestinationKind
    towns: tuple[Town, ...]
    circuit: tuple[str, ...] = ()  # the IDs of the towns that are toured as a loop, in order

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.name.vi, self.name.en, *self.aliases)))

    @property
    def is_region(self) -> bool:
        return self.kind is DestinationKind.REGION

    @property
    def town_ids(self) -> set[str]:
        return {town.id for town in self.towns}

    @property
    def base(self) -> Town:
        return self.towns[0]
