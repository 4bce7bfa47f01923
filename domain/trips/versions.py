"""The one way in which a trip changes: under its lock, with its event and its idempotency key, in one transaction."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from domain.errors import ErrorCode, Refusal
from domain.ids import new_id
from domain.itinerary.plan import Plan
from domain.trips.access import lock_trip
from domain.trips.callers import Caller
from domain.trips.idempotency import claim
from domain.trips.model import Author, Cause, Event, EventKind, Itinerary, Role, Trip
from domain.trips.ports import IdempotencyKey, Repositories, UnitOfWork
from domain.trips.quotas import MOST_TRIPS, MOST_VERSIONS, check_quota, store_plan


@dataclass(frozen=True, slots=True)
class NewVersion:
    """A plan that is about to become a version."""

    plan: Plan
    cause: Cause
    restored_version: int | None = None
    proposal_id: str | None = None
    replaces: Plan | None = None  # a trip that still bears that plan's generated title takes the new one


async def change_trip(
    uow: UnitOfWork,
    caller: Caller,
    trip_id: str,
    needs: Role,
    change: Callable[[Repositories, Trip], Awaitable[Trip]],
    idempotency_key: IdempotencyKey | None = None,
) -> Trip:
    """Runs `change`, unless the call is a retry.

    It holds the trip's lock and a connection, so it may use only the repositories that it is given. Plan before it.
    """
    async with uow.transaction(trip_id) as repos:
        trip = await lock_trip(repos, caller, trip_id, needs)
        return await claim(repos, idempotency_key, trip.id) or await change(repos, trip)


async def add_trip(
    repos: Repositories, owner: Caller, title: str, draft: NewVersion, idempotency_key: IdempotencyKey | None
) -> Trip:
    """Saves a new trip with the draft as version 1, unless the call is a retry."""
    now = datetime.now(UTC)
    trip = Trip(id=new_id("trip"), role=Role.OWNER, title=title, version=1, revision=1, created_at=now, updated_at=now)
    if earlier := await claim(repos, idempotency_key, trip.id):
        return earlier
    check_quota(await repos.trips.count(owner.person_id()) + 1, MOST_TRIPS, "trip_quota")
    await repos.trips.add(trip, owner.person_id())
    await store_plan(repos, trip.id, await repos.itineraries.add(_active_itinerary(trip, owner, draft), draft.plan))
    await repos.events.add(_latest_event(trip, EventKind.ITINERARY_SAVED))
    return trip


async def add_version(repos: Repositories, caller: Caller, trip: Trip, base_version: int, draft: NewVersion) -> Trip:
    """Makes the draft the locked trip's next version, if nobody has saved one since its base."""
    check_base(trip, base_version)
    check_quota(trip.version + 1, MOST_VERSIONS, "version_quota")
    is_titled_by_us = draft.replaces and draft.replaces.request and draft.replaces.title == trip.title
    trip = replace(trip, version=trip.version + 1, title=draft.plan.title if is_titled_by_us else trip.title)
    trip = await record(repos, trip, EventKind.ITINERARY_SAVED, proposal_id=draft.proposal_id)
    await store_plan(repos, trip.id, await repos.itineraries.add(_active_itinerary(trip, caller, draft), draft.plan))
    return trip


def check_base(trip: Trip, base_version: int) -> None:
    if base_version != trip.version:
        raise Refusal(
            ErrorCode.VERSION_CONFLICT, "version_outdated", "baseVersion", version=base_version, latest=trip.version
        )


async def record(
    repos: Repositories, trip: Trip, kind: EventKind, *, proposal_id: str | None = None, booking_id: str | None = None
) -> Trip:
    """Saves the locked trip as its next revision. Subscribers hear of it when the transaction commits."""
    trip = replace(trip, revision=trip.revision + 1, updated_at=datetime.now(UTC))
    await repos.trips.update(trip)
    await repos.events.add(replace(_latest_event(trip, kind), proposal_id=proposal_id, booking_id=booking_id))
    return trip


def _active_itinerary(trip: Trip, caller: Caller, draft: NewVersion) -> Itinerary:
    return Itinerary(
        trip_id=trip.id,
        version=trip.version,
        author=Author(trip.role, caller.id, caller.name),
        cause=draft.cause,
        restored_version=draft.restored_version,
        created_at=trip.updated_at,
    )


def _latest_event(trip: Trip, kind: EventKind) -> Event:
    return Event(trip_id=trip.id, revision=trip.revision, kind=kind, version=trip.version, occurred_at=trip.updated_at)
