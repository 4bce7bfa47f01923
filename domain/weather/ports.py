from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Protocol

from domain.catalog.destination import Town
from domain.geo import Coordinates
from domain.weather.forecast import DayForecast


@dataclass(frozen=True, slots=True)
class Sky:
    temperature_c: float | None = None
    rain_probability: int | None = None  # in the hour that starts then
    uv_index: float | None = None


@dataclass(frozen=True, slots=True)
class Air:
    pm25: float | None = None
    us_aqi: int | None = None


class SkySource(Protocol):
    async def sky(self, location: Coordinates, dates: Sequence[date]) -> Mapping[datetime, Sky]:
        """Those hours of these local dates that can be had, and maybe more, by their start in UTC. It never fails."""


class AirSource(Protocol):
    async def air(self, location: Coordinates, dates: Sequence[date]) -> Mapping[datetime, Air]:
        """Those hours of these local dates that can be had, and maybe more, by their start in UTC. It never fails."""


class Weather(Protocol):
    async def in_town(self, town: Town, dates: Sequence[date]) -> list[DayForecast]:
        """A forecast for each date, whatever fails: the climate stands in, and past that the source is unknown."""
