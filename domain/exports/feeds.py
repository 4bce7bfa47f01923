"""A calendar's own way into a trip: a token that reads the active version as a viewer, and nothing else."""

from collections.abc import Iterable
from datetime import UTC, datetime

from domain.errors import ErrorCode, Refusal
from domain.ids import is_id, new_id
from domain.text.names import optional_name
from domain.trips.access import lock_trip
from domain.trips.callers import Caller, digest, new_token
from domain.trips.model import Role, Trip
from domain.trips.ports import Feed, UnitOfWork

FEED_PREFIX = "ltc_"
MOST_FEEDS = 20  # for one caller on one trip


async def create_feed(uow: UnitOfWork, caller: Caller, trip_id: str, name: str | None) -> tuple[Feed, str]:
    name, token = optional_name(name, "name"), new_token(FEED_PREFIX)
    feed = Feed(id=new_id("feed"), trip_id=trip_id, holder_id=caller.id, name=name, created_at=datetime.now(UTC))
    async with uow.transaction(trip_id) as repos:
        await lock_trip(repos, caller, trip_id, Role.VIEWER)
        if sum(other.holder_id == caller.id for other in await repos.feeds.of_trips([trip_id])) >= MOST_FEEDS:
            raise Refusal(ErrorCode.TOO_LARGE, "feed_quota", "tripId", most=MOST_FEEDS)
        await repos.feeds.add(feed, digest(token))
    return feed, token


async def revoke_feed(uow: UnitOfWork, caller: Caller, feed_id: str) -> Trip:
    async with uow.transaction(feed_id) as repos:
        feed = await repos.feeds.get(feed_id) if is_id("feed", feed_id) else None
        trip = await repos.trips.lock(caller, feed.trip_id) if feed else None
        if not feed or not trip or not feeds_of(caller, trip, [feed]):
            raise Refusal(ErrorCode.NOT_FOUND, "feed_not_found", "feedId")
        await repos.feeds.remove(feed)
        return trip


def feeds_of(caller: Caller, trip: Trip, feeds: Iterable[Feed]) -> list[Feed]:
    """Those that the caller may list and revoke: their own, or all for the owner."""
    return [feed for feed in feeds if trip.role is Role.OWNER or feed.holder_id == caller.id]


def feed_url(origin: str, token: str) -> str:
    return f"{origin}/calendars/{token}.ics"
