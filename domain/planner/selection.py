"""Runs the solver, and names the cause when something that was required does not fit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from domain.catalog.site import Site
from domain.clock import TICK, round_up
from domain.errors import ErrorCode, Refusal
from domain.itinerary.plan import Day
from domain.itinerary.stops import Visit
from domain.planner.options.model import Inputs, Slot
from domain.planner.options.statement import MEAL_PRIORITY, MUST_PRIORITY, Statement, state_problem
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.pauses import with_pauses
from domain.planner.prizes import ByHour
from domain.planner.solver.problem import Option, Problem, Route, Solution
from domain.planner.task import Task

ABOUT_AS_GOOD = 0.75  # less of a prize; under the bonus that a replan gives for keeping its hour
Solver = Callable[[Problem], Solution]


@dataclass(frozen=True)
class Selection:
    slots: Mapping[TimeBlock, Sequence[Slot]]  # in order, each with the start that it should have as its `earliest`
    timed_out: bool = False


def select_stops(inputs: Inputs, solver: Solver) -> Selection:
    """Each block's stops in order, with rests in its long waits. Refuses if a must-visit or `maxCost` cannot be met."""
    statement = state_problem(inputs)
    problem, solution = statement.problem, solver(statement.problem)
    _check_required(inputs, statement, [problem.options[o] for route in solution.routes for o in route.options])
    slots = {}
    for block, tour, route in zip(inputs.candidates.pools, problem.tours, solution.routes, strict=True):
        is_new = not inputs.baseline.stops_near(block)
        slots[block] = with_pauses(block, slots_along(statement, route), inputs.roads, tour.budget, is_new=is_new)
    return Selection(slots, solution.cut_short)


def with_unused_days_restored(task: Task, outline: Sequence[DayOutline], selection: Selection) -> list[DayOutline]:
    """A spare day that has traded no visit with another day stays as it was, unless it may have had to save money."""
    dates = {
        slot.what.id if isinstance(slot.what, Site) else slot.what.site_id: block.date
        for block, slots in selection.slots.items()
        for slot in slots
        if isinstance(slot.what, Site | Visit)
    }

    def is_unused(was: Day) -> bool:
        had = {visit.site_id for visit in was.visits}
        return not task.request.spending_limit and all((on == was.date) == (id in had) for id, on in dates.items())

    return [DayOutline(day=day.as_it_was) if day.as_it_was and is_unused(day.as_it_was) else day for day in outline]


def slots_along(statement: Statement, route: Route) -> list[Slot]:
    """A stop that was to stay as it was keeps its own start; any other takes the solver's, on a round time."""
    rests = [statement.slots[o].what is None for o in route.options]  # two in a row are one, which will stretch
    options = tuple(o for k, o in enumerate(route.options) if not (k and rests[k - 1] and rests[k]))
    slots = []
    for option, start in zip(options, statement.problem.starts(replace(route, options=options)), strict=True):
        slot = statement.slots[option]
        if slot.latest - slot.earliest >= TICK:
            latest = (
                _as_good_until(statement.problem.prizes[option], start) if isinstance(slot.what, Site) else slot.latest
            )
            slot = replace(slot, earliest=round_up(start), latest=min(slot.latest, max(latest, round_up(start))))
        slots.append(slot)
    return slots


def _as_good_until(by_hour: ByHour, start: int) -> int:
    """The latest start that earns about as much, so that no pause moves a visit into the rain."""
    hour = min(start // 60, len(by_hour) - 1)
    worse = np.flatnonzero(by_hour[hour:] < by_hour[hour] - ABOUT_AS_GOOD)
    return int(hour + worse[0]) * 60 - TICK if len(worse) else 24 * 60


def _check_required(inputs: Inputs, statement: Statement, options: Sequence[Option]) -> None:
    """A wish that an earlier plan had already is no reason to refuse a change. A notice says that it is not met."""
    task, problem, request = inputs.task, statement.problem, inputs.task.request
    earlier = task.previous and task.previous.request
    held = {item for option in options for item in (option.item, option.also)}
    missing = {key: problem.required.get(item, 0) for key, item in statement.items.items() if item not in held}
    has_new_ceiling = request.spending_limit and not (earlier and earlier.spending_limit == request.spending_limit)
    if has_new_ceiling and MEAL_PRIORITY in missing.values():
        meals = (o.cost for o in problem.options if problem.required.get(o.item) == MEAL_PRIORITY)
        if sum(option.cost for option in options) + min(meals, default=0) > problem.weights.ceiling:
            raise Refusal(ErrorCode.INFEASIBLE, "limit_below_meals", "maxCost")
    is_new_trip = not (task.keeps_route or task.context.reservations)
    wanted = (id for id, position in task.context.sights.must.items() if is_new_trip or task.is_new_must(position))
    if unmet := [id for id in wanted if missing.get(id) == MUST_PRIORITY]:
        raise _must_visits_do_not_fit(inputs, statement, unmet)
    sees_nothing = not inputs.baseline.taken and not any(option.load for option in options)
    has_a_free_day = any(block.closes - block.opens > 6 * 60 for block in inputs.candidates.pools)
    if sees_nothing and request.origin_id and is_new_trip and not has_a_free_day:
        raise Refusal(ErrorCode.INFEASIBLE, "no_time_there", "days")


def _must_visits_do_not_fit(inputs: Inputs, statement: Statement, unmet: list[str]) -> Refusal:
    context, problem = inputs.task.context, statement.problem
    site = context.sites[unmet[0]]
    field = "mustVisitSiteIds", context.sights.must[site.id]
    options = [option for option in problem.options if option.item == statement.items[site.id]]
    meals = {o.item: o.cost for o in problem.options if problem.required.get(o.item) == MEAL_PRIORITY and o.also < 0}
    tickets = {o.item: o.cost for o in problem.options if problem.required.get(o.item) == MUST_PRIORITY}
    if options and sum(meals.values()) + sum(tickets.values()) > problem.weights.ceiling:
        return Refusal(ErrorCode.INFEASIBLE, "limit_below_tickets", "maxCost", name=site.name)
    if options:
        names = [context.sites[id].name for id in unmet]
        return Refusal(ErrorCode.INFEASIBLE, "must_visit_no_time", *field, names=names)
    reason = "must_visit_hours" if site in inputs.candidates.sites else "must_visit_too_far"
    return Refusal(ErrorCode.INFEASIBLE, reason, *field, name=site.name)
