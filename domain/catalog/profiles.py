"""What a destination is like, in figures that can be compared across Vietnam and Europe."""

from dataclasses import dataclass
from statistics import fmean

from domain.catalog.destination import Terrain
from domain.geo import Coordinates
from domain.i18n import Text


@dataclass(frozen=True, slots=True)
class MonthWeather:
    low_c: float
    high_c: float
    rain_mm: int


@dataclass(frozen=True, slots=True)
class Occasion:
    """A festival, or a season such as the rice harvest. A lunar festival has each month that it can fall in."""

    name: Text
    months: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    """No two profiles stand for the same place. Every share runs from 0 to 1, and every year starts in January."""

    destination_id: str
    town_id: str  # its base
    town_ids: tuple[str, ...] = ()  # its towns, but for those that have a profile of their own
    name: Text
    aliases: tuple[str, ...] = ()
    country: str
    location: Coordinates
    time_zone: str
    currency: str
    terrain: Terrain
    rail: bool = False
    airport: str | None = None  # the IATA code
    island: str | None = None  # shared by the places on one island
    cost_level: int  # 1 to 3; in Vietnam, relative to the rest of Vietnam
    popularity: float
    crowding: tuple[float, ...]
    climate: tuple[MonthWeather, ...]
    scenery: float
    food: float
    walking: float  # how strenuous a visit is
    tags: tuple[str, ...] = ()  # as listed in data/europe/README.md
    dishes: tuple[str, ...] = ()
    highlights: tuple[Text, ...] = ()
    festivals: tuple[Occasion, ...] = ()
    green_stays: tuple[str, ...] = ()
    advisory: bool = False  # war makes travel unsafe; the guide says why, under GET_IN
    derived: bool = False  # estimated from the catalog's sites, for a province that has no guide

    def crowding_in(self, month: int | None) -> float:
        """Without a month, the year's."""
        return self.crowding[month - 1] if month else fmean(self.crowding)

    def climate_in(self, month: int) -> MonthWeather:
        return self.climate[month - 1]
