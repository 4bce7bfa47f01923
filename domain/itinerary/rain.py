"""Which visits the rain spoils."""

from collections.abc import Collection

from domain.catalog.site import Site
from domain.clock import minute_of
from domain.itinerary.context import PlanContext
from domain.itinerary.plan import Day
from domain.itinerary.stops import Visit
from domain.weather.forecast import WeatherSource

WET_PERCENT = 60
WAKING_HOURS = frozenset(range(8, 20))
INDOOR_SCORE = 0.6


def wet_hours(day: Day) -> frozenset[int]:
    if day.assumed_wet:
        return frozenset(range(24))
    hours = day.forecast.hours if day.forecast.source is WeatherSource.FORECAST else ()
    return frozenset(hour.time.hour for hour in hours if (hour.rain_probability or 0) >= WET_PERCENT)


def is_spoilt(context: PlanContext, visit: Visit, wet: Collection[int]) -> bool:
    """It is outdoors, and rain is likely for a third of it or more."""
    start = minute_of(visit.starts_at)
    during = range(start // 60, min(24, (start + visit.minutes + 59) // 60))
    return context.sites[visit.site_id].is_outdoor and 3 * sum(hour in wet for hour in during) >= len(during)


def spoilt_visits(context: PlanContext, day: Day) -> list[Visit]:
    wet = wet_hours(day)
    return [visit for visit in day.visits if is_spoilt(context, visit, wet)]


def is_indoors(site: Site) -> bool:
    return site.indoor_score >= INDOOR_SCORE and not site.is_outdoor
