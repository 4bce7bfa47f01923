"""From edited days back to a whole plan: weather, scores, quality, cost, summary, and what is left out."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from domain.catalog.destination import Town
from domain.i18n import Language, Notice, Text
from domain.itinerary import wording
from domain.itinerary.context import PlanContext
from domain.itinerary.costs import total_cost
from domain.itinerary.edits.new_stops import rescore
from domain.itinerary.edits.wording import say
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.notices import left_out_of, notices_of
from domain.itinerary.plan import Day, Plan
from domain.itinerary.quality import quality_of
from domain.itinerary.stops import Stop, Visit
from domain.itinerary.summary import summary_of
from domain.itinerary.times import span
from domain.weather.forecast import DayForecast, WeatherSource
from domain.weather.lookup import YEARS


async def assemble(was: Plan, draft: WorkingCopy, asked_for: Collection[str] = (), news: Sequence[Notice] = ()) -> Plan:
    """`asked_for` are the sites that the traveller added, and `news` is what to tell them of this change alone."""
    context, before = draft.context, {day.date: day for day in was.days}
    changed = [day for day in draft.days if day != before.get(day.date)]
    forecasts = await forecasts_of(context, [day for day in changed if day.forecast.source is WeatherSource.UNKNOWN])
    changed = [replace(day, forecast=forecasts.get(day.date, day.forecast)) for day in changed]
    if router := context.planner.router:
        changed = await asyncio.gather(*(context.ways.drawn(day, router) for day in changed))
    by_date = {day.date: _rescored(context, day, before.get(day.date), asked_for) for day in changed}
    days = tuple(by_date.get(day.date, day) for day in draft.days)
    return await asyncio.to_thread(_added_up, was, replace(draft, days=list(days)), news)


async def forecasts_of(context: PlanContext, days: Sequence[Day]) -> dict[date, DayForecast]:
    """As they are now, for those of the days that are spent at a known place."""
    dates: dict[Town, list[date]] = defaultdict(list)
    for day in days:
        if day.date.year in YEARS and (town := context.town_of_day(day)):
            dates[town].append(day.date)
    answers = await asyncio.gather(*(context.planner.weather.in_town(town, on) for town, on in dates.items()))
    return {forecast.date: forecast for answer in answers for forecast in answer}


def _rescored(context: PlanContext, day: Day, was: Day | None, asked_for: Collection[str]) -> Day:
    as_they_were = {(stop.key, span(stop)) for stop in was.stops} if was and was.forecast == day.forecast else set()
    you_asked = wording.say("why_must", context.request.language)

    def fresh(stop: Stop) -> Stop:
        if not isinstance(stop, Visit) or (stop.reason and (stop.key, span(stop)) in as_they_were):
            return stop
        return rescore(context, stop, day, was_asked_for=stop.site_id in asked_for or stop.reason.startswith(you_asked))

    return replace(day, stops=tuple(map(fresh, day.stops)))


def _added_up(was: Plan, draft: WorkingCopy, news: Sequence[Notice]) -> Plan:
    context, days = draft.context, tuple(draft.days)
    plan = replace(was, days=days, timings=(), left_out=left_out_of(was, draft))
    if was.request and context.currency:
        places, quality = [context.atlas.destinations[id].name for id in was.request.destination_ids], quality_of(days)
        request = (
            context.request if context.request.dates == was.request.dates else replace(context.request, notices=())
        )
        summary, cost = summary_of(places, days, quality), total_cost(days, context.currency)
        plan = replace(plan, request=request, quality=quality, summary=summary, cost=cost)
    else:
        plan = replace(plan, summary=Text(_by_hand(days, Language.VI), _by_hand(days, Language.EN)))
    return replace(plan, notices=tuple(dict.fromkeys((*news, *notices_of(was, plan, draft)))))


def _by_hand(days: Sequence[Day], language: Language) -> str:
    count = sum(len(day.stops) for day in days)
    return say(f"by_hand_{min(count, 2)}", language, days=len(days), stops=count)
