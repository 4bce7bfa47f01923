"""The three ways in which a trip begins: planned, empty, or as a copy."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date

from domain.errors import Refusal, Refusals
from domain.i18n import Language
from domain.itinerary.context import Services
from domain.itinerary.empty_plan import empty_plan
from domain.itinerary.plan import Plan
from domain.planner.planner import Planner
from domain.requests.model import RequestFields
from domain.text.names import optional_name, required_name
from domain.trips.access import find_trip, permitted
from domain.trips.callers import Caller
from domain.trips.history import visible_plan
from domain.trips.idempotency import find_earlier_result, key_for
from domain.trips.identity import add_guest
from domain.trips.model import Cause, Role, Trip
from domain.trips.ports import UnitOfWork
from domain.trips.progress import Report
from domain.trips.redaction import without_codes
from domain.trips.reservations import with_only
from domain.trips.versions import NewVersion, add_trip


@dataclass(frozen=True, slots=True)
class PlannedTrip:
    trip: Trip
    plan: Plan | None = None  # of the active version, when this call made it
    guest_token: str | None = None


async def recommend_trip(
    uow: UnitOfWork,
    planner: Planner,
    caller: Caller | None,
    fields: RequestFields,
    title: str | None,
    key: str | None,
    report: Report,
) -> PlannedTrip:
    async def make_plan() -> Plan:
        try:
            request = await planner.understand(fields)
            report("understood", request.language)
            plan = await planner.plan(request)
        except Refusal as refusal:
            raise refusal.under("request") from None
        report("planned", request.language)
        return plan

    with Refusals() as found:
        found.check(optional_name, title, "title")
        if found:  # nothing will be planned, but the request's own mistakes belong in the same answer
            with found.caught("request"):
                await planner.understand(fields)
    return await plan_and_save(uow, caller, make_plan, title, "recommendTrip", key, fields)


async def plan_and_save(
    uow: UnitOfWork,
    caller: Caller | None,
    make_plan: Callable[[], Awaitable[Plan]],
    title: str | None,
    mutation: str,
    key: str | None,
    *inputs: object,
) -> PlannedTrip:
    """A retry, with the same key, `inputs` and title, plans nothing. Without a caller, a new guest owns the trip."""
    if caller:
        caller.person_id()  # a share is refused before any planning
    title = optional_name(title, "title")
    idempotency_key = key_for(mutation, caller, key, *inputs, title)
    if earlier := await find_earlier_result(uow, idempotency_key):
        return PlannedTrip(earlier)
    plan = await make_plan()
    async with uow.transaction() as repos:
        owner, token = (caller, None) if caller else await add_guest(repos)
        trip = await add_trip(repos, owner, title or plan.title, NewVersion(plan, Cause.PLANNED), idempotency_key)
    # With a key, a twin call may have won the race, and then its plan is the one that was saved.
    return PlannedTrip(trip, None if idempotency_key else plan, token)


async def create_trip(
    uow: UnitOfWork,
    caller: Caller,
    title: str,
    start: date,
    end: date,
    time_zone: str | None,
    language: Language,
    key: str | None,
) -> Trip:
    with Refusals() as found:
        with found.caught():
            title = required_name(title, "title")
        plan = empty_plan(title, start, end, time_zone, language)
    idempotency_key = key_for("createTrip", caller, key, plan.title, start, end, plan.days[0].time_zone, language)
    async with uow.transaction() as repos:
        return await add_trip(repos, caller, plan.title, NewVersion(plan, Cause.CREATED), idempotency_key)


async def copy_trip(
    uow: UnitOfWork,
    services: Services,
    caller: Caller,
    trip_id: str,
    version: int | None,
    title: str | None,
    key: str | None,
) -> Trip:
    """A trip of the caller's own, from what they can see of one version. History, shares and bookings stay behind."""
    title = optional_name(title, "title")
    idempotency_key = key_for("copyTrip", caller, key, trip_id, version, title)
    if earlier := await find_earlier_result(uow, idempotency_key):
        return earlier
    async with uow.reading() as repos:
        source = permitted(await find_trip(repos, caller, trip_id), Role.VIEWER)
        plan = await visible_plan(repos, source, source.version if version is None else version)
        codes = await repos.trips.codes(source)  # the copy has no bookings, so it could not hide them from its viewers
    plan = await asyncio.to_thread(without_codes, plan, codes)
    copy = NewVersion(await with_only(services, plan, ()), Cause.COPIED)
    async with uow.transaction() as repos:
        return await add_trip(repos, caller, title or without_codes(source.title, codes), copy, idempotency_key)
