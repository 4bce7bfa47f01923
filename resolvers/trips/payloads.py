from collections.abc import Awaitable

from domain.errors import Refusal
from domain.trips import model
from domain.trips.create import PlannedTrip
from resolvers.context import Info
from schema.basics import UserError
from schema.trips.mutations import RecommendTripPayload
from schema.trips.trip import Trip, TripPayload


def errors_of(refusal: Refusal) -> list[UserError]:
    return UserError.all_of(refusal, "input")


async def trip_payload(info: Info, change: Awaitable[model.Trip]) -> TripPayload:
    try:
        trip = await change
    except Refusal as refusal:
        return TripPayload(errors=errors_of(refusal))
    info.context.refresh()
    return TripPayload(trip=Trip.of(trip))


def planned_payload(info: Info, made: PlannedTrip) -> RecommendTripPayload:
    info.context.refresh()
    info.context.trips.remember((made.trip.id, made.trip.version), made.plan)
    if made.guest_token:
        info.context.trips.welcome(made.guest_token, made.trip)
    return RecommendTripPayload(trip=Trip.of(made.trip), access_token=made.guest_token)
