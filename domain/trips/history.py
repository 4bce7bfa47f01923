"""Reading old versions."""

import asyncio

from domain.errors import ErrorCode, Refusal
from domain.itinerary.plan import Plan
from domain.trips.access import find_trip, no_such_trip, permitted, visible_to
from domain.trips.callers import Caller
from domain.trips.model import Role, Trip
from domain.trips.ports import Repositories, UnitOfWork


def checked_version(trip: Trip, version: int, field: str) -> int:
    if not 1 <= version <= trip.version:
        raise Refusal(ErrorCode.NOT_FOUND, "version_not_found", field, version=version, latest=trip.version)
    return version


async def plan_of(repos: Repositories, trip: Trip, version: int) -> Plan:
    key = trip.id, checked_version(trip, version, "version")
    if plan := (await repos.itineraries.plans([key])).get(key):
        return plan
    raise no_such_trip()  # deleted since it was read


async def visible_plan(repos: Repositories, trip: Trip, version: int) -> Plan:
    plan = await plan_of(repos, trip, version)
    # Looking for codes takes a walk through the whole plan.
    return await asyncio.to_thread(visible_to, trip, plan) if trip.hidden_codes else visible_to(trip, plan)


async def active_plan(uow: UnitOfWork, caller: Caller, trip_id: str) -> tuple[Trip, Plan]:
    """For someone who means to change it. Nothing is locked, so the version must be checked again on saving."""
    async with uow.reading() as repos:
        trip = permitted(await find_trip(repos, caller, trip_id), Role.EDITOR)
        return trip, await plan_of(repos, trip, trip.version)
