import secrets
from typing import Self

import strawberry

from domain.itinerary.diff import diff
from domain.itinerary.plan import Plan
from schema.basics import Money, Notice, UserError
from schema.plans.day import Day
from schema.plans.plan import LeftOut, Quality
from schema.trips.change import Change
from schema.trips.edits import EditInput
from schema.trips.mutations import IDEMPOTENCY_KEY


@strawberry.input(description="Edits to a trip. All apply, in order and as one new version, or none does.")
class EditItineraryInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")
    base_version: int = strawberry.field(description="The active version as you know it, or else VERSION_CONFLICT.")
    edits: list[EditInput] = strawberry.field(description="From 1 to 100.")
    idempotency_key: str | None = strawberry.field(default=None, description=IDEMPOTENCY_KEY)


@strawberry.type(description="What some edits would do. Nothing was saved.")
class EditPreview:
    days: list[Day] | None = strawberry.field(default=None, description="Null when there are errors.")
    changes: list[Change] = strawberry.field(default_factory=list, description="In the order of the trip's time.")
    quality: Quality | None = strawberry.field(default=None, description="Null in a trip put together by hand.")
    cost: Money | None = strawberry.field(default=None, description="Null in a trip put together by hand.")
    left_out: list[LeftOut] = strawberry.field(default_factory=list, description="Those of the version to be.")
    notices: list[Notice] = strawberry.field(default_factory=list, description="Those of the version to be.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty when the edits would be saved.")

    @classmethod
    def of(cls, before: Plan, after: Plan, base_id: str) -> Self:
        scope = f"preview_{secrets.token_hex(8)}"
        return cls(
            days=[Day.of(day, number, scope) for number, day in enumerate(after.days, 1)],
            changes=[Change.of(change, base_id, scope) for change in diff(before.days, after.days)],
            quality=Quality.of(after.quality) if after.quality else None,
            cost=Money.of(after.cost) if after.cost else None,
            left_out=[LeftOut.of(left_out) for left_out in after.left_out],
            notices=[Notice.of(notice) for notice in after.notices],
        )
