from typing import Annotated

import strawberry

from domain.errors import Refusal
from domain.i18n import Language
from domain.trips import create, manage
from resolvers.context import Info
from resolvers.guards.work import EDIT, FIRST_PLAN, WRITE, costs
from resolvers.trips.payloads import errors_of, planned_payload, trip_payload
from schema.trips.mutations import (
    CopyTripInput,
    CreateTripInput,
    DeleteTripInput,
    DeleteTripPayload,
    RecommendTripInput,
    RecommendTripPayload,
    RenameTripInput,
    RestoreItineraryInput,
)
from schema.trips.trip import TripPayload


@strawberry.type
class SavingMutation:
    @costs(FIRST_PLAN)
    @strawberry.mutation(description="Plans a trip and saves it as version 1. Without a token, a new guest owns it.")
    async def recommend_trip(
        self, info: Info, input: Annotated[RecommendTripInput, strawberry.argument(description="What to plan.")]
    ) -> RecommendTripPayload:
        services, caller = info.context.trips.services, await info.context.trips.caller()
        fields, key = input.request.value(), input.idempotency_key
        try:
            async with services.progress.reporting(caller, key, fields.language) as report:
                made = await create.recommend_trip(
                    services.uow, services.planner, caller, fields, input.title, key, report
                )
        except Refusal as refusal:
            return RecommendTripPayload(errors=errors_of(refusal))
        return planned_payload(info, made)

    @costs(EDIT)
    @strawberry.mutation(description="Saves an empty trip, anywhere in the world, to hold stops of your own.")
    async def create_trip(
        self, info: Info, input: Annotated[CreateTripInput, strawberry.argument(description="Its title and dates.")]
    ) -> TripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        change = create.create_trip(
            uow,
            caller,
            input.title,
            input.start_date,
            input.end_date,
            input.time_zone,
            input.language or Language.VI,
            input.idempotency_key,
        )
        return await trip_payload(info, change)

    @costs(EDIT)
    @strawberry.mutation(description="Starts a trip of your own from one version of any trip that you can see.")
    async def copy_trip(
        self, info: Info, input: Annotated[CopyTripInput, strawberry.argument(description="What to copy.")]
    ) -> TripPayload:
        services, caller = info.context.trips.services, await info.context.trips.signed_in()
        change = create.copy_trip(
            services.uow, services.planner, caller, input.trip_id, input.version, input.title, input.idempotency_key
        )
        return await trip_payload(info, change)

    @costs(EDIT)
    @strawberry.mutation(description="Saves an old version again as the newest. The versions between are kept.")
    async def restore_itinerary(
        self, info: Info, input: Annotated[RestoreItineraryInput, strawberry.argument(description="Which version.")]
    ) -> TripPayload:
        services, caller = info.context.trips.services, await info.context.trips.signed_in()
        change = manage.restore_itinerary(
            services.uow,
            services.planner,
            caller,
            input.trip_id,
            input.version,
            input.base_version,
            input.idempotency_key,
        )
        return await trip_payload(info, change)

    @costs(WRITE)
    @strawberry.mutation(description="Gives a trip a new title. That is a new revision, but no new version.")
    async def rename_trip(
        self, info: Info, input: Annotated[RenameTripInput, strawberry.argument(description="The trip and its title.")]
    ) -> TripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        return await trip_payload(info, manage.rename_trip(uow, caller, input.trip_id, input.title))

    @costs(WRITE)
    @strawberry.mutation(description="Deletes a trip for good, with its versions and shares. Only its owner can.")
    async def delete_trip(
        self, info: Info, input: Annotated[DeleteTripInput, strawberry.argument(description="Which trip.")]
    ) -> DeleteTripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        try:
            await manage.delete_trip(uow, caller, input.trip_id)
        except Refusal as refusal:
            return DeleteTripPayload(errors=errors_of(refusal))
        info.context.refresh()
        return DeleteTripPayload(deleted_trip_id=input.trip_id)
