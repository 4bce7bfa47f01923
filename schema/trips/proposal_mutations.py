"""Inputs of the mutations that make and decide proposals."""

import datetime

import strawberry

from domain.trips.proposals.replan import Replan
from schema.basics import CoordinatesInput
from schema.plans.request_input import TripRequestInput
from schema.trips.edits import EditInput
from schema.trips.enums import ReplanMode


@strawberry.input(description="A trip to plan again, in whole or in part. Locked stops never move.")
class ProposeReplanInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")
    mode: ReplanMode = strawberry.field(description="What to do.")
    date: datetime.date | None = strawberry.field(
        default=None,
        description="OPTIMIZE: the one day to plan again. "
        "RAINY_DAY: the wet date; by default, each one that the forecast spoils.",
    )
    request: TripRequestInput | None = strawberry.field(
        default=None, description="OPTIMIZE: changes to the trip's request. What you leave out stays as it was."
    )
    at: datetime.datetime | None = strawberry.field(
        default=None, description="RUNNING_LATE: when you can go on; by default, now. Without an offset, local time."
    )
    location: CoordinatesInput | None = strawberry.field(
        default=None, description="RUNNING_LATE: where you are then; by default, at the last stop that is over."
    )
    next_stop_key: strawberry.ID | None = strawberry.field(
        default=None, description="RUNNING_LATE: the first stop that you have not made; by default, told by the time."
    )

    def value(self) -> Replan:
        fields, location = self.request.value() if self.request else None, self.location
        return Replan(self.mode, self.date, fields, self.at, location.value() if location else None, self.next_stop_key)


@strawberry.input(description="Edits to suggest rather than save.")
class ProposeEditsInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")
    edits: list[EditInput] = strawberry.field(description="From 1 to 100, to the active version.")


@strawberry.input(description="A proposal to make the trip's next version.")
class ApplyProposalInput:
    proposal_id: strawberry.ID = strawberry.field(description="A PENDING proposal of a trip that you own or edit.")


@strawberry.input(description="A proposal to turn down.")
class DismissProposalInput:
    proposal_id: strawberry.ID = strawberry.field(
        description="A PENDING or STALE proposal of a trip that you can edit."
    )
