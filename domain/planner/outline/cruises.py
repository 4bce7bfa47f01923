"""A night on board, where a bay is usually seen that way and the stay is long enough."""

from collections.abc import Sequence
from dataclasses import replace

from domain.catalog.hours import visiting_windows
from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.geo import Place
from domain.itinerary.new_stops import new_visit
from domain.itinerary.plan import seen_in
from domain.itinerary.wording import say
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.model import DayOutline, RouteDay, TimeBlock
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
    taken = {*task.removed, *seen_in(stop for day in outline for stop in day.timed_stops)}
    for k, day in enumerate(route[:-1]):
        site = None if day.end.stay else day.cruise
        if site and site.id not in taken and _has_time(task, site, *outline[k : k + 2]):
            taken.add(site.id)
            meals = tuple(kind for kind in MEALS_ON_BOARD if kind in task.request.meals)
            visit = replace(new_visit(context, site, day.date, BOARDS, 24 * 60 + LANDS - BOARDS), included_meals=meals)
            place = Place(say("on_board", language, site=visit.name), site.location, context.town_of(site).time_zone)
            night = replace(day.end, location=visit.location, place=place)
            route[k : k + 2] = replace(day, end=night, legs_to_keep=(visit,)), replace(route[k + 1], start=night)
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
