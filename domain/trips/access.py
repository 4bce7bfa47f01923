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


@runtime_checkable
class HasSecrets(Protocol):
    """Such as a booking, which holds a code and a price."""

    def without_secrets(self) -> Self: ...


Private = TypeVar("Private", bound=Itinerary | Proposal | Plan | HasSecrets | list[Share] | None)


def visible_to(role: Role, thing: Private) -> Private:
    """The thing without what the role may not see. All that a trip holds passes through here on its way out."""
    if isinstance(thing, Itinerary):
        return thing if role.covers(Role.EDITOR) else replace(thing, author=Author(thing.author.role))
    if isinstance(thing, Proposal):
        is_open = role.covers(Role.EDITOR) or not thing.author
        return thing if is_open else replace(thing, author=thing.author and Author(thing.author.role))
    if isinstance(thing, HasSecrets):
        return thing if role.covers(Role.EDITOR) else thing.without_secrets()
    if isinstance(thing, Plan):
        if role.covers(Role.EDITOR) or not thing.request:
            return thing
        return replace(thing, request=replace(thing.request, text=None))  # it may speak of health, family or money
    return thing if role is Role.OWNER else cast(Private, None)


async def find_trip(repos: Repositories, caller: Caller, trip_id: str) -> Trip | None:
    if not is_id("trip", trip_id):
        return None
    return (await repos.trips.held([caller.id], [trip_id])).get((caller.id, trip_id))


async def lock_trip(repos: Repositories, caller: Caller, trip_id: str, needs: Role) -> Trip:
    """The trip, to change it. Changes to one trip take turns from here until they commit."""
    return permitted(await repos.trips.lock(caller, trip_id) if is_id("trip", trip_id) else None, needs)


def permitted(trip: Trip | None, needs: Role, field: str = "tripId") -> Trip:
    if not trip:
        raise no_such_trip()
    if not trip.role.covers(needs):
        who = "the trip's owner" if needs is Role.OWNER else "the trip's owner or an editor"
        raise Refusal(ErrorCode.FORBIDDEN, f"Only {who} can do this, and your role is {trip.role.name}.", field)
    return trip


def no_such_trip() -> Refusal:
    """The same for someone else's trip as for one that does not exist."""
    return Refusal(ErrorCode.NOT_FOUND, "No trip of yours has this ID.", "tripId")
