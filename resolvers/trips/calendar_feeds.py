from typing import Annotated

import strawberry

from domain.errors import Refusal
from domain.exports import feeds
from resolvers.context import Info
from resolvers.guards.work import WRITE, costs
from resolvers.trips.payloads import errors_of, trip_payload
from schema.trips.calendar_feed import CreateCalendarFeedInput, CreateCalendarFeedPayload, RevokeCalendarFeedInput
from schema.trips.trip import TripPayload


@strawberry.type
class CalendarFeedMutation:
    @costs(WRITE)
    @strawberry.mutation(description="Makes a URL that a calendar can subscribe to. It reads nothing else.")
    async def create_calendar_feed(
        self, info: Info, input: Annotated[CreateCalendarFeedInput, strawberry.argument(description="Which trip.")]
    ) -> CreateCalendarFeedPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        try:
            feed, token = await feeds.create_feed(uow, caller, input.trip_id, input.name)
        except Refusal as refusal:
            return CreateCalendarFeedPayload(errors=errors_of(refusal))
        info.context.refresh()
        url = feeds.feed_url(info.context.trips.origin, token)
        return CreateCalendarFeedPayload(feed_id=strawberry.ID(feed.id), url=url)

    @costs(WRITE)
    @strawberry.mutation(description="Ends a calendar feed that you made, or any feed of a trip that you own.")
    async def revoke_calendar_feed(
        self, info: Info, input: Annotated[RevokeCalendarFeedInput, strawberry.argument(description="Which feed.")]
    ) -> TripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        return await trip_payload(info, feeds.revoke_feed(uow, caller, input.feed_id))
