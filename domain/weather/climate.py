"""The usual weather of a place in each month."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

import data
from domain.catalog.destination import Town
from domain.catalog.profiles import MonthWeather
from domain.geo import Coordinates

REACH_KM = 150  # past this, a zone says nothing about a place
COOLING_PER_METRE = 0.0055
KM_PER_METRE = 0.05  # in choosing a zone, 1,000 m of height counts as much as 50 km


class RainFalls(StrEnum):
    AFTERNOON = "afternoon"
    NIGHT = "night"
    ANY_TIME = "any_time"


@dataclass(frozen=True, slots=True, kw_only=True)
class MonthClimate:
    month: int
    low_c: float
    high_c: float
    rain_mm: int
    sun_hours: int  # a day
    rain_falls: RainFalls

    @property
    def rainy_days(self) -> int:
        return rainy_days(self.rain_mm)


@dataclass(frozen=True, slots=True)
class _Zone:
    location: Coordinates
    elevation: int
    figures: tuple[tuple[int, int, int, int], ...]  # each month's low, high, rain and sun
    rain_falls: RainFalls


def rainy_days(rain_mm: int) -> int:
    """An estimate from a month's total: wetter months have heavier rain, more than they have more days of it."""
    return round(24 * (1 - math.exp(-math.pow(rain_mm / 270, 0.75))))


def usual_weather(town: Town) -> tuple[MonthWeather, ...]:
    """The climate as a profile holds it."""
    return tuple(MonthWeather(month.low_c, month.high_c, month.rain_mm) for month in monthly_climate(town))


def monthly_climate(town: Town) -> list[MonthClimate]:
    """January to December; empty where we know no climate, as abroad."""
    return list(climate_at(town.location, town.elevation)) if town.country == "VN" else []


@lru_cache(maxsize=1024)
def climate_at(location: Coordinates, elevation: int | None) -> tuple[MonthClimate, ...]:
    """The months of the zone that is nearest in distance and height, cooled or warmed for the height that is left."""
    in_reach = [zone for zone in _zones() if zone.location.km_to(location) <= REACH_KM]
    if not in_reach:
        return ()

    def metres_above(zone: _Zone) -> int:
        return 0 if elevation is None else elevation - zone.elevation

    zone = min(in_reach, key=lambda zone: zone.location.km_to(location) + KM_PER_METRE * abs(metres_above(zone)))
    cooling = COOLING_PER_METRE * metres_above(zone)
    return tuple(
        MonthClimate(
            month=month,
            low_c=round(low - cooling, 1),
            high_c=round(high - cooling, 1),
            rain_mm=rain,
            sun_hours=sun,
            rain_falls=zone.rain_falls,
        )
        for month, (low, high, rain, sun) in enumerate(zone.figures, start=1)
    )


@cache
def _zones() -> list[_Zone]:
    return [
        _Zone(
            Coordinates(*zone["location"]),
            zone["elevation"],
            tuple(zip(zone["low_c"], zone["high_c"], zone["rain_mm"], zone["sun_hours"], strict=True)),
            RainFalls(zone["rain_falls"]),
        )
        for zone in data.table("climate")["zones"]
    ]
