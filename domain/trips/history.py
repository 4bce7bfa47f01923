"""Reading old versions."""

from domain.errors import ErrorCode, Refusal
from domain.itinerary.plan import Plan
from domain.pagination import Page, PageRequest
from domain.trips.access import find_trip, no_such_trip, permitted
from domain.trips.callers import Caller
from domain.trips.model import Role, Trip
from domain.trips.ports import Repositories, UnitOfWork


def checked_version(trip: Trip, version: int, field: str) -> int:
    if not 1 <= version <= trip.version:
        raise Refusal(ErrorCode.NOT_FOUND, f"The trip has no version {version}. Its latest is {trip.version}.", field)
    return version


async def plan_of(repos: Repositories, trip: Trip, version: int) -> Plan:
    key = trip.id, checked_version(trip, version, "version")
    if plan := (await repos.itineraries.plans([key])).get(key):
        return plan
    raise no_such_trip()  # deleted since it was read


async def active_plan(uow: UnitOfWork, caller: Caller, trip_id: str) -> tuple[Trip, Plan]:
    """For someone who means to change it. Nothing is locked, so the version must be checked again on saving."""
    async with uow.reading() as repos:
        trip = permitted(await find_trip(repos, caller, trip_id), Role.EDITOR)
        return trip, await plan_of(repos, trip, trip.version)


def page_of_versions(trip: Trip, request: PageRequest) -> Page[int]:
    """Newest first. Versions have no gaps, so a page needs no query, and a version's number is its cursor."""
    newest = trip.version
    if request.after is not None:
        if not (request.after.isascii() and request.after.isdigit() and len(request.after) < 10):
            raise Refusal(ErrorCode.INVALID, "This is not a cursor of this list.", "after")
        newest = min(newest, int(request.after) - 1)
    versions = list(range(newest, 0, -1)[: request.first])
    cursors = [str(version) for version in versions]
    return Page(versions, cursors, newest > len(versions), request.after is not None, trip.version)
