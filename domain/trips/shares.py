"""Letting others see or edit a trip."""

from datetime import UTC, datetime

from domain.clock import YEARS, check_year
from domain.errors import ErrorCode, Refusal, Refusals
from domain.ids import is_id, new_id
from domain.text.names import optional_name
from domain.trips.access import find_trip, lock_trip, permitted
from domain.trips.callers import SHARE_PREFIX, Caller, Share, digest, new_token
from domain.trips.model import Role, Trip
from domain.trips.ports import UnitOfWork
from domain.trips.quotas import MOST_SHARES, check_quota


async def share_trip(
    uow: UnitOfWork, caller: Caller, trip_id: str, role: Role, name: str | None, expires_at: datetime | None
) -> tuple[Share, str]:
    with Refusals() as found:
        if role is Role.OWNER:
            found.add(Refusal(ErrorCode.INVALID, "cannot_share_ownership", "role"))
        with found.caught():
            name = optional_name(name, "name")
        expires_at = _checked_expiry(expires_at) if expires_at else None
    share = Share(
        id=new_id("share"),
        trip_id=trip_id,
        role=role,
        name=name,
        created_at=datetime.now(UTC),
        expires_at=expires_at,
    )
    token = new_token(SHARE_PREFIX)
    async with uow.transaction(trip_id) as repos:
        await lock_trip(repos, caller, trip_id, Role.OWNER)
        count = len(await repos.shares.of_trips([trip_id])) + 1
        check_quota(count, MOST_SHARES, "share_quota")
        await repos.shares.add(share, digest(token))
    return share, token


async def accept_share(uow: UnitOfWork, caller: Caller, token_or_url: str) -> Trip:
    user_id = caller.person_id()
    async with uow.transaction() as repos:
        if share := await repos.shares.live_with(digest(token_or_url.rpartition("#")[2].strip())):
            await repos.shares.accept(share, user_id)
            if trip := await find_trip(repos, caller, share.trip_id):
                return trip
    raise Refusal(ErrorCode.NOT_FOUND, "link_expired", "token")


async def revoke_share(uow: UnitOfWork, caller: Caller, share_id: str) -> Trip:
    async with uow.transaction(share_id) as repos:
        share = await repos.shares.get(share_id) if is_id("share", share_id) else None
        trip = await repos.trips.lock(caller, share.trip_id) if share else None
        if not share or not trip:
            raise Refusal(ErrorCode.NOT_FOUND, "share_not_found", "shareId")
        permitted(trip, Role.OWNER, "shareId")
        await repos.shares.remove(share)
        return trip


def share_url(origin: str, token: str) -> str:
    """A browser keeps the fragment to itself, so the token reaches no log."""
    return f"{origin.rstrip('/')}/trip#{token}"


def _checked_expiry(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        raise Refusal(ErrorCode.INVALID, "time_zone_needed", "expiresAt")
    if moment <= datetime.now(UTC):
        raise Refusal(ErrorCode.INVALID, "time_has_passed", "expiresAt", at=moment)
    check_year(moment, YEARS, "expiresAt")
    return moment.astimezone(UTC)
