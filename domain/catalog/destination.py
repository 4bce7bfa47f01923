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

    def __hash__(self) -> int:
        return hash(self.id)  # towns are the keys of much-used caches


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
    def town_ids(self) -> set[str]:
        return {town.id for town in self.towns}

    @property
    def base(self) -> Town:
        return self.towns[0]
