"""What to tell the traveller of an edited plan."""

from collections import Counter
from collections.abc import Iterator, Sequence

from domain.catalog.restaurant import MealKind
from domain.i18n import Notice
from domain.itinerary import wording
from domain.itinerary.context import PlanContext
from domain.itinerary.edits.wording import notice
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.limits import PACE
from domain.itinerary.plan import Day, LeftOut, Plan
from domain.itinerary.rules import busy_minutes, cautions
from domain.itinerary.stops import BookedStop, Meal, Visit
from domain.planner.advice import advice_on

ABOUT_FREE_TIME = {"CATALOG_EXHAUSTED", "LIGHT_DAY"}


def notices_of(was: Plan, plan: Plan, draft: WorkingCopy) -> Iterator[Notice]:
    context, language = draft.context, draft.context.request.language
    if lost := [stop.name for stop, code in draft.dropped if code == "NO_LONGER_FITS"]:
        yield notice("DID_NOT_FIT", language, names=wording.listed(lost, language, len(lost)))
    for day in plan.days:
        yield from (notice(caution.code, language, **caution.details) for caution in cautions(context, day))
    yield from _on_the_meals(was, plan, context)
    yield from _on_the_wishes(plan, context)
    yield from plan.request.notices if plan.request else ()
    yield from _still_true(was, plan, context)
    if context.router_failed:
        yield wording.notice("ROADS_ESTIMATED", language)
    lived_in = plan.days if plan.request else [day for day in plan.days if day.stops]
    town = next(filter(None, map(context.town_of_day, lived_in)), None)
    yield from advice_on(lived_in, context.request, context.sites, town.country if town else "")


def left_out_of(was: Plan, draft: WorkingCopy) -> tuple[LeftOut, ...]:
    language, seen = draft.context.request.language, seen_in(draft.days)
    reasons = {stop.site_id: notice(code, language) for stop, code in draft.dropped if isinstance(stop, Visit)}
    is_redated = [day.date for day in was.days] != [day.date for day in draft.days]
    for entry in was.left_out:
        is_outdated = is_redated and entry.reason.code in ("CLOSED", "BAD_WEATHER", "NO_TIME")
        reasons.setdefault(entry.site_id, notice("OTHER_DATES", language) if is_outdated else entry.reason)
    return tuple(LeftOut(id, reason) for id, reason in reasons.items() if id not in seen)


def seen_in(days: Sequence[Day]) -> Counter[str]:
    tickets = (stop.reservation.site_id for day in days for stop in day.stops if isinstance(stop, BookedStop))
    visited = (id for day in days for visit in day.visits for id in (visit.site_id, *visit.part_ids))
    return Counter((*visited, *filter(None, tickets)))


def meals_in(day: Day) -> set[MealKind]:
    return {kind for stop in day.stops for kind in ((stop.kind,) if isinstance(stop, Meal) else stop.included_meals)}


def _on_the_meals(was: Plan, plan: Plan, context: PlanContext) -> Iterator[Notice]:
    language, before = context.request.language, {day.date: day for day in was.days}
    is_same_trip = list(before) == [day.date for day in plan.days]
    for day in plan.days if is_same_trip else ():
        for kind in sorted(meals_in(before[day.date]) - meals_in(day)):
            yield notice("MEAL_MISSING", language, meal=wording.say(kind, language), date=day.date)
    if plan.request and (empty := [day for day in plan.days if not day.stops and day.date not in before]):
        yield notice("EMPTY_DAYS", language, days=wording.counted("days", len(empty), language))


def _on_the_wishes(plan: Plan, context: PlanContext) -> Iterator[Notice]:
    request, language, seen = context.request, context.request.language, seen_in(plan.days)
    visits = {visit.site_id: visit for day in plan.days for visit in day.visits}
    wholes = {context.sites[id].part_of for id in seen if id in context.sites}
    for id in request.must_visit_site_ids:
        if id not in seen and id not in wholes and id in context.sites:
            yield notice("MUST_VISIT_MISSING", language, name=context.sites[id].name.of(language))
    for id, visit in visits.items():
        if seen[id] > 1:
            yield notice("VISITED_TWICE", language, name=visit.name)
        if (bar := context.sights.barred.get(id)) and bar[1] != "CLOSED" and not context.is_must(visit):
            yield notice("AGAINST_WISHES", language, name=visit.name, why=wording.say(bar[1], language))
    if request.max_cost and plan.cost:
        over = plan.cost.amount - request.max_cost.to(plan.cost.currency).amount
        if over > 0:
            amount = f"{over:,}".translate(str.maketrans(",.", ".,")) if language == "VI" else f"{over:,}"
            yield notice("OVER_MAX_COST", language, amount=amount, currency=plan.cost.currency)


def _still_true(was: Plan, plan: Plan, context: PlanContext) -> Iterator[Notice]:
    """Those of the planner's own notices that no edit has overtaken."""

    def light_dates(of: Plan) -> list[object]:
        return [day.date for day in of.days if busy_minutes(day) < 0.4 * PACE[context.request.pace].minutes]

    def towns(of: Plan) -> set[str]:
        return {context.sites[visit.site_id].town_id for day in of.days for visit in day.visits}

    holds = {
        **dict.fromkeys(ABOUT_FREE_TIME, light_dates(was) == light_dates(plan)),
        "DESTINATION_UNSEEN": towns(plan) <= towns(was),
        "MEAL_DOES_NOT_FIT": [(d.date, meals_in(d)) for d in was.days] == [(d.date, meals_in(d)) for d in plan.days],
        "ROADS_ESTIMATED": True,
    }
    return (old for old in was.notices if holds.get(old.code) or old.code.startswith("BOOKING_"))
