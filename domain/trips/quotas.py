"""What one person may keep. Each is far above real use, and what is kept already stays readable past it."""

from domain.errors import ErrorCode, Refusal
from domain.trips.ports import Repositories

MOST_TRIPS = 5_000
MOST_BYTES = 5 << 30  # of the versions, proposals and documents of the trips that one owns
LARGEST_PLAN = 8 << 20
MOST_VERSIONS = 10_000
MOST_PROPOSALS = 2_000
MOST_SHARES = 500
MOST_DEVICES = 100
MOST_CONVERSATIONS = 5_000
MOST_TURNS = 2_000


def check_quota(count: int, most: int, reason: str) -> None:
    """`count` includes the one that is being added."""
    if count > most:
        raise Refusal(ErrorCode.TOO_LARGE, reason, most=most)


async def store_plan(repos: Repositories, trip_id: str, size: int) -> None:
    if size > LARGEST_PLAN:
        raise Refusal(ErrorCode.TOO_LARGE, "plan_too_large", megabytes=LARGEST_PLAN >> 20)
    await store(repos, trip_id, size)


async def store(repos: Repositories, trip_id: str, size: int) -> None:
    """Counts bytes towards the trip's owner, in the transaction that saves or removes them."""
    if await repos.trips.add_bytes(trip_id, size) > MOST_BYTES and size > 0:
        raise Refusal(ErrorCode.TOO_LARGE, "storage_quota", gigabytes=MOST_BYTES >> 30)
