"""Which visits the rain spoils."""

from collections.abc import Collection

from domain.catalog.site import Site
from domain.clock import minute_of
from domain.itinerary.context import PlanContext
from domain.itinerary.plan import Day, site_id_of
from domain.itinerary.stops import Stop
from domain.weather.forecast import WeatherSource

WET_PERCENT = 60
WAKING_HOURS = frozenset(range(8, 20))
INDOOR_SCORE = 0.6


def wet_hours(day: Day) -> frozenset[int]:
    if day.assumed_wet:
        return frozenset(range(24))
    hours = day.forecast.hours if day.forecast.source is WeatherSource.FORECAST else ()
    return frozenset(hour.time.hour for hour in hours if (hour.rain_probability or 0) >= WET_PERCENT)


def is_spoilt(context: PlanContext, stop: Stop, wet: Collection[int]) -> bool:
    """It visits an outdoor site, or is a ticket for one, and rain is likely for a third of it or more."""
    site, start = context.sites.get(site_id_of(stop) or ""), minute_of(stop.starts_at)
    during = range(start // 60, min(24, (start + stop.minutes + 59) // 60))
    return site is not None and site.is_outdoor and 3 * sum(hour in wet for hour in during) >= len(during)


def spoilt_stops(context: PlanContext, day: Day) -> list[Stop]:
    wet = wet_hours(day)
    return [stop for stop in day.stops if is_spoilt(context, stop, wet)]


def is_indoors(site: Site) -> bool:
    return site.indoor_score >= INDOOR_SCORE and not site.is_outdoor
