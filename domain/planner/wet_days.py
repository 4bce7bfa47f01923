"""Which days of a plan the rain spoils, by the latest forecast or by the traveller's word."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from domain.itinerary.context import PlanContext
from domain.itinerary.plan import Day, Plan
from domain.itinerary.rain import WAKING_HOURS, spoilt_stops, wet_hours
from domain.itinerary.totals import forecasts_of
from domain.weather.forecast import WeatherSource


async def find_wet_days(context: PlanContext, plan: Plan, asked: Collection[date] | None) -> tuple[Plan, list[date]]:
    """The plan under its new weather, and its dates to mend. An asked date with no rain forecast is wet all day."""
    days = [_assuming_rain(d) if asked and d.date in asked else d for d in await with_new_forecasts(context, plan.days)]
    wet = [day.date for day in days if (not asked or day.date in asked) and spoilt_stops(context, day)]
    return replace(plan, days=tuple(days)), wet


async def with_new_forecasts(context: PlanContext, days: Sequence[Day]) -> list[Day]:
    """Where there is no forecast now, a day keeps the weather that it has."""
    forecasts = await forecasts_of(context, days)
    latest = {on: new for on, new in forecasts.items() if new.source is WeatherSource.FORECAST}
    return [replace(day, forecast=latest.get(day.date, day.forecast)) for day in days]


def _assuming_rain(day: Day) -> Day:
    forecast_rain = WAKING_HOURS & wet_hours(replace(day, assumed_wet=False))
    return replace(day, assumed_wet=not forecast_rain)
