"""RAINY_DAY: gets outdoor visits out of the rain, changing as little as it can."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from domain.itinerary.context import PlanContext, context_of
from domain.itinerary.notices import still_outdoors
from domain.itinerary.plan import Day, Plan
from domain.itinerary.rain import WAKING_HOURS, spoilt_visits, wet_hours
from domain.itinerary.totals import forecasts_of
from domain.planner.planner import Planner
from domain.planner.task import fixed_in
from domain.trips.proposals.resume import resume_now
from domain.weather.forecast import WeatherSource


async def replan_for_rain(planner: Planner, plan: Plan, dates: Sequence[date], now: datetime) -> Plan:
    """Without dates, for each day that the forecast spoils. A date with no rain in its forecast is wet all day."""
    context, resume = await context_of(planner, plan), resume_now(plan, now)
    days = [_assuming_rain(day) if day.date in dates else day for day in await with_new_forecasts(context, plan.days)]
    if resume and dates and max(dates) < resume.date:  # for a date that is over, this is a what-if
        resume = None
    wet = [day.date for day in days if (day.date in dates or not dates) and spoilt_visits(context, day)]
    previous = replace(plan, days=tuple(days))
    new = await planner.plan(
        context.request, fixed=fixed_in(plan), previous=previous, resume_at=resume, dates=wet, avoid_rain=True
    )
    # A day that is assumed wet says by itself what is still outdoors.
    if not (by_the_forecast := [day for day in new.days if day.date in wet and not day.assumed_wet]):
        return new
    context = await context_of(planner, new)
    news = [told for day in by_the_forecast for told in still_outdoors(day, context)]
    return replace(new, notices=(*news, *new.notices))


def _assuming_rain(day: Day) -> Day:
    forecast_rain = WAKING_HOURS & wet_hours(replace(day, assumed_wet=False))
    return replace(day, assumed_wet=not forecast_rain)


async def with_new_forecasts(context: PlanContext, days: Sequence[Day]) -> list[Day]:
    """Where there is no forecast now, a day keeps the weather that it has."""
    forecasts = await forecasts_of(context, days)
    latest = {on: new for on, new in forecasts.items() if new.source is WeatherSource.FORECAST}
    return [replace(day, forecast=latest.get(day.date, day.forecast)) for day in days]
