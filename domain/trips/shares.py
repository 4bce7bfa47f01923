"""Letting others see or edit a trip."""

from datetime import UTC, datetime

from domain.errors import ErrorCode, Refusal
from domain.ids import is_id, new_id
from domain.text.names import optional_name
from domain.trips.access import find_trip, lock_trip, permitted
from domain.trips.callers import SHARE_PREFIX, Caller, Share, digest, new_token
from domain.trips.model import Role, Trip
from domain.trips.ports import UnitOfWork
from domain.trips.quotas import MOST_SHARES, check_count

LAST_YEAR = 2999


async def share_trip(
    uow: UnitOfWork, caller: Caller, trip_id: str, role: Role, name: str | None, expires_at: datetime | None
) -> tuple[Share, str]:
    if role is Role.OWNER:
        raise Refusal(ErrorCode.INVALID, "A share is for an EDITOR or a VIEWER. A trip has one owner.", "role")
    share = Share(
        id=new_id("share"),
        trip_id=trip_id,
        role=role,
        name=optional_name(name, "name"),
        created_at=datetime.now(UTC),
        expires_at=_checked_expiry(expires_at) if expires_at else None,
    )
    token = new_token(SHARE_PREFIX)
    async with uow.transaction(trip_id) as repos:
        await lock_trip(repos, caller, trip_id, Role.OWNER)
        count = len(await repos.shares.of_trips([trip_id])) + 1
        check_count(count, MOST_SHARES, "A trip", "shares", "Revoke one first.")
        await repos.shares.add(share, digest(token))
    return share, token


async def accept_share(uow: UnitOfWork, caller: Caller, token_or_url: str) -> Trip:
    user_id = caller.person_id()
    async with uow.transaction() as repos:
        if share := await repos.shares.live_with(digest(token_or_url.rpartition("#")[2].strip())):
            await repos.shares.accept(share, user_id)
            if trip := await find_trip(repos, caller, share.trip_id):
                return trip
    raise Refusal(ErrorCode.NOT_FOUND, "This share is unknown, revoked or expired. Ask for a new link.", "token")


async def revoke_share(uow: UnitOfWork, caller: Caller, share_id: str) -> Trip:
    async with uow.transaction(share_id) as repos:
        share = await repos.shares.get(share_id) if is_id("share", share_id) else None
        trip = await repos.trips.lock(caller, share.trip_id) if share else None
        if not share or not trip:
            raise Refusal(ErrorCode.NOT_FOUND, "No share of your trips has this ID.", "shareId")
        permitted(trip, Role.OWNER, "shareId")
        await repos.shares.remove(share)
        return trip


def share_url(origin: str, token: str) -> str:
    """A browser keeps the fragment to itself, so the token reaches no log."""
    return f"{origin.rstrip('/')}/trip#{token}"


def _checked_expiry(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        message = f"Give the time with its UTC offset, such as {moment.isoformat()}+07:00."
    elif moment <= datetime.now(UTC):
        message = f"{moment.isoformat()} has passed already."
    elif moment.year > LAST_YEAR:
        message = f"An expiry lies in {LAST_YEAR} at the latest. Leave it out for a share that never expires."
    else:
        return moment.astimezone(UTC)
    raise Refusal(ErrorCode.INVALID, message, "expiresAt")
