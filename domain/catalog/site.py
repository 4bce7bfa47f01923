from dataclasses import dataclass
from datetime import time
from enum import StrEnum

from domain.geo import Coordinates
from domain.i18n import Text
from domain.money import Money


class Category(StrEnum):
    HISTORY = "history"
    NATURE = "nature"
    SPIRITUAL = "spiritual"
    ARCHITECTURE = "architecture"
    ENTERTAINMENT = "entertainment"
    MUSEUM = "museum"
    UNESCO = "unesco"
    CRAFT_VILLAGE = "craft_village"


class Precision(StrEnum):
    CHECKED = "checked"
    APPROXIMATE = "approximate"


class BestTime(StrEnum):
    """Dawn and evening places are visited only then; the others are preferences."""

    DAWN = "dawn"
    MORNING = "morning"
    AFTERNOON = "afternoon"
    SUNSET = "sunset"
    EVENING = "evening"


class Layout(StrEnum):
    """A walkable site is one visit that takes in its parts. Of a wide one, only the parts are visited."""

    WALKABLE = "walkable"
    WIDE = "wide"


@dataclass(frozen=True, slots=True)
class Pier:
    name: str
    location: Coordinates
    minutes: int  # the crossing, one way; 0 when the boat ride is the visit itself


@dataclass(frozen=True, slots=True)
class Festival:
    name: Text
    month: int
    day: int
    lunar: bool
    days: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Site:
    id: str
    name: Text
    aliases: tuple[str, ...] = ()
    description: Text | None = None
    town_id: str
    destination_id: str  # the narrowest destination that holds it
    province: str | None = None
    current_province: str | None = None
    location: Coordinates
    checked_against: str | None = None
    categories: tuple[Category, ...]
    tags: tuple[str, ...] = ()
    prominence: int
    visit_minutes: int
    indoor_score: float
    outdoor_score: float
    suitable_for_children: bool = True
    suitable_for_elderly: bool = True
    opening_hours: str | None = None
    open_at_tet: bool = False
    ticket_price: Money | None = None
    tips: Text | None = None
    best_time: BestTime | None = None
    best_months: tuple[int, ...] = ()
    closed_months: tuple[int, ...] = ()
    festivals: tuple[Festival, ...] = ()
    url: str | None = None
    part_of: str | None = None
    layout: Layout | None = None
    pier: Pier | None = None
    overnight_cruise: bool = False
    essential_rank: int | None = None  # from 1, the headline sight, among the few that its town is known for
    showtimes: tuple[time, ...] = ()  # a visit starts at one of these
    goes_with: tuple[str, ...] = ()  # the IDs of sites that belong on the same day
    step_free: bool | None = None
    removed: bool = False  # no longer listed or planned, but still readable in saved trips

    def __hash__(self) -> int:
        return hash(self.id)  # sites are the keys of much-used caches

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.name.vi, self.name.en, *self.aliases)))

    @property
    def main_tag(self) -> str | None:
        """What it is first of all."""
        return self.tags[0] if self.tags else None

    @property
    def precision(self) -> Precision:
        return Precision.CHECKED if self.checked_against else Precision.APPROXIMATE

    @property
    def is_outdoor(self) -> bool:
        return self.outdoor_score > 0.6
