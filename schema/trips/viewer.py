from datetime import datetime
from typing import Self

import strawberry

from domain.trips import callers
from schema.basics import UserError
from schema.context import Info
from schema.pagination import After, Connection, First, connection, page_request
from schema.trips.trip import Trip


@strawberry.type(description="One of a guest's tokens.")
class Device:
    id: strawberry.ID = strawberry.field(description="Pass it to `revokeDeviceToken`.")
    name: str | None = strawberry.field(description="What you called it.")
    created_at: datetime = strawberry.field(description="When its token was made, in UTC.")
    is_current: bool = strawberry.field(description="Whether this request came with its token.")

    @classmethod
    def of(cls, device: callers.Device, caller: callers.Caller) -> Self:
        is_current = device.id == caller.device_id
        return cls(id=strawberry.ID(device.id), name=device.name, created_at=device.created_at, is_current=is_current)


@strawberry.type(description="Whoever the request's token stands for: a guest, an account or a share.")
class Viewer:
    id: strawberry.ID = strawberry.field(description="Begins with `user_` for a person, and `share_` for a share.")
    caller: strawberry.Private[callers.Caller]

    @classmethod
    def of(cls, caller: callers.Caller) -> Self:
        return cls(id=strawberry.ID(caller.id), caller=caller)

    @strawberry.field(description="Your own trips and those you accepted, newest first. For a share, its one trip.")
    async def trips(self, info: Info, first: First = None, after: After = None) -> Connection[Trip]:
        return connection(await info.context.trips.trips_of(self.caller, page_request(first, after)), Trip.of)

    @strawberry.field(description="A guest's tokens, newest first. An account or a share has none.")
    async def devices(self, info: Info, first: First = None, after: After = None) -> Connection[Device]:
        page = await info.context.trips.devices_of(self.caller, page_request(first, after))
        return connection(page, lambda device: Device.of(device, self.caller))


@strawberry.type(description="A new guest.")
class CreateGuestPayload:
    access_token: str | None = strawberry.field(description="Send it as `Authorization: Bearer …`. Shown only here.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.input(description="Another device of yours.")
class CreateDeviceTokenInput:
    name: str | None = strawberry.field(default=None, description="To tell it apart in `viewer.devices`.")


@strawberry.type(description="A new token for the same guest.")
class CreateDeviceTokenPayload:
    device: Device | None = strawberry.field(default=None, description="Null when there are errors.")
    access_token: str | None = strawberry.field(default=None, description="For the other device. Shown only here.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.input(description="A token to end.")
class RevokeDeviceTokenInput:
    device_id: strawberry.ID = strawberry.field(description="From `viewer.devices`. Any but your last.")


@strawberry.type(description="A token that was ended, or why it was not.")
class RevokeDeviceTokenPayload:
    revoked_device_id: strawberry.ID | None = strawberry.field(default=None, description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.input(description="The guest that you were before you signed in.")
class ClaimGuestTripsInput:
    guest_token: str = strawberry.field(description="Any of that guest's tokens.")


@strawberry.type(description="The trips that were brought over.")
class ClaimGuestTripsPayload:
    trip_count: int | None = strawberry.field(default=None, description="How many moved, owned or accepted.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")
