"""Which visits the rain spoils."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from domain.catalog.site import Site
from domain.clock import instant
from domain.itinerary.plan import Day
from domain.itinerary.stops import Visit
from domain.itinerary.times import span
from domain.weather.forecast import WeatherSource

WET_PERCENT = 60
WAKING_HOURS = range(8, 20)
INDOOR_SCORE = 0.6


@dataclass(frozen=True)
class Rain:
    sites: Mapping[str, Site]
    all_day: Collection[date] = ()  # wet by the traveller's word, whatever the forecast says

    def spoils(self, day: Day, visit: Visit) -> bool:
        """It is outdoors, and rain is likely for a third of it or more."""
        if not self.sites[visit.site_id].is_outdoor:
            return False
        if day.date in self.all_day:
            return True
        (start, end), hours = span(visit), day.forecast.hours if day.forecast.source is WeatherSource.FORECAST else ()
        during = [hour for hour in hours if start - 60 < instant(hour.time) < end]
        return bool(during) and 3 * sum((hour.rain_probability or 0) >= WET_PERCENT for hour in during) >= len(during)

    def never_stops(self, day: Day) -> bool:
        hours = day.forecast.hours if day.forecast.source is WeatherSource.FORECAST else ()
        chances = [hour.rain_probability or 0 for hour in hours if hour.time.hour in WAKING_HOURS]
        return day.date in self.all_day or min(chances, default=0) >= WET_PERCENT

    def spoilt(self, day: Day) -> list[Visit]:
        return [visit for visit in day.visits if self.spoils(day, visit)]


def shows_rain(day: Day) -> bool:
    wet = (hour.time.hour for hour in day.forecast.hours if (hour.rain_probability or 0) >= WET_PERCENT)
    return day.forecast.source is WeatherSource.FORECAST and any(hour in WAKING_HOURS for hour in wet)


def is_indoors(site: Site) -> bool:
    return site.indoor_score >= INDOOR_SCORE and not site.is_outdoor
