"""OPTIMIZE: plans the trip again, around the stops that are locked or the traveller's own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from domain.errors import ErrorCode, Refusal
from domain.itinerary.edits.reach import check_in_reach
from domain.itinerary.hours import is_night_away
from domain.itinerary.keys import own_stops, restore_keys
from domain.itinerary.order import is_journey
from domain.itinerary.plan import Plan
from domain.itinerary.stops import CustomStop, Stop
from domain.planner.fitting.around import around
from domain.planner.planner import Planner
from domain.requests.model import RequestFields, TripRequest
from domain.trips.proposals.around_locks import planned_around


async def optimized(
    planner: Planner, plan: Plan, fields: RequestFields | None, not_before: datetime | None = None
) -> Plan:
    try:
        request = await planner.understand(_with_dates(plan, fields), plan.request)
        if not plan.request and any(notice.code == "DEFAULT_DESTINATION" for notice in request.notices):
            raise Refusal(ErrorCode.INVALID, "This trip has no request to change. Say where it goes.", "destinations")
        # What the traveller took out stays out, unless they now ask for it again.
        asked_again = set(request.must_visit_site_ids) - set(plan.request.must_visit_site_ids if plan.request else ())
        asked_again |= set(fields.must_visit_site_ids or ()) if fields else set()
        removed = {out.site_id: out for out in plan.left_out if out.reason.code == "REMOVED"}
        removed = {id: out for id, out in removed.items() if id not in asked_again}
        _check_dates(plan, request)
        new = await _planned_anew(planner, replace(_avoiding(request, list(removed)), not_before=not_before), plan)
    except Refusal as refusal:
        raise (refusal.under("request") if refusal.field else refusal) from None
    left_out = (*removed.values(), *(out for out in new.left_out if out.site_id not in removed))
    return replace(new, request=request, title=plan.title, left_out=left_out, days=restore_keys(new.days, plan.days))


async def _planned_anew(planner: Planner, request: TripRequest, plan: Plan) -> Plan:
    """The planner shares out the nights blind to what is fixed. Where that will not do, they move to suit it."""
    was = [replace(day, stops=tuple(map(_held, day.stops))) for day in plan.days]
    locked = own_stops(was)

    def in_reach(new: Plan) -> Plan:
        check_in_reach(was, new.days)
        return new

    async def with_the_nights_moved() -> Plan:
        return in_reach(await around(planner, await planner.plan(request), plan.reservations, was))

    if plan.reservations:
        return await with_the_nights_moved()
    try:
        return in_reach(await planned_around(planner, request, locked))
    except Refusal as refusal:
        if refusal.code is ErrorCode.LOCKED and not any(is_journey(stop) or is_night_away(stop) for stop in locked):
            with suppress(Refusal):
                return await with_the_nights_moved()
        raise


def _held(stop: Stop) -> Stop:
    return replace(stop, locked=True) if isinstance(stop, CustomStop) else stop


def _with_dates(plan: Plan, fields: RequestFields | None) -> RequestFields:
    if plan.request:
        return fields or RequestFields()
    if not fields or not (fields.destinations or fields.text or fields.must_visit_site_ids):
        raise Refusal(ErrorCode.INVALID, "This trip was put together by hand. Say where it goes.", "destinations")
    if fields.start_date or fields.end_date or fields.days:
        return replace(fields, start_date=fields.start_date or (None if fields.end_date else plan.days[0].date))
    return replace(fields, start_date=plan.days[0].date, days=len(plan.days))


def _avoiding(request: TripRequest, site_ids: Sequence[str]) -> TripRequest:
    must = tuple(id for id in request.must_visit_site_ids if id not in site_ids)
    return replace(request, must_visit_site_ids=must, avoid_site_ids=(*request.avoid_site_ids, *site_ids))


def _check_dates(plan: Plan, request: TripRequest) -> None:
    for booked in plan.reservations:
        if not booked.touches(request.start_date, request.dates[-1]):
            message = f"'{booked.title}' is booked for {booked.start_date}, which is outside the new dates."
            raise Refusal(ErrorCode.LOCKED, message)
    if outside := next((stop for stop in own_stops(plan.days) if stop.starts_at.date() not in request.dates), None):
        message = f"'{outside.name}' stays on {outside.starts_at:%Y-%m-%d}, which is outside the new dates."
        raise Refusal(ErrorCode.LOCKED, message)
