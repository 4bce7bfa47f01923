from typing import Annotated

import strawberry

from domain.errors import Refusal
from domain.trips import shares
from resolvers.context import Info
from resolvers.guards.work import WRITE, costs
from resolvers.trips.payloads import errors_of, trip_payload
from schema.trips.share import AcceptShareInput, RevokeShareInput, ShareTripInput, ShareTripPayload
from schema.trips.trip import TripPayload


@strawberry.type
class SharingMutation:
    @costs(WRITE)
    @strawberry.mutation(description="Makes a token and a link that open one trip. Only its owner can.")
    async def share_trip(
        self, info: Info, input: Annotated[ShareTripInput, strawberry.argument(description="The trip and the role.")]
    ) -> ShareTripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        try:
            share, token = await shares.share_trip(uow, caller, input.trip_id, input.role, input.name, input.expires_at)
        except Refusal as refusal:
            return ShareTripPayload(errors=errors_of(refusal))
        info.context.refresh()
        url = shares.share_url(info.context.trips.origin, token)
        return ShareTripPayload(share_id=strawberry.ID(share.id), token=token, url=url)

    @costs(WRITE)
    @strawberry.mutation(description="Adds a shared trip to your own, until that share is revoked or expires.")
    async def accept_share(
        self, info: Info, input: Annotated[AcceptShareInput, strawberry.argument(description="The share's token.")]
    ) -> TripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        return await trip_payload(info, shares.accept_share(uow, caller, input.token))

    @costs(WRITE)
    @strawberry.mutation(description="Ends a share, for all who hold or accepted it, open subscriptions included.")
    async def revoke_share(
        self, info: Info, input: Annotated[RevokeShareInput, strawberry.argument(description="Which share.")]
    ) -> TripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        return await trip_payload(info, shares.revoke_share(uow, caller, input.share_id))
