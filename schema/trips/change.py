from typing import Self

import strawberry

from domain.itinerary import diff
from schema.plans.stops import Stop, stop_of
from schema.trips.enums import ChangeKind


@strawberry.type(description="What happened to one stop, which is told by its `key`.")
class Change:
    kind: ChangeKind = strawberry.field(description="The largest thing that happened to it.")
    before: Stop | None = strawberry.field(description="The stop as it was. Null when it was added.")
    after: Stop | None = strawberry.field(description="The stop as it became. Null when it was removed.")

    @classmethod
    def of(cls, change: diff.Change, scope_before: str, scope_after: str) -> Self:
        return cls(
            kind=change.kind,
            before=stop_of(change.before, scope_before) if change.before else None,
            after=stop_of(change.after, scope_after) if change.after else None,
        )
