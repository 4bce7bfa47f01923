"""What to tell the traveller of a plan. All of it is derived from the plan, however that was made."""

from collections.abc import Iterator
from datetime import date

from domain.catalog.restaurant import MealKind
from domain.clock import instant_at, minute_of
from domain.i18n import Notice, format_dates, format_number
from domain.itinerary.advice import advice_on
from domain.itinerary.booking_notices import is_away, notices_on_bookings
from domain.itinerary.budget import notices_on_budget
from domain.itinerary.context import PlanContext
from domain.itinerary.hours import day_hours
from domain.itinerary.limits import AROUND_A_MEAL, MEALTIMES, PACE
from domain.itinerary.order import StartPoint, start_after
from domain.itinerary.plan import Day, Plan, seen_in
from domain.itinerary.rain import spoilt_stops
from domain.itinerary.rules import Violation, check_day
from domain.itinerary.sights import is_visitable, why_unwanted
from domain.itinerary.stops import BookedStop, BookingKind, CustomStop, Meal, Transfer
from domain.itinerary.times import is_journey, is_night_away, span
from domain.itinerary.wording import counted, notice, say
from domain.travel.legs import LegSource
from domain.travel.network import is_long_haul
from domain.weather.forecast import WeatherSource

WHOLE_DAY_MINUTES, LIGHT_SHARE = 9 * 60, 0.4  # a day this long is light if it fills less than this share of the pace
NEAR_KM, FEW_SITES = 40, 3
OF_A_GETAWAYS_FACTS = ("TIMES_ESTIMATED", "NOT_LOOKED_UP", "OUTLINE_ONLY")


def notices_of(plan: Plan, was: Plan | None, context: PlanContext) -> Iterator[Notice]:
    """`was` only tells a meal that was lost from one that never fitted, and what could not be looked up."""
    language, start = context.request.language, None
    for number, day in enumerate(plan.days, 1):
        found = [_notice_for(violation, context) for violation in check_day(day, context, start)]
        found += _on_the_meals(day, number, start, was, context)
        if day.assumed_wet:
            has_forecast = day.forecast.source is WeatherSource.FORECAST
            found.append(notice("RAIN_ASSUMED" if has_forecast else "RAIN_UNFORECAST", language, date=day.date))
            found += still_outdoors(day, context)
        yield from (each.at(number, each.stop_key) for each in found)
        start = start_after([day]) or start
    yield from notices_on_bookings(plan, context)
    yield from _on_the_wishes(plan, context)
    if plan.request:
        yield from (*plan.request.notices, *_on_free_time(plan, context))
    had_no_router = was and any(old.code == "ROADS_ESTIMATED" for old in was.notices)
    is_routed = any(leg.source is LegSource.ROUTED for day in plan.days for leg in day.legs)
    if context.legs.router_failed or (had_no_router and not is_routed):
        yield notice("ROADS_ESTIMATED", language)
    yield from advice_on(plan, context)
    yield from (old for old in (was.notices if was and plan.facts else ()) if old.code in OF_A_GETAWAYS_FACTS)
    yield from notices_on_budget(plan)


def still_outdoors(day: Day, context: PlanContext) -> Iterator[Notice]:
    if names := [stop.name for stop in spoilt_stops(context, day)]:
        told = notice("STILL_OUTDOORS", context.request.language, date=day.date, names=names)
        yield told.at(context.request.day_number([day.date]))


def _notice_for(violation: Violation, context: PlanContext) -> Notice:
    stop, code = violation.stop or violation.earlier, violation.code
    if code == "HARD_TO_REACH" and any(isinstance(each, BookedStop) for each in violation.stops):
        code = "BOOKING_HARD_TO_REACH"
    about = {"name": stop.name, "time": stop.starts_at} if stop else {"name": ""}
    day = context.request.day_number([violation.details["date"]])
    return notice(code, context.request.language, **about | violation.details).at(day, stop.key if stop else None)


def _on_the_meals(
    day: Day, number: int, start: StartPoint | None, was: Plan | None, context: PlanContext
) -> Iterator[Notice]:
    before = next((old.meals for old in was.days if old.date == day.date), set()) if was else set()
    was_told = was and any((old.code, old.day) == ("MEAL_MISSING", number) for old in was.notices)
    is_booked = any(isinstance(s, BookedStop) and s.reservation.kind is not BookingKind.LODGING for s in day.stops)
    language = context.request.language
    for kind in sorted(before) if context.is_by_hand else context.request.meals:
        if kind in day.meals or (kind in day.skipped_meals and _has_own_stop_for(kind, day)):
            continue
        if context.is_by_hand or _passes_during(kind, day, start, context):
            code = "MEAL_MISSING" if kind in (*before, *day.skipped_meals) or was_told else "MEAL_DOES_NOT_FIT"
            code = "BOOKING_EAT_ON_THE_WAY" if is_booked else code
            yield notice(code, language, meal=say(kind, language), date=day.date)


