import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain.catalog.destination import Town
from domain.weather.climate import monthly_climate
from domain.weather.forecast import DayForecast, HourForecast, WeatherSource
from domain.weather.ports import Air, AirSource, Sky, SkySource
from domain.weather.typical_day import typical_day

HOUR = timedelta(hours=1)
DAYTIME = range(7, 20)


@dataclass(frozen=True)
class Forecasts:
    """The weather by the hour: the forecast where there is one, else the climate, else unknown."""

    sky_source: SkySource | None = None
    air_sources: Sequence[AirSource] = ()  # where several know an hour, the first wins

    async def in_town(self, town: Town, dates: Sequence[date]) -> list[DayForecast]:
        zone = ZoneInfo(town.time_zone)
        sky, air = await self._outlook(town, dates)
        climate = monthly_climate(town)

        def on(day: date) -> DayForecast:
            if sky and _covers_daytime(hours := _hours(day, zone, sky)):
                return DayForecast(day, WeatherSource.FORECAST, hours)
            if climate:
                return typical_day(climate[day.month - 1], town.location, zone, day)
            return DayForecast(day, WeatherSource.UNKNOWN)

        return [_with_air(on(day), air) for day in dates]

    async def _outlook(
        self, town: Town, dates: Sequence[date]
    ) -> tuple[Mapping[datetime, Sky], Mapping[datetime, Air]]:
        async with asyncio.TaskGroup() as tasks:
            sky = tasks.create_task(self.sky_source.sky(town.location, dates)) if self.sky_source else None
            airs = [tasks.create_task(source.air(town.location, dates)) for source in self.air_sources]
        air = {hour: air for task in reversed(airs) for hour, air in task.result().items() if air != Air()}
        return sky.result() if sky else {}, air


def _hours(day: date, zone: ZoneInfo, sky: Mapping[datetime, Sky]) -> tuple[HourForecast, ...]:
    """Counted in UTC, so that a day on which the clocks change has its 23 or 25 hours."""
    midnight = datetime.combine(day, time.min, zone).astimezone(UTC)
    hours = []
    for start in (midnight.replace(minute=0) + step * HOUR for step in range(26)):
        if (local := start.astimezone(zone)).date() == day:
            above = sky.get(start, Sky())
            hours.append(HourForecast(local, above.temperature_c, above.rain_probability, above.uv_index))
    return tuple(hours)


def _covers_daytime(hours: Sequence[HourForecast]) -> bool:
    """At its horizon a forecast ends in mid-day. Half a day's hours or fewer say less than the climate does."""
    known = sum(hour.time.hour in DAYTIME and hour.temperature_c is not None for hour in hours)
    return known > len(DAYTIME) / 2


def _with_air(day: DayForecast, air: Mapping[datetime, Air]) -> DayForecast:
    """The air has sources of its own, which may answer when the sky's does not."""
    if not air:
        return day
    hours = []
    for hour in day.hours:
        around = air.get(hour.time.astimezone(UTC), Air())
        hours.append(replace(hour, pm25=around.pm25, us_aqi=around.us_aqi))
    return replace(day, hours=tuple(hours))
