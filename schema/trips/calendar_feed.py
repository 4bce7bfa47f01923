from datetime import datetime
from typing import Self

import strawberry

from domain.trips.ports import Feed
from schema.basics import UserError


@strawberry.type(description="A calendar's subscription to one trip. It works while its maker can see the trip.")
class CalendarFeed:
    id: strawberry.ID = strawberry.field(description="Pass it to `revokeCalendarFeed`.")
    name: str | None = strawberry.field(description="What it was made for.")
    created_at: datetime = strawberry.field(description="When it was made, in UTC.")

    @classmethod
    def of(cls, feed: Feed) -> Self:
        return cls(id=strawberry.ID(feed.id), name=feed.name, created_at=feed.created_at)


@strawberry.input(description="A trip for a calendar to follow.")
class CreateCalendarFeedInput:
    trip_id: strawberry.ID = strawberry.field(description="Any trip that you can see.")
    name: str | None = strawberry.field(default=None, description="To tell it from your others, such as `Phone`.")


@strawberry.type(description="A new calendar feed. Its URL is shown only here.")
class CreateCalendarFeedPayload:
    feed_id: strawberry.ID | None = strawberry.field(default=None, description="Pass it to `revokeCalendarFeed`.")
    url: str | None = strawberry.field(default=None, description="Serves the active version as a VIEWER sees it.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.input(description="A calendar feed to end.")
class RevokeCalendarFeedInput:
    feed_id: strawberry.ID = strawberry.field(description="From `createCalendarFeed` or `Trip.calendarFeeds`.")