def _has_own_stop_for(kind: MealKind, day: Day) -> bool:
    """Such as a birthday dinner in the place of the planned one."""
    time = MEALTIMES[kind]
    return any(isinstance(s, CustomStop) and time.earliest <= minute_of(s.starts_at) <= time.latest for s in day.stops)


def _passes_during(kind: MealKind, day: Day, start: StartPoint | None, context: PlanContext) -> bool:
    """Whether a meal's hours pass while the day is under way."""
    if not day.stops or is_away(day, context):
        return False
    opens, closes = day_hours(context.request, day.date, day.time_zone)
    first, last, time = day.stops[0], day.stops[-1], MEALTIMES[kind]
    earliest, latest = (instant_at(day.date, minute, day.time_zone) for minute in (time.earliest, time.latest))
    opens = span(first)[0] if is_journey(first) else max(opens, start.at if start else opens) + AROUND_A_MEAL
    way_back = day.return_leg.minutes if day.return_leg else 0
    fits_afterwards = not is_journey(last) and earliest + time.minutes + AROUND_A_MEAL + way_back <= closes
    return opens <= latest and (latest <= span(last)[1] or fits_afterwards)


def _on_the_wishes(plan: Plan, context: PlanContext) -> Iterator[Notice]:
    request, language, sites, seen = context.request, context.request.language, context.sites, seen_in(plan.stops)
    met = context.musts_in(plan.stops)
    for id in request.must_visit_site_ids:
        if id in sites and id not in met:
            yield notice("MUST_VISIT_MISSING", language, name=sites[id].name.of(language))
    visits = {visit.site_id: (number, visit) for number, day in enumerate(plan.days, 1) for visit in day.visits}
    for id, (number, visit) in visits.items():
        if seen[id] > 1:
            yield notice("VISITED_TWICE", language, name=visit.name).at(number, visit.key)
        if (bar := why_unwanted(sites[id], request, sites)) and not context.is_must(visit):
            yield notice("AGAINST_WISHES", language, name=visit.name, why=say(bar, language)).at(number, visit.key)
    if request.max_cost and (cost := plan.cost):
        over = cost.amount - request.max_cost.to(cost.currency).amount
        amount = format_number(over, language, 2, trim=True)
        yield from [notice("OVER_MAX_COST", language, amount=amount, currency=cost.currency)] * (over > 0)
    if request.origin_id and is_long_haul(request, context.atlas):
        yield notice("LONG_HAUL", language, origin=context.atlas.destinations[request.origin_id].name.of(language))
    if unseen := [each.name.of(language) for each in context.unseen_destinations(plan.stops)]:
        yield notice("DESTINATION_UNSEEN", language, places=unseen)


def _wakes_on_board(day: Day, plan: Plan) -> bool:
    return any(is_night_away(stop) and stop.ends_at.date() == day.date for stop in plan.stops)


def _on_free_time(plan: Plan, context: PlanContext) -> Iterator[Notice]:
    request, language, seen = context.request, context.request.language, seen_in(plan.stops)
    unseen = [site for id, site in context.sights.allowed.items() if id not in seen]
    thin: dict[str, list[date]] = {"CATALOG_EXHAUSTED": [], "LIGHT_DAY": [], "EMPTY_DAYS": []}
    for day in plan.days:
        opens, closes = day_hours(request, day.date, day.time_zone)
        stops = [stop for stop in day.stops if not isinstance(stop, Meal)]
        if len(stops) == 1 and isinstance(transfer := stops[0], Transfer) and not _wakes_on_board(day, plan):
            is_outward = day is plan.days[0] and request.origin_id
            free = closes - span(transfer)[1] if is_outward else span(transfer)[0] - opens
            thin["EMPTY_DAYS"] += [day.date] * (free >= WHOLE_DAY_MINUTES / 2)
        is_free = not any(is_journey(stop) or stop.locked for stop in day.stops) and day.end and day.start == day.end
        if (
            day.is_free
            or not (day.end and is_free and closes - opens >= WHOLE_DAY_MINUTES)
            or context.km_from_trip(day.end) > NEAR_KM
        ):
            continue
        own = sum(stop.minutes for stop in day.stops if isinstance(stop, CustomStop))
        if not day.stops:
            thin["EMPTY_DAYS"].append(day.date)
        elif day.busy_minutes + own < LIGHT_SHARE * PACE[request.pace].minutes:
            near = [site for site in unseen if site.location.km_to(day.end) <= NEAR_KM]
            left = sum(is_visitable(site, [day.date], context.town_of(site)) for site in near)
            thin["LIGHT_DAY" if left > FEW_SITES else "CATALOG_EXHAUSTED"].append(day.date)
    for code, dates in thin.items():
        if dates:
            count = counted("days", len(dates), language)
            yield notice(code, language, dates=format_dates(dates, language), days=count).at(request.day_number(dates))
