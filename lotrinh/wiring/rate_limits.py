import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from db.database import Database
from db.rate_limits.counters import SharedCounters
from domain.rate_limits import RateLimiter
from lotrinh.settings import Settings

log = structlog.get_logger(__name__)


@asynccontextmanager
async def open_rate_limiter(settings: Settings, database: Database) -> AsyncIterator[RateLimiter | None]:
    if not settings.rate_limit:
        yield None
        return
    rate_limiter = RateLimiter(SharedCounters(database))
    flushing = asyncio.create_task(_keep_flushed(rate_limiter))
    try:
        yield rate_limiter
    finally:
        flushing.cancel()
        await asyncio.wait([flushing])


async def _keep_flushed(rate_limiter: RateLimiter) -> None:
    while True:
        await asyncio.sleep(1)
        try:
            await rate_limiter.flush()
        except Exception as error:  # the database is away, and the counts wait for it
            log.debug("Rate counts were not shared", cause=type(error).__name__)
