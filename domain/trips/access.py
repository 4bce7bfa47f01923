"""What each role may do, and what it may see."""

from dataclasses import replace
from typing import Protocol, Self, TypeVar, cast, runtime_checkable

from domain.errors import ErrorCode, Refusal
from domain.ids import is_id
from domain.itinerary.plan import Plan
from domain.trips.callers import Caller, Share
from domain.trips.model import Author, Itinerary, Role, Trip
from domain.trips.ports import Repositories
from domain.trips.proposals.model import Proposal
from domain.trips.redaction import without_codes


@runtime_checkable
class HasSecrets(Protocol):
    """Such as a booking, which holds a code and a price."""

    def without_secrets(self) -> Self: ...


Private = TypeVar("Private", bound=Itinerary | Proposal | Plan | HasSecrets | str | list[Share] | None)


def visible_to(trip: Trip, thing: Private) -> Private:
    """The thing without what the holder may not see. All that a trip holds passes through here on its way out."""
    if isinstance(thing, list):
        return thing if trip.role is Role.OWNER else cast(Private, None)
    if trip.role is not Role.VIEWER:
        return thing
    if isinstance(thing, Itinerary):
        return replace(thing, author=Author(thing.author.role))
    if isinstance(thing, Proposal):
        return replace(thing, author=thing.author and Author(thing.author.role))
    if isinstance(thing, Plan) and thing.request:
        thing = replace(thing, request=replace(thing.request, text=None))  # it may speak of health, family or money
    elif isinstance(thing, HasSecrets):
        thing = thing.without_secrets()
    # A name may have been saved before anyone knew that it holds a code, and a saved version is never rewritten.
    return without_codes(thing, trip.hidden_codes)


async def find_trip(repos: Repositories, caller: Caller, trip_id: str) -> Trip | None:
    if not is_id("trip", trip_id):
        return None
    return (await repos.trips.held([caller.id], [trip_id])).get((caller.id, trip_id))


async def as_viewer(repos: Repositories, trip: Trip) -> Trip:
    return replace(trip, role=Role.VIEWER, hidden_codes=await repos.trips.codes(trip))


async def lock_trip(repos: Repositories, caller: Caller, trip_id: str, needs: Role) -> Trip:
    """The trip, to change it. Changes to one trip take turns from here until they commit."""
    return permitted(await repos.trips.lock(caller, trip_id) if is_id("trip", trip_id) else None, needs)


def permitted(trip: Trip | None, needs: Role, field: str = "tripId") -> Trip:
    if not trip:
        raise no_such_trip()
    if not trip.role.covers(needs):
        raise Refusal(ErrorCode.FORBIDDEN, "owner_only" if needs is Role.OWNER else "editors_only", field)
    return trip


def no_such_trip() -> Refusal:
    """The same for someone else's trip as for one that does not exist."""
    return Refusal(ErrorCode.NOT_FOUND, "trip_not_found", "tripId")
