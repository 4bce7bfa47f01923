import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from importlib.metadata import version

import httpx

from adapters.oidc import OidcProvider
from db.database import Database
from db.exports.signing_key import signing_key
from db.jobs.schedule import run_on_schedule
from db.progress.steps import StoredSteps
from db.trips.cleanup import keep_swept
from db.trips.listener import listen, poll
from db.trips.unit_of_work import SqlUnitOfWork
from domain.planner.planner import Planner
from domain.trips.live import LiveTrips
from domain.trips.progress import Progress
from domain.trips.proposals.weather_watch import watch_weather
from lotrinh.settings import Settings
from resolvers.trips.services import TripServices

OIDC_TIMEOUT_SECONDS = 3
HOURLY = "17 * * * *"  # off the hour, when weather services are busiest


@asynccontextmanager
async def open_trips(settings: Settings, database: Database, planner: Planner) -> AsyncIterator[TripServices]:
    uow = SqlUnitOfWork(database)
    live = LiveTrips(uow)
    key = await signing_key(database)
    async with _open_identity_provider(settings) as provider:
        watch = run_on_schedule(
            database, "weather_watch", HOURLY, lambda: watch_weather(uow, planner, datetime.now(UTC))
        )
        loops = (live.run(), listen(database, live.wake), poll(live.wake), keep_swept(database), watch)
        tasks = [asyncio.create_task(loop) for loop in loops]
        try:
            yield TripServices(uow, planner, live, Progress(StoredSteps(database)), provider, key)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


@asynccontextmanager
async def _open_identity_provider(settings: Settings) -> AsyncIterator[OidcProvider | None]:
    if not settings.oidc_issuer or not settings.oidc_audience:
        yield None
        return
    headers = {"User-Agent": f"lotrinh/{version('lotrinh')}"}
    async with httpx.AsyncClient(timeout=OIDC_TIMEOUT_SECONDS, headers=headers) as client:
        yield OidcProvider(client, settings.oidc_issuer, settings.oidc_audience)
