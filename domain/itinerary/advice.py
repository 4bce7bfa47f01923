"""What to beware of in a plan, and which of its facts are assumed."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from domain.catalog.public_holidays import days_after_tet, is_public_holiday
from domain.catalog.site import Site
from domain.i18n import Notice, format_dates
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import PACE
from domain.itinerary.plan import Day, Plan
from domain.itinerary.scoring import UNHEALTHY_AQI, is_sensitive
from domain.itinerary.stops import Meal, Transfer
from domain.itinerary.times import TIMETABLED
from domain.itinerary.wording import counted, notice
from domain.requests.model import TripRequest
from domain.weather.forecast import WeatherSource

TET_SEASON = range(-3, 6)  # days around the New Year


def advice_on(plan: Plan, context: PlanContext) -> Iterator[Notice]:
    days = plan.days if plan.request else [day for day in plan.days if day.stops]
    town = context.towns[0] if plan.request else next(filter(None, map(context.town_of_day, days)), None)
    yield from _on_the_calendar(days, context.request, town.country if town else "")
    yield from _on_the_weather(days, context.request, context.sites)
    yield from _on_the_stops(days, context.request, context.sites)


def _on_the_calendar(days: Sequence[Day], request: TripRequest, country: str) -> Iterator[Notice]:
    language = request.language
    over_tet = [day.date for day in days if country == "VN" and days_after_tet(day.date) in TET_SEASON]
    if over_tet:
        yield notice("TET", language)
    if holidays := [day.date for day in days if is_public_holiday(day.date, country) and day.date not in over_tet]:
        yield notice("PUBLIC_HOLIDAY", language, dates=format_dates(holidays, language)).at(
            request.day_number(holidays)
        )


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
        message = notice(code, request.language, dates=format_dates(dates, request.language)).message
        yield Notice(code.removesuffix("_SENSITIVE"), message, request.day_number(dates))


def _on_the_stops(days: Sequence[Day], request: TripRequest, sites: Mapping[str, Site]) -> Iterator[Notice]:
    language, visits = request.language, [visit for day in days for visit in day.visits]
    stops = [stop for day in days for stop in day.stops]
    for day in (day for day in days if day.visits):
        last, number = day.visits[-1], request.day_number([day.date])
        if last.ends_at.date() > day.date:
            yield notice("NIGHT_ON_BOARD", language, site=last.name).at(number, last.key)
        elif len(day.visits) == 1 and day.busy_minutes > PACE[request.pace].minutes:
            excursion = notice("LONG_EXCURSION", language, site=last.name, hours=round(day.busy_minutes / 60))
            yield excursion.at(number, last.key)
    if assumed := [visit.name for visit in visits if sites[visit.site_id].opening_hours is None]:
        yield notice("HOURS_ASSUMED", language, places=assumed)
    if unpriced := sum(visit.cost is None for visit in visits):
        yield notice("PRICES_UNKNOWN", language, sites=counted("sites", unpriced, language))
    if free := sum(isinstance(stop, Meal) and stop.restaurant_id is None for stop in stops):
        yield notice("NO_RESTAURANT", language, meals=counted("meals", free, language))
    if any(isinstance(stop, Transfer) and stop.mode in TIMETABLED for stop in stops):
        yield notice("TIMETABLE_ESTIMATED", language)
