"""Inputs and payloads of the mutations that make and change trips."""

from datetime import date

import strawberry

from schema.basics import Language, UserError
from schema.plans.request_input import TripRequestInput
from schema.trips.trip import Trip

IDEMPOTENCY_KEY = (
    "Any random text. For 24 hours, a retry with the same key and input gives the first call's trip and saves "
    "nothing new. A key belongs to its caller, so it needs a token."
)


@strawberry.input(description="A trip to plan and save.")
class RecommendTripInput:
    request: TripRequestInput = strawberry.field(description="What you wish for, as text, as fields, or both.")
    title: str | None = strawberry.field(default=None, description="By default, one is made from the plan.")
    idempotency_key: str | None = strawberry.field(default=None, description=IDEMPOTENCY_KEY)


@strawberry.type(description="A planned trip, or why there is none.")
class RecommendTripPayload:
    trip: Trip | None = strawberry.field(default=None, description="Null when there are errors.")
    access_token: str | None = strawberry.field(
        default=None, description="Set when you sent no token: that of the new guest who owns the trip. Keep it."
    )
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.input(description="An empty trip, anywhere in the world.")
class CreateTripInput:
    title: str = strawberry.field(description="200 characters at most.")
    start_date: date = strawberry.field(description="The first day.")
    end_date: date = strawberry.field(description="The last day. A trip has 366 days at most.")
    time_zone: str | None = strawberry.field(default=None, description="An IANA name. By default, Asia/Ho_Chi_Minh.")
    language: Language | None = strawberry.field(default=None, description="Of its notices. By default, Vietnamese.")
    idempotency_key: str | None = strawberry.field(default=None, description=IDEMPOTENCY_KEY)


@strawberry.input(description="A version to start a trip of your own from.")
class CopyTripInput:
    trip_id: strawberry.ID = strawberry.field(description="Any trip that you can see.")
    version: int | None = strawberry.field(default=None, description="By default, the active one.")
    title: str | None = strawberry.field(default=None, description="By default, the original's.")
    idempotency_key: str | None = strawberry.field(default=None, description=IDEMPOTENCY_KEY)


@strawberry.input(description="A version to bring back.")
class RestoreItineraryInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")
    version: int = strawberry.field(description="The version to bring back.")
    base_version: int = strawberry.field(description="The active version as you know it, or else VERSION_CONFLICT.")
    idempotency_key: str | None = strawberry.field(default=None, description=IDEMPOTENCY_KEY)


@strawberry.input(description="A trip's new title.")
class RenameTripInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")
    title: str = strawberry.field(description="200 characters at most.")


@strawberry.input(description="A trip to delete for good.")
class DeleteTripInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own.")


@strawberry.type(description="A trip that was deleted, or why it was not.")
class DeleteTripPayload:
    deleted_trip_id: strawberry.ID | None = strawberry.field(default=None, description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")
