"""What is checked before the planner starts, and before a plan is handed out."""

from collections.abc import Sequence
from dataclasses import replace

from domain.catalog.transport import LegMode
from domain.errors import ErrorCode, Refusal
from domain.itinerary.audit import Facts, audit_day, audit_trip
from domain.itinerary.plan import Day
from domain.itinerary.reach import check_in_reach
from domain.itinerary.refusals import refusal_for
from domain.itinerary.rules import LAST_CALL, Violation, violations_on
from domain.itinerary.stops import Meal, Stop
from domain.itinerary.times import is_own, margins, span
from domain.planner.outline.model import DayOutline
from domain.planner.task import Task
from domain.planner.timetable import Timetable
from domain.travel.terminals import MARGINS


class BrokenPlan(Exception):
    """The audit found a fault. It is ours, not the caller's, and the plan is not handed out."""


def check_request(task: Task) -> None:
    context, request = task.context, task.request
    with_sites = {site.town_id for site in context.sites.values()}
    for position, destination in enumerate(context.destinations):
        if not task.keeps_route and with_sites.isdisjoint(destination.town_ids):
            raise Refusal(ErrorCode.INFEASIBLE, "no_sites_yet", "destinations", position, name=destination.name)
    for position, id in enumerate(request.must_visit_site_ids):
        if id not in context.sites and (task.is_new_must(position) or not task.keeps_route):
            raise Refusal(ErrorCode.NOT_FOUND, "site_not_found", "mustVisitSiteIds", position)
    for id, position in context.sights.must.items():
        is_closed = id in context.sights.barred and id not in task.removed
        if is_closed and (task.is_new_must(position) or not task.keeps_route):
            raise Refusal(
                ErrorCode.INFEASIBLE, "must_visit_closed", "mustVisitSiteIds", position, name=context.sites[id].name
            )


def check_result(task: Task, outline: Sequence[DayOutline], timetable: Timetable) -> None:
    """Raises a `Refusal` if a lock or a departure cannot be reached, and `BrokenPlan` if the audit finds a fault."""
    _check_what_is_fixed(task, timetable)
    context, request, days, given = task.context, task.request, timetable.days, set(timetable.given)
    facts = Facts(context.sites, context.restaurants, context.atlas.towns)
    if task.previous or context.reservations:  # the solver has refused any must-visit that may not be missing
        request = replace(request, must_visit_site_ids=tuple(context.musts_in(s for day in days for s in day.stops)))
    solved = [_ahead(task, day) for day, each in zip(days, outline, strict=True) if each.parts is not None]
    if task.is_late:  # its meals may be late
        given |= {stop.key for day in solved for stop in day.stops if isinstance(stop, Meal)}
    faults = [f for day in solved for f in audit_day(day, request, facts, given, not task.may_pass_the_pace(day.date))]
    faults += audit_trip(days, request, facts, given)
    keys = {stop.key for day in days for stop in day.stops}
    faults += [f"{stop.name} is missing" for stop in task.fixed if _is_a_lock(stop) and stop.key not in keys]
    if faults:
        raise BrokenPlan("; ".join(faults))


def _is_a_lock(stop: Stop) -> bool:
    return stop.locked and is_own(stop)


def _is_a_close_call(violation: Violation) -> bool:
    """There is less time to check in than is advised, but the journey can still be caught."""
    stop = violation.stop
    if violation.code != "HARD_TO_REACH" or not stop or not margins(stop).before:
        return False
    has_a_gate = margins(stop).before >= MARGINS[LegMode.FLIGHT].before
    return bool(violation.details["arrival"] <= span(stop)[0] - LAST_CALL * has_a_gate)


def _ahead(task: Task, day: Day) -> Day:
    start = task.resume_on(day.date)
    return replace(day, start=start.location or day.start, stops=day.stops[len(start.past) :]) if start else day


def _check_what_is_fixed(task: Task, timetable: Timetable) -> None:
    """A booking out of reach is only a notice, but a lock refuses. After a delay, so does whatever is missed."""
    earlier = list(task.earlier_days.values())
    for violation in (each for each in timetable.violations if each.is_hard and each.code != "CLOSED_THEN"):
        if violation in violations_on(violation.details["date"], earlier, task.context):
            continue
        if task.is_late and not _is_a_close_call(violation):
            raise refusal_for(violation, "at")
        if any(map(_is_a_lock, violation.stops)):
            raise refusal_for(violation)
    if task.previous and not task.keeps_route:
        check_in_reach(earlier, timetable.days)
