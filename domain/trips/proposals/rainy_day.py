"""RAINY_DAY: gets outdoor visits out of the rain, changing as little as it can."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from domain.clock import instant
from domain.itinerary.context import PlanContext, load_context
from domain.itinerary.edits.wording import notice
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.plan import Day, Plan
from domain.itinerary.times import span
from domain.itinerary.totals import assemble, forecasts_of
from domain.itinerary.wording import listed
from domain.planner.planner import Planner
from domain.trips.proposals.rain import Rain, shows_rain
from domain.trips.proposals.shelter import Shelter
from domain.weather.forecast import WeatherSource


async def replan_for_rain(planner: Planner, plan: Plan, dates: Sequence[date], now: datetime) -> Plan:
    """Without dates, for each day that the forecast spoils. A date with no rain in its forecast is wet all day."""
    context = await load_context(planner, plan)
    days = await with_new_forecasts(context, plan.days)
    rain = Rain(context.sites, [day.date for day in days if day.date in dates and not shows_rain(day)])
    wet = [k for k, day in enumerate(days) if (day.date in dates or not dates) and rain.spoilt(day)]
    # For a date that is over, this is a what-if, and nothing counts as past.
    is_over = bool(dates) and all(span(stop)[1] < instant(now) for k in wet for stop in days[k].stops)

    def work() -> WorkingCopy:
        shelter = Shelter(WorkingCopy(context, list(days)), plan, rain, 0 if is_over else instant(now))
        for index in wet:
            shelter.mend(index)
        return shelter.draft

    draft, language, news = await context.work_out(work), context.request.language, []
    for day in (draft.days[index] for index in wet):
        if day.date in rain.all_day:
            news.append(notice("RAIN_ASSUMED", language, date=day.date))
        if names := [visit.name for visit in rain.spoilt(day)]:
            news.append(notice("STILL_OUTDOORS", language, date=day.date, names=listed(names, language)))
    return await assemble(plan, draft, news=news)


async def with_new_forecasts(context: PlanContext, days: Sequence[Day]) -> list[Day]:
    """Where there is no forecast now, a day keeps the weather that it has."""
    latest = {
        on: new for on, new in (await forecasts_of(context, days)).items() if new.source is WeatherSource.FORECAST
    }
    return [replace(day, forecast=latest.get(day.date, day.forecast)) for day in days]
