"""Runs the solver on a draft, and names the cause when something that was required does not fit."""

from collections.abc import Callable

from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.itinerary.stops import Transfer, Visit
from domain.itinerary.wording import listed, notice
from domain.planner.draft import Draft
from domain.planner.options import MEAL_PRIORITY, MUST_PRIORITY, Choices, choices_of
from domain.planner.pauses import with_rests
from domain.planner.solver.problem import Problem, Solution

Solver = Callable[[Problem], Solution]


def fill_frames(draft: Draft, solver: Solver) -> None:
    choices = choices_of(draft)
    solution = solver(choices.problem)
    options = [choices.problem.options[o] for route in solution.routes for o in route.options]
    held = {item for option in options for item in (option.item, option.also)}
    missing = {key: choices.problem.required.get(item, 0) for key, item in choices.items.items() if item not in held}
    for stop in draft.locked:
        if not isinstance(stop, Transfer) and choices.items.get(stop) not in held:
            message = f"The locked stop '{stop.name}' on {stop.starts_at:%Y-%m-%d at %H:%M} does not fit this plan."
            raise Refusal(ErrorCode.LOCKED, message)
    if MEAL_PRIORITY in missing.values() and draft.request.max_cost:
        spent = sum(option.cost for option in options)
        cheapest = min(o.cost for o in choices.problem.options if choices.problem.required.get(o.item) == MEAL_PRIORITY)
        if spent + cheapest > choices.problem.weights.ceiling:
            message = "maxCost does not cover even the cheapest meals. Raise it, or plan fewer meals or days."
            raise Refusal(ErrorCode.INFEASIBLE, message, "maxCost")
    placed = {block.cruise.id for block in draft.blocks if block.cruise}
    placed |= {stop.site_id for stop in draft.locked if isinstance(stop, Visit)}
    if unmet := [id for id in draft.sights.must if missing.get(id) == MUST_PRIORITY and id not in placed]:
        raise _must_visits_do_not_fit(draft, choices, unmet)

    sees_nothing = not placed and not any(option.load for option in options)
    if sees_nothing and draft.request.origin_id and not any(f.closes - f.opens > 6 * 60 for f in draft.blocks):
        message = (
            "The journeys from the origin and back leave no time to see anything. Add days, or go somewhere nearer."
        )
        raise Refusal(ErrorCode.INFEASIBLE, message, "days")

    for block, tour, route in zip(draft.blocks, choices.problem.tours, solution.routes, strict=True):
        slots = [choices.slots[o] for o in route.options]
        draft.routes[block] = with_rests(block, slots, draft.roads, tour.budget)
    draft.prize = solution.value
    if solution.cut_short:
        draft.notices.append(notice("SEARCH_CUT_SHORT", draft.request.language))


def _must_visits_do_not_fit(draft: Draft, choices: Choices, unmet: list[str]) -> Refusal:
    request, problem, site = draft.request, choices.problem, draft.sights.allowed[unmet[0]]
    name, position = site.name.of(request.language), draft.sights.must[site.id]
    options = [option for option in problem.options if option.item == choices.items[site.id]]
    meals = {o.item: o.cost for o in problem.options if problem.required.get(o.item) == MEAL_PRIORITY and o.also < 0}
    tickets = {o.item: o.cost for o in problem.options if problem.required.get(o.item) == MUST_PRIORITY}
    if options and sum(meals.values()) + sum(tickets.values()) > problem.weights.ceiling:
        message = f"maxCost does not cover the must-visits' tickets, such as {name}'s, on top of the meals."
        return Refusal(ErrorCode.INFEASIBLE, message, "maxCost")
    if options:
        names = listed([draft.sights.allowed[id].name.of(request.language) for id in unmet], Language.EN)
        message = f"There is no time for {names} beside the meals and the other must-visits, at a {request.pace} pace."
        message += " Add days, or ask for fewer."
    elif any(site in pool for pool in draft.pools.values()):
        message = f"{name} is not open long enough at any time when it can be reached, on the days spent near it."
    else:
        message = f"{name} is too far to reach with the travel mode {request.travel_mode}, or closed when you are near."
    return Refusal(ErrorCode.INFEASIBLE, message, "mustVisitSiteIds", position)
