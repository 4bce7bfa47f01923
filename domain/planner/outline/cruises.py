"""A night on board, where a bay is usually seen that way and the stay is long enough."""

from dataclasses import replace
from itertools import pairwise

from domain.catalog.hours import visiting_windows
from domain.catalog.restaurant import MealKind
from domain.geo import Place
from domain.itinerary.stops import Transfer
from domain.itinerary.wording import say
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.days import with_meals
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.requests.model import BudgetLevel, TripRequest
from domain.travel.roads import Mobility, Roads, Waypoint

BOARDS, LANDS = 12 * 60, 10 * 60 + 30
MARGIN = 15


def with_cruise(outline: list[DayOutline], base: BaseCandidate, request: TripRequest) -> list[DayOutline]:
    # A cabin's price is unknown, so it is not pressed on those who count their money or have a room.
    if request.budget_level is BudgetLevel.LOW or request.max_cost or base.has_lodging:
        return outline
    cruises = [site for site in base.sites if site.overnight_cruise and site.town_id == base.town.id]
    if not cruises:
        return outline
    site = max(cruises, key=lambda site: (site.id in request.must_visit_site_ids, site.prominence))
    pier = Waypoint.of_site(site, base.town)
    for position, (today, tomorrow) in enumerate(pairwise(outline)):
        out, back = today.parts[-1], tomorrow.parts[0]
        if not (isinstance(out, TimeBlock) and isinstance(back, TimeBlock) and out.town == back.town == base.town):
            continue
        roads = Roads([out.start, pier, back.end], Mobility.of(request))
        eats = 60 * (MealKind.BREAKFAST in out.meals)
        in_time = out.opens + eats + roads.time(out.start, pier) + MARGIN <= BOARDS
        if not in_time or LANDS + roads.time(pier, back.end) + MARGIN > back.closes:
            continue
        if not any(opens <= BOARDS < closes for opens, closes in visiting_windows(site, today.date, base.town)):
            continue
        breakfast = tuple(kind for kind in out.meals if kind is MealKind.BREAKFAST)
        out = replace(out, end=pier, closes=BOARDS, cruise=site, meals=breakfast, lodging=None, may_start_at_dawn=False)
        back = replace(back, start=pier, opens=max(LANDS, back.opens), meals=(), may_start_at_dawn=False)
        later = [replace(p, included_meals=()) if isinstance(p, Transfer) else p for p in tomorrow.parts[1:]]
        on_board = Place(say("on_board", request.language, site=site.name.of(request.language)), site.location)
        on_board = replace(on_board, time_zone=base.town.time_zone)
        today = replace(today, parts=(*today.parts[:-1], out), end=pier, overnight=on_board)
        tomorrow = replace(tomorrow, parts=with_meals([back, *later], request), start=pier)
        return [*outline[:position], today, tomorrow, *outline[position + 2 :]]
    return outline
