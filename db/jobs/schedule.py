"""Jobs that run by the clock. Every process offers to run them, and pgqueuer gives each turn to one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import asyncpg
from pgqueuer import AsyncpgPoolDriver, Queries, SchedulerManager
from pgqueuer.adapters.persistence.qb import QueryBuilderEnvironment, QueryQueueBuilder, QuerySchedulerBuilder
from pgqueuer.domain.settings import DBSettings
from pgqueuer.models import Schedule

from db.database import Database

SCHEMA = "jobs"  # apart from our tables, which Alembic compares with our own definitions
IDLE_SECONDS = 5.0  # no connection is held between turns
RETRY_SECONDS = 30.0

log = logging.getLogger(__name__)


async def run_on_schedule(database: Database, name: str, cron: str, job: Callable[[], Awaitable[None]]) -> None:
    """Until it is cancelled. A turn that was missed, or whose process died, is taken at the next look."""
    while True:
        try:
            await _schedule(database, name, cron, job)
        except Exception as error:
            log.warning("Cannot schedule the job %s for now: %r", name, error)
        await asyncio.sleep(RETRY_SECONDS)


async def _schedule(database: Database, name: str, cron: str, job: Callable[[], Awaitable[None]]) -> None:
    running: set[asyncio.Task[object]] = set()

    async def run(_: Schedule) -> None:
        running.update(filter(None, [asyncio.current_task()]))
        await job()

    pool = await asyncpg.create_pool(
        min_size=0, max_size=1, max_inactive_connection_lifetime=IDLE_SECONDS, **database.connect_args
    )
    names = DBSettings(db_schema=SCHEMA)
    builders = QueryBuilderEnvironment(names), QueryQueueBuilder(names), QuerySchedulerBuilder(names)
    scheduler = SchedulerManager(Queries(AsyncpgPoolDriver(pool), *builders))
    scheduler.schedule(name, cron)(run)
    scheduling = asyncio.create_task(scheduler.run())
    try:
        await asyncio.shield(scheduling)
    finally:
        # pgqueuer would wait for a running job, and a server that is stopping should not.
        scheduler.shutdown.set()
        for task in running:
            task.cancel()
        await asyncio.gather(scheduling, return_exceptions=True)
        pool.terminate()
