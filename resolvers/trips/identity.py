from typing import Annotated

import strawberry

from domain.errors import Refusal
from domain.trips import identity
from resolvers.context import Info
from resolvers.guards.work import SIGN_UP, WRITE, costs
from resolvers.trips.payloads import errors_of
from schema.trips.viewer import (
    ClaimGuestTripsInput,
    ClaimGuestTripsPayload,
    CreateDeviceTokenInput,
    CreateDeviceTokenPayload,
    CreateGuestPayload,
    Device,
    RevokeDeviceTokenInput,
    RevokeDeviceTokenPayload,
)


@strawberry.type
class IdentityMutation:
    @costs(SIGN_UP)
    @strawberry.mutation(description="Makes a new guest, with no sign-up. The token is the only way to their trips.")
    async def create_guest(self, info: Info) -> CreateGuestPayload:
        return CreateGuestPayload(access_token=await identity.create_guest(info.context.trips.services.uow))

    @costs(WRITE)
    @strawberry.mutation(description="Makes a guest another token, with the same rights, for a second device.")
    async def create_device_token(
        self, info: Info, input: Annotated[CreateDeviceTokenInput, strawberry.argument(description="The device.")]
    ) -> CreateDeviceTokenPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        try:
            device, token = await identity.create_device_token(uow, caller, input.name)
        except Refusal as refusal:
            return CreateDeviceTokenPayload(errors=errors_of(refusal))
        return CreateDeviceTokenPayload(device=Device.of(device, caller), access_token=token)

    @costs(WRITE)
    @strawberry.mutation(description="Ends one of your tokens, open subscriptions included.")
    async def revoke_device_token(
        self, info: Info, input: Annotated[RevokeDeviceTokenInput, strawberry.argument(description="Which device.")]
    ) -> RevokeDeviceTokenPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        try:
            await identity.revoke_device_token(uow, caller, input.device_id)
        except Refusal as refusal:
            return RevokeDeviceTokenPayload(errors=errors_of(refusal))
        info.context.refresh()
        return RevokeDeviceTokenPayload(revoked_device_id=input.device_id)

    @costs(WRITE)
    @strawberry.mutation(
        description="Moves a guest's trips, conversations and reviews to you, as after signing in. Shares keep working."
    )
    async def claim_guest_trips(
        self, info: Info, input: Annotated[ClaimGuestTripsInput, strawberry.argument(description="Which guest.")]
    ) -> ClaimGuestTripsPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        try:
            count = await identity.claim_guest_trips(uow, caller, input.guest_token)
        except Refusal as refusal:
            return ClaimGuestTripsPayload(errors=errors_of(refusal))
        info.context.refresh()
        return ClaimGuestTripsPayload(trip_count=count)
