"""From days to a whole plan: weather, scores, reasons, titles, quality, cost, notices, and what is left out."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from domain.catalog.destination import Town
from domain.i18n import Language, Notice, Text
from domain.itinerary.context import PlanContext
from domain.itinerary.costs import total_cost
from domain.itinerary.free_time import with_nearby
from domain.itinerary.new_stops import UNSCORED, rescore
from domain.itinerary.notices import notices_of
from domain.itinerary.plan import Day, LeftOut, Plan, seen_in
from domain.itinerary.pricing import budget_of
from domain.itinerary.quality import quality_of
from domain.itinerary.reasons import with_reasons
from domain.itinerary.stops import Stop, Visit
from domain.itinerary.summary import summary_of, title_of
from domain.itinerary.times import is_night_away, span
from domain.itinerary.titles import with_titles
from domain.itinerary.wording import say
from domain.requests.model import TripRequest
from domain.weather.forecast import DayForecast, WeatherSource
from domain.weather.lookup import YEARS


async def assemble(
    context: PlanContext,
    days: Sequence[Day],
    was: Plan | None,
    left_out: Sequence[LeftOut],
    news: Sequence[Notice] = (),
) -> Plan:
    """Fetches the weather and the road lines that changed days still lack, rescores their visits, and adds up.

    `news` is what to tell of this change alone. `left_out` may name a site twice, or one that is in the plan after all.
    """
    before = {day.date: day for day in was.days} if was else {}
    changed = [day for day in days if day != before.get(day.date)]
    forecasts = await forecasts_of(context, [day for day in changed if day.forecast.source is WeatherSource.UNKNOWN])
    changed = [replace(day, forecast=forecasts.get(day.date, day.forecast)) for day in changed]
    if router := context.services.router:
        changed = await asyncio.gather(*(context.legs.draw(day, router) for day in changed))

    def add_up() -> Plan:
        by_date = {day.date: _rescore_day(context, day, before.get(day.date)) for day in changed}
        explained = [with_reasons(by_date.get(day.date, day), context) for day in days]
        plan = _with_totals(context, with_titles(with_nearby(explained, by_date, context), context), was)
        reasons, seen = {entry.site_id: entry for entry in reversed(left_out)}, seen_in(plan.stops)
        missing = tuple(reasons[id] for id in dict.fromkeys(entry.site_id for entry in left_out) if id not in seen)
        plan = replace(plan, reservations=context.reservations, left_out=missing)
        return with_notices(context, replace(plan, budget=budget_of(plan, context.atlas, context.sites)), was, news)

    return await asyncio.to_thread(add_up)


def with_notices(context: PlanContext, plan: Plan, was: Plan | None, news: Sequence[Notice] = ()) -> Plan:
    return replace(plan, notices=tuple(dict.fromkeys((*news, *notices_of(plan, was, context)))))


async def forecasts_of(context: PlanContext, days: Sequence[Day]) -> dict[date, DayForecast]:
    """As they are now, for those of the days that are spent at a known place."""
    dates: dict[Town, list[date]] = defaultdict(list)
    for day in days:
        if day.date.year in YEARS and (town := context.town_of_day(day)):
            dates[town].append(day.date)
    answers = await asyncio.gather(*(context.services.weather.in_town(town, on) for town, on in dates.items()))
    return {forecast.date: forecast for answer in answers for forecast in answer}


def _rescore_day(context: PlanContext, day: Day, was: Day | None) -> Day:
    """A visit that is new, or has another hour or another sky, gets the score that is true now."""
    earlier = {stop.key: stop for stop in was.stops} if was and was.forecast == day.forecast else {}

    def fresh(stop: Stop) -> Stop:
        if not isinstance(stop, Visit):
            return stop
        is_current = stop.key in earlier and span(earlier[stop.key]) == span(stop) if was else True
        if stop.score != UNSCORED and is_current:
            return stop
        town = context.town_of(context.sites[stop.site_id])
        bases = (town.location,) if is_night_away(stop) else (day.start, day.end)  # a cruise's day ends at its pier
        return rescore(context, stop, day.forecast, bases)

    return replace(day, stops=tuple(map(fresh, day.stops)))


def _with_totals(context: PlanContext, days: tuple[Day, ...], was: Plan | None) -> Plan:
    request, plan = context.request, was or Plan(title="", summary=Text("", ""), days=())
    if not context.currency:
        stops = sum(len(day.stops) for day in days)
        lines = (say(f"by_hand_{min(stops, 2)}", language, days=len(days), stops=stops) for language in Language)
        return replace(plan, days=days, timings=(), summary=Text(*lines))
    is_titled_by_us = not was or (was.request and was.title == _title(context, was.request, was.days))
    quality = quality_of(days)
    return replace(
        plan,
        request=request,
        title=_title(context, request, days) if is_titled_by_us else plan.title,
        summary=summary_of(_places(context, request, days), days, quality),
        days=days,
        quality=quality,
        cost=total_cost(days, context.currency),
        timings=(),
    )


def _places(context: PlanContext, request: TripRequest, days: Sequence[Day]) -> list[Text]:
    """Without those that a named region holds, and after any town that is slept in for a must-visit."""
    atlas = context.atlas
    places = [atlas.destinations[id] for id in request.destination_ids if id in atlas.destinations]
    regions = [place for place in places if place.is_region]
    musts = {context.sites[id].town_id for id in request.must_visit_site_ids if id in context.sites}
    nights = (atlas.nearest_town(day.end) for day in days if day.overnight and day.end)
    others = [town.name for town in dict.fromkeys(nights) if town.id in musts - atlas.town_ids(request.destination_ids)]
    return [*others, *(p.name for p in places if not any(p.town_ids < region.town_ids for region in regions))]


def _title(context: PlanContext, request: TripRequest, days: Sequence[Day]) -> str:
    return title_of(_places(context, request, days), request.days, request.language)
