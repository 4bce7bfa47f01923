"""OPTIMIZE: plans the trip, or one of its days, again. What is locked, booked, chosen or over stays."""

from dataclasses import replace
from datetime import date, datetime

from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.itinerary.context import context_of
from domain.itinerary.edits.dates import moved_to
from domain.itinerary.plan import Day, Plan
from domain.itinerary.totals import assemble
from domain.itinerary.wording import notice
from domain.planner.news import ON_A_CHANGE
from domain.planner.planner import Planner
from domain.planner.task import fixed_in
from domain.requests.model import RequestFields, TripRequest
from domain.trips.proposals.resume import resume_now

_OF_THE_WHOLE_TRIP = {"destination_ids", "origin_id", "start_date", "days", "stays", "start", "end", "language"}
_OF_THE_WHOLE_TRIP |= {"arrival_time", "departure_time", "people", "max_cost"}
_OF_THE_WHOLE_TRIP |= {"arrival", "departure", "total_budget", "transfer_modes", "free_days", "avoid_destinations"}
_OF_THE_WHOLE_TRIP |= {"max_hotels"}


async def optimize(
    planner: Planner, plan: Plan, fields: RequestFields | None, now: datetime, on: date | None = None
) -> Plan:
    """With a date, the changes to the request hold for that day alone, unless they are of the whole trip."""
    resume = resume_now(plan, now)
    try:
        request = plan.request if on and plan.request and not fields else await _request(planner, plan, fields)
        is_local = on and plan.request and _is_same_trip(request, plan.request)
        previous, dates = _forgetting_removals(plan, request, fields), [on] if on and is_local else None
        if not is_local:
            previous = replace(previous, days=plan.days if resume else _on_its_new_dates(plan, request))
            previous = replace(previous, facts=(), verdict=None)  # a getaway's, which are about the plan as first made
        new = await planner.plan(request, fixed=fixed_in(plan), previous=previous, resume_at=resume, dates=dates)
    except Refusal as refusal:
        raise (refusal.under("request") if refusal.field else refusal) from None
    if on and not is_local:
        return replace(new, notices=(notice("WHOLE_TRIP_REPLANNED", new.language, date=on), *new.notices))
    if is_local and request != plan.request:
        news = [each for each in new.notices if each.code in ON_A_CHANGE]
        context = await context_of(planner, replace(new, request=plan.request))
        days = [replace(day, is_tailored=True) if day.date == on else day for day in new.days]
        return replace(await assemble(context, days, new, new.left_out, news), timings=new.timings)
    return new


def _on_its_new_dates(plan: Plan, request: TripRequest) -> tuple[Day, ...]:
    """A trip that only moves in time starts from its own days. One that anything holds to its dates does not."""
    is_moved = request.days == len(plan.days) and request.start_date != plan.days[0].date
    if not is_moved or fixed_in(plan):
        return plan.days
    return tuple(moved_to(day, on) for day, on in zip(plan.days, request.dates, strict=True))


def _is_same_trip(one: TripRequest, other: TripRequest) -> bool:
    return all(getattr(one, name) == getattr(other, name) for name in _OF_THE_WHOLE_TRIP)


async def _request(planner: Planner, plan: Plan, fields: RequestFields | None) -> TripRequest:
    if plan.request:
        return await planner.understand(fields or RequestFields(), plan.request)
    if not fields or not (fields.destinations or fields.text or fields.must_visit_site_ids):
        raise Refusal(ErrorCode.INVALID, "destination_needed", "destinations")
    start = fields.start_date or (None if fields.end_date else plan.days[0].date)
    days = fields.days if fields.start_date or fields.end_date or fields.days else len(plan.days)
    # Vietnamese is also what a trip has when nobody said, so then the text may tell better.
    language = fields.language or (None if fields.text and plan.language is Language.VI else plan.language)
    request = await planner.understand(replace(fields, start_date=start, days=days, language=language))
    if any(each.code == "DEFAULT_DESTINATION" for each in request.notices):
        raise Refusal(ErrorCode.INVALID, "destination_needed", "destinations")
    return request


def _forgetting_removals(plan: Plan, request: TripRequest, fields: RequestFields | None) -> Plan:
    """What the traveller took out stays out, unless they now ask for it again."""
    asked_again = set(request.must_visit_site_ids) - set(plan.request.must_visit_site_ids if plan.request else ())
    asked_again |= set(fields.must_visit_site_ids or ()) if fields else set()
    return replace(plan, left_out=tuple(entry for entry in plan.left_out if entry.site_id not in asked_again))
