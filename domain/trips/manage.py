"""Restoring, renaming and deleting."""

from dataclasses import replace

from domain.itinerary.context import Services
from domain.text.names import required_name
from domain.trips.callers import Caller
from domain.trips.history import active_plan, plan_of
from domain.trips.idempotency import find_earlier_result, key_for
from domain.trips.model import Cause, EventKind, Role, Trip
from domain.trips.ports import Repositories, UnitOfWork
from domain.trips.reservations import check_holds_bookings, with_only
from domain.trips.versions import NewVersion, add_version, change_trip, check_base, record


async def restore_itinerary(
    uow: UnitOfWork, services: Services, caller: Caller, trip_id: str, version: int, base_version: int, key: str | None
) -> Trip:
    """Saves an old version again as the newest, so that the ones between stay in the history."""
    idempotency_key = key_for("restoreItinerary", caller, key, trip_id, version, base_version)
    trip, active = await active_plan(uow, caller, trip_id)
    if earlier := await find_earlier_result(uow, idempotency_key):
        return earlier
    async with uow.reading() as repos:
        old = await plan_of(repos, trip, version)
    check_base(trip, base_version)
    check_holds_bookings(old, active)
    plan = await with_only(services, old, active.reservations)
    draft = NewVersion(plan, Cause.RESTORED, restored_version=version, replaces=active)

    async def save(repos: Repositories, trip: Trip) -> Trip:
        return await add_version(repos, caller, trip, base_version, draft)

    return await change_trip(uow, caller, trip_id, Role.EDITOR, save, idempotency_key)


async def rename_trip(uow: UnitOfWork, caller: Caller, trip_id: str, title: str) -> Trip:
    title = required_name(title, "title")

    async def rename(repos: Repositories, trip: Trip) -> Trip:
        if title == trip.title:
            return trip
        return await record(repos, replace(trip, title=title), EventKind.DETAILS_CHANGED)

    return await change_trip(uow, caller, trip_id, Role.EDITOR, rename)


async def delete_trip(uow: UnitOfWork, caller: Caller, trip_id: str) -> Trip:
    async def delete(repos: Repositories, trip: Trip) -> Trip:
        trip = await record(repos, trip, EventKind.DELETED)
        await repos.trips.remove(trip)
        return trip

    return await change_trip(uow, caller, trip_id, Role.OWNER, delete)
