from typing import Annotated

import strawberry

from domain.errors import Refusal
from domain.trips import edit as editing
from domain.trips.model import itinerary_id
from resolvers.context import Info
from resolvers.guards.work import EDIT, costs
from resolvers.trips.payloads import errors_of, trip_payload
from schema.trips.edit_mutations import EditItineraryInput, EditPreview
from schema.trips.trip import TripPayload

Edits = Annotated[EditItineraryInput, strawberry.argument(description="The trip, its version and the edits.")]


@strawberry.type
class EditingQuery:
    @costs(EDIT)
    @strawberry.field(description="What `editItinerary` would do, without saving.")
    async def preview_edits(self, info: Info, input: Edits) -> EditPreview:
        services, caller = info.context.trips.services, await info.context.trips.signed_in()
        edits = [edit.value() for edit in input.edits]
        try:
            before, after = await editing.preview_edits(
                services.uow, services.planner, caller, input.trip_id, input.base_version, edits
            )
        except Refusal as refusal:
            return EditPreview(errors=errors_of(refusal))
        return EditPreview.of(before, after, itinerary_id(input.trip_id, input.base_version))


@strawberry.type
class EditingMutation:
    @costs(EDIT)
    @strawberry.mutation(
        description="Saves edits as a new version. An edit retimes what follows it, and reorders nothing else. It is "
        "refused for an overlap, an impossible leg, a known closure or a locked stop; the unwise earns a notice."
    )
    async def edit_itinerary(self, info: Info, input: Edits) -> TripPayload:
        services, caller = info.context.trips.services, await info.context.trips.signed_in()
        edits = [edit.value() for edit in input.edits]
        change = editing.edit_itinerary(
            services.uow, services.planner, caller, input.trip_id, input.base_version, edits, input.idempotency_key
        )
        return await trip_payload(info, change)
