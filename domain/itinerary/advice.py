"""What to beware of in a plan, and which of its facts are assumed."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from domain.catalog.destination import SeasonKind, Town
from domain.catalog.public_holidays import days_after_tet, is_public_holiday
from domain.catalog.restaurant import Diet, MealKind
from domain.catalog.site import Site
from domain.i18n import Notice, format_dates, format_list
from domain.itinerary.claims import is_chiefly_for, serves
from domain.itinerary.context import PlanContext
from domain.itinerary.costs import ticket_estimate
from domain.itinerary.dining import diet_of, menu_of, names_dish
from domain.itinerary.journey_advice import advice_on_journeys
from domain.itinerary.keys import event_key
from domain.itinerary.limits import PACE
from domain.itinerary.plan import Day, Plan, seen_in
from domain.itinerary.scoring import UNHEALTHY_AQI, is_sensitive
from domain.itinerary.stops import BookingKind, Meal, Stop
from domain.itinerary.themes import tags_in
from domain.itinerary.times import is_cruise
from domain.itinerary.town_names import town_name
from domain.itinerary.wording import counted, notice, say
from domain.requests.model import Constraint, Interest, TripRequest
from domain.weather.forecast import WeatherSource

TET_SEASON = range(-3, 6)  # days around the New Year
YEARS_END = {(12, day) for day in range(23, 32)} | {(1, 1)}
HAZARDS = (SeasonKind.STORM, SeasonKind.FLOOD, SeasonKind.LANDSLIDE, SeasonKind.COLD)


def advice_on(plan: Plan, context: PlanContext) -> Iterator[Notice]:
    days = plan.days if plan.request else [day for day in plan.days if day.stops]
    town = context.towns[0] if plan.request else next(filter(None, map(context.town_of_day, days)), None)
    yield from _on_the_calendar(days, context.request, town.country if town else "")
    yield from _on_the_seasons(days, context)
    yield from _on_the_needs(days, context)
    yield from _on_the_weather(days, context.request, context.sites)
    yield from _on_the_stops(days, context)
    yield from advice_on_journeys(plan)


def _on_the_calendar(days: Sequence[Day], request: TripRequest, country: str) -> Iterator[Notice]:
    language = request.language
    over_tet = [day.date for day in days if country == "VN" and days_after_tet(day.date) in TET_SEASON]
    if over_tet:
        yield notice("TET", language)
    if country == "VN" and any((day.date.month, day.date.day) in YEARS_END for day in days):
        yield notice("HIGH_SEASON", language)
    if holidays := [day.date for day in days if is_public_holiday(day.date, country) and day.date not in over_tet]:
        yield notice("PUBLIC_HOLIDAY", language, dates=format_dates(holidays, language)).at(
            request.day_number(holidays)
        )


def _on_the_seasons(days: Sequence[Day], context: PlanContext) -> Iterator[Notice]:
    language, months = context.request.language, _months_by_town(days, context)

    def about(code: str, towns: Sequence[Town]) -> Iterator[Notice]:
        if towns:
            yield notice(
                code, language, towns=format_list((town_name(town, context) for town in towns), language, None)
            )

    for kind in HAZARDS:
        yield from about(f"{kind.name}_SEASON", [t for t in months if any(t.is_in(kind, month) for month in months[t])])
    if Interest.BEACH in context.request.stated_interests:
        coasts = [town for town in months if any(season.kind is SeasonKind.BEACH for season in town.seasons)]
        off = [town for town in coasts if not any(town.is_in(SeasonKind.BEACH, month) for month in months[town])]
        visited = (context.sites[visit.site_id] for day in days for visit in day.visits)
        bathed_at = {site.town_id for site in visited if is_chiefly_for(site, Interest.BEACH)}
        # Where another coast is in season, one that is visited only for its sights needs no warning.
        yield from about("BEACH_OUT_OF_SEASON", [town for town in off if off == coasts or town.id in bathed_at])
    seen = seen_in(stop for day in days for stop in day.stops)
    essentials = (site for site in context.sites.values() if site.essential_rank and site.id not in seen)
    shut = [s for s in essentials if (when := months.get(context.town_of(s))) and when <= set(s.closed_months)]
    if names := [site.name.of(language) for site in shut if site.id not in context.request.avoid_site_ids]:
        yield notice("SEASONAL_CLOSURE", language, places=names, count=len(names))


def _months_by_town(days: Sequence[Day], context: PlanContext) -> dict[Town, set[int]]:
    """When the plan sees something in each town, or sleeps there."""
    months: dict[Town, set[int]] = {}
    for day in days:
        towns = [context.town_of(context.sites[id]) for id in seen_in(day.stops) if id in context.sites]
        for town in (*towns, *([context.town_at(day.end)] if day.overnight and day.end else ())):
            months.setdefault(town, set()).add(day.date.month)
    return months


def _on_the_needs(days: Sequence[Day], context: PlanContext) -> Iterator[Notice]:
    """What the traveller asked for, and the plan cannot vouch for."""
    request, language, stops = context.request, context.request.language, [s for day in days for s in day.stops]
    unknown = [visit.name for day in days for visit in day.visits if context.sites[visit.site_id].step_free is None]
    if unknown and Constraint.STEP_FREE in request.constraints:
        yield notice("STEP_FREE_UNKNOWN", language, places=format_list(unknown, language, None))
    if (diet := diet_of(request)) and (unseated := [(s, d) for d in days for s in d.stops for _ in _unseated(s)]):
        where = (context.town_at(s.location) if s.location else context.town_of_day(day) for s, day in unseated)
        towns = [name for town in where if town and (name := town_name(town, context))]
        towns = towns or [destination.name.of(language) for destination in context.destinations]
        meals, diet_name = counted("meals", len(unseated), language), say(f"diet_{diet}", language)
        yield notice("DIET_NO_RESTAURANT", language, meals=meals, diet=diet_name, towns=towns)
    if not context.is_by_hand:
        yield from _on_the_themes(stops, context)


def _unseated(stop: Stop) -> tuple[MealKind, ...]:
    """Its meals that have no restaurant, as one does that is eaten during a visit or on the way."""
    is_seated = isinstance(stop, Meal) and stop.restaurant_id
    return () if is_seated or (stop.ticket and stop.ticket.kind is BookingKind.RESTAURANT) else stop.meals


def _on_the_themes(stops: Sequence[Stop], context: PlanContext) -> Iterator[Notice]:
    request, language = context.request, context.request.language
    sites = [context.sites[id] for id in seen_in(stops) if id in context.sites]
    meals, months = [stop for stop in stops if isinstance(stop, Meal)], {day.month for day in request.dates}
    tags = {tag for site in sites for month in months for tag in tags_in(site, month)}
    tags |= {"market"} if "night_market" in tags else set()
    met = {Interest.LOCAL_FOOD} if any(meal.restaurant_id or meal.dishes for meal in meals) else ()
    interests = (wish for wish in request.stated_interests if wish not in met)
    menus = [*(name for meal in meals for name in (meal.name, *meal.dishes)), *map(menu_of, sites)]
    keys = {stop.key for stop in stops}
    events = {kind: event_key(kind) in keys for kind in request.arrangements if not kind.is_daily}
    if held := [say(kind, language) for kind in events if events[kind]]:
        yield notice("EVENTS_TO_BOOK", language, events=held)
    told_otherwise = (*request.stated_interests, *["mosque"] * (request.diet is Diet.HALAL))  # or only implied
    unmet = {
        "events": [say(kind, language) for kind in events if not events[kind]],
        "interests": [
            say(f"interest_{wish}", language) for wish in interests if not any(serves(s, wish) for s in sites)
        ],
        "kinds": [say(f"tag_{tag}", language) for tag in request.tags if tag not in (*tags, *told_otherwise)],
        "dishes": [dish for dish in request.dishes if not any(names_dish(menu, dish) for menu in menus)],
    }
    if told := [say(f"unmet_{key}", language, wishes=wishes) for key, wishes in unmet.items() if wishes]:
        yield Notice("THEME_NOT_MET", " ".join(told))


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


def _on_the_stops(days: Sequence[Day], context: PlanContext) -> Iterator[Notice]:
    request, sites = context.request, context.sites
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
    unlisted = (sites[visit.site_id] for visit in visits if visit.cost is None and not is_cruise(visit))
    if unpriced := sum(not ticket_estimate(site, context.town_of(site), request.people) for site in unlisted):
        yield notice("PRICES_UNKNOWN", language, sites=counted("sites", unpriced, language))
    if free := sum(isinstance(stop, Meal) and stop.restaurant_id is None for stop in stops):
        yield notice("NO_RESTAURANT", language, meals=counted("meals", free, language))
