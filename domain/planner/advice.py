"""The notices of a plan: what was assumed, what fell back, and what to beware of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from domain.catalog.public_holidays import days_after_tet, is_public_holiday
from domain.catalog.site import Site
from domain.i18n import Language, Notice
from domain.itinerary.limits import PACE
from domain.itinerary.plan import Day
from domain.itinerary.stops import Meal, Transfer
from domain.itinerary.wording import counted, listed, notice
from domain.planner.draft import Draft
from domain.planner.outline.route import is_long_haul
from domain.planner.prizes import UNHEALTHY_AQI, is_sensitive
from domain.requests.model import TripRequest
from domain.travel.legs import LegMode
from domain.weather.forecast import WeatherSource

TET_SEASON = range(-3, 6)  # days around the New Year


def advice_on(days: Sequence[Day], request: TripRequest, sites: Mapping[str, Site], country: str) -> list[Notice]:
    """What follows from the days themselves, however they were made."""
    return [
        *_on_the_calendar(days, request, country),
        *_on_the_weather(days, request, sites),
        *_on_the_stops(days, request, sites),
    ]


def shortfalls(draft: Draft) -> Iterator[Notice]:
    """Where the planner could not give all that was asked for."""
    request, language, budget = draft.request, draft.request.language, PACE[draft.request.pace].minutes
    if request.origin_id and is_long_haul(request, draft.atlas):
        yield notice("LONG_HAUL", language, origin=draft.atlas.destinations[request.origin_id].name.of(language))
    visited = {visit.site_id for day in draft.days for visit in day.visits}
    thin: dict[str, list[date]] = {"CATALOG_EXHAUSTED": [], "LIGHT_DAY": []}
    for outline, day in zip(draft.outline, draft.days, strict=True):
        block = max(outline.blocks, key=lambda block: block.closes - block.opens)
        busy = sum(visit.minutes for visit in day.visits) + sum(leg.minutes for leg in day.legs)
        if block.closes - block.opens >= 9 * 60 and not block.leaves and busy < 0.4 * budget:
            unused = sum(site.id not in visited for site in draft.pools[block])
            thin["LIGHT_DAY" if unused > 3 else "CATALOG_EXHAUSTED"].append(day.date)
    yield from (notice(code, language, dates=dates_in_words(dates, language)) for code, dates in thin.items() if dates)
    towns = {draft.sights.allowed[id].town_id for id in visited if id in draft.sights.allowed}
    destinations = (draft.atlas.destinations[id] for id in request.destination_ids)
    if unseen := [d.name.of(language) for d in destinations if not any(town.id in towns for town in d.towns)]:
        yield notice("DESTINATION_UNSEEN", language, places=listed(unseen, language))
    for outline, day in zip(draft.outline, draft.days, strict=True):
        eaten = {
            kind for stop in day.stops for kind in ((stop.kind,) if isinstance(stop, Meal) else stop.included_meals)
        }
        if any(kind not in eaten for block in outline.blocks for kind in block.meals):
            yield notice("MEAL_DOES_NOT_FIT", language, dates=dates_in_words([day.date], language))


def _on_the_calendar(days: Sequence[Day], request: TripRequest, country: str) -> Iterator[Notice]:
    language = request.language
    over_tet = [day.date for day in days if country == "VN" and days_after_tet(day.date) in TET_SEASON]
    if over_tet:
        yield notice("TET", language)
    if holidays := [day.date for day in days if is_public_holiday(day.date, country) and day.date not in over_tet]:
        yield notice("PUBLIC_HOLIDAY", language, dates=dates_in_words(holidays, language))


def _on_the_weather(days: Sequence[Day], request: TripRequest, sites: Mapping[str, Site]) -> Iterator[Notice]:
    found: dict[str, list[date]] = {}
    for day in days:
        outdoors = [day.forecast.nearest(visit.starts_at) for visit in day.visits if sites[visit.site_id].is_outdoor]
        bad_air = "BAD_AIR_SENSITIVE" if is_sensitive(request) else "BAD_AIR"
        signs = {
            "WEATHER_FROM_CLIMATE": day.forecast.source is WeatherSource.CLIMATE,
            "WEATHER_UNKNOWN": day.forecast.source is WeatherSource.UNKNOWN,
            "RAIN_LIKELY": any(hour and (hour.rain_probability or 0) > 70 for hour in outdoors),
            "GREAT_HEAT": any(hour and (hour.temperature_c or 0) > 35 for hour in outdoors),
            bad_air: any((h.us_aqi or 0) >= UNHEALTHY_AQI and 7 <= h.time.hour <= 19 for h in day.forecast.hours),
        }
        for code in (code for code, holds in signs.items() if holds):
            found.setdefault(code, []).append(day.date)
    for code, dates in found.items():
        message = notice(code, request.language, dates=dates_in_words(dates, request.language)).message
        yield Notice(code.removesuffix("_SENSITIVE"), message)


def _on_the_stops(days: Sequence[Day], request: TripRequest, sites: Mapping[str, Site]) -> Iterator[Notice]:
    language, visits = request.language, [visit for day in days for visit in day.visits]
    stops = [stop for day in days for stop in day.stops]
    for day in days:
        busy = sum(visit.minutes for visit in day.visits) + sum(leg.minutes for leg in day.legs)
        if day.visits and day.visits[-1].ends_at.date() > day.date:
            yield notice("NIGHT_ON_BOARD", language, site=day.visits[-1].name)
        elif len(day.visits) == 1 and busy > PACE[request.pace].minutes:
            yield notice("LONG_EXCURSION", language, site=day.visits[0].name, hours=round(busy / 60))
    if assumed := [visit.name for visit in visits if sites[visit.site_id].opening_hours is None]:
        yield notice("HOURS_ASSUMED", language, places=listed(assumed, language))
    if unpriced := sum(visit.cost is None for visit in visits):
        yield notice("PRICES_UNKNOWN", language, sites=counted("sites", unpriced, language))
    if free := sum(isinstance(stop, Meal) and stop.restaurant_id is None for stop in stops):
        yield notice("NO_RESTAURANT", language, meals=counted("meals", free, language))
    if any(
        isinstance(stop, Transfer) and stop.mode in (LegMode.FLIGHT, LegMode.TRAIN, LegMode.BOAT, LegMode.BUS)
        for stop in stops
    ):
        yield notice("TIMETABLE_ESTIMATED", language)


def dates_in_words(dates: Iterable[date], language: Language) -> str:
    """Runs of days are given by their ends: "3/1–5/1 và 8/1"."""
    runs: list[list[date]] = []
    for day in dates:
        if runs and (day - runs[-1][-1]).days == 1:
            runs[-1][1:] = [day]
        else:
            runs.append([day])
    form = "{0.day}/{0.month}" if language is Language.VI else "{0.day} {0:%b}"
    return listed(["–".join(map(form.format, run)) for run in runs], language, 30)
