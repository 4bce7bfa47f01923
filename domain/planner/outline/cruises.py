"""A night on board, where a bay is usually seen that way and the stay is long enough."""

from collections.abc import Sequence
from dataclasses import replace

from domain.catalog.hours import visiting_windows
from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.geo import Place
from domain.itinerary.new_stops import new_visit
from domain.itinerary.plan import seen_in
from domain.itinerary.times import is_night_away
from domain.itinerary.wording import say
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.model import DayOutline, Night, RouteDay, TimeBlock
from domain.planner.outline.region import Region
from domain.planner.task import Task
from domain.requests.model import BudgetLevel, TripRequest
from domain.travel.roads import Mobility, Roads

BOARDS, LANDS = 12 * 60, 10 * 60 + 30
MARGIN = 15
MEALS_ON_BOARD = (MealKind.LUNCH, MealKind.DINNER, MealKind.BREAKFAST)


def cruise_at(base: BaseCandidate, request: TripRequest) -> Site | None:
    # A cabin's price is unknown, so it is not pressed on those who count their money or have a room.
    if request.budget_level is BudgetLevel.LOW or request.max_cost or base.has_lodging:
        return None
    cruises = [site for site in base.sites if site.overnight_cruise and site.town_id == base.town.id]
    return max(cruises, key=lambda site: (site.id in request.must_visit_site_ids, site.prominence), default=None)


def with_cruises(task: Task, route: Sequence[RouteDay], outline: Sequence[DayOutline]) -> list[RouteDay]:
    """Each cruise takes the first night whose two days have the time for it."""
    route, context, language = list(route), task.context, task.request.language
    chosen = {stop.site_id: stop for day in task.earlier_days.values() for stop in day.visits if stop.chosen}
    taken = {*task.removed, *seen_in(stop for day in outline for stop in day.timed_stops)}
    taken |= {id for id, visit in chosen.items() if not is_night_away(visit)}  # the traveller wants it by day
    for k, day in enumerate(route[:-1]):
        site = None if day.end.stay else day.cruise
        if site and site.id not in taken and _has_time(task, site, *outline[k : k + 2]):
            taken.add(site.id)
            meals = tuple(kind for kind in MEALS_ON_BOARD if kind in task.request.meals)
            visit = replace(new_visit(context, site, day.date, BOARDS, 24 * 60 + LANDS - BOARDS), included_meals=meals)
            visit = replace(visit, chosen=site.id in chosen)
            place = Place(say("on_board", language, site=visit.name), site.location, context.town_of(site).time_zone)
            night = replace(day.end, location=visit.location, place=place)
            route[k : k + 2] = replace(day, end=night, legs_to_keep=(visit,)), replace(route[k + 1], start=night)
    return route


def with_nights_ashore(
    task: Task, region: Region, route: Sequence[RouteDay], outline: Sequence[DayOutline]
) -> list[RouteDay]:
    """A night on board whose cruise has had to go is spent in its town."""
    route = list(route)
    for k, (day, each) in enumerate(zip(route[:-1], outline, strict=False)):
        visits = task.earlier_days[day.date].visits if task.keeps_route and day.date in task.earlier_days else []
        cruise = next((visit for visit in visits if is_night_away(visit) and visit.location == day.end.location), None)
        if cruise and not any(map(is_night_away, (*each.timed_stops, *task.past_of(day.date)))):
            town = task.context.town_of(task.context.sites[cruise.site_id])
            night = Night.at(region.base_in(town), task.request.language)
            route[k : k + 2] = replace(route[k], end=night, via=night.base), replace(route[k + 1], start=night)
    return route


def _has_time(task: Task, site: Site, today: DayOutline, tomorrow: DayOutline) -> bool:
    out, back, town = (today.parts or [None])[-1], (tomorrow.parts or [None])[0], task.context.town_of(site)
    if not (isinstance(out, TimeBlock) and isinstance(back, TimeBlock) and out.town == back.town == town):
        return False
    pier = task.context.waypoint_of(site)
    roads = Roads([out.start, pier, back.end], Mobility.of(task.request))
    eats = 60 * (MealKind.BREAKFAST in out.meals)
    return (
        not (out.fixed or back.fixed)
        and out.opens + eats + roads.time(out.start, pier) + MARGIN <= BOARDS
        and LANDS + roads.time(pier, back.end) + MARGIN <= back.closes
        and any(opens <= BOARDS < closes for opens, closes in visiting_windows(site, out.date, town))
    )
