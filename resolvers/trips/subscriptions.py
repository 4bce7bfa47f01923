from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import strawberry

from domain.trips.model import Trip
from domain.trips.updates import Update
from resolvers.context import Info
from resolvers.guards.work import READ, costs
from schema.trips.trip import TripEvent


@strawberry.type
class TripSubscription:
    @costs(READ)
    @strawberry.subscription(
        description="A trip's changes, each once and in order. It ends after DELETED, or with an error when your "
        "access is revoked or expires."
    )
    async def trip_updated(
        self,
        info: Info,
        trip_id: Annotated[strawberry.ID, strawberry.argument(description="Any trip that you can see.")],
        after_revision: Annotated[
            int | None,
            strawberry.argument(description="The last revision that you have. By default, starts with the latest."),
        ] = None,
    ) -> AsyncGenerator[TripEvent]:
        caller = await info.context.trips.signed_in()
        return _events(info, await info.context.trips.services.live.subscribe(caller, trip_id, after_revision))


async def _events(info: Info, updates: AsyncGenerator[tuple[Update, Trip | None]]) -> AsyncGenerator[TripEvent]:
    async with aclosing(updates):
        async for update, trip in updates:
            await info.context.meter.begin_event()
            info.context.refresh()
            info.context.trips.remember(update.event.version_key, update.plan, update.itinerary)
            yield TripEvent.of(update.event, trip)
