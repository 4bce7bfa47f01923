from datetime import UTC, date, datetime
from typing import Self

import strawberry

from domain.getaways.model import Listing, TasteWeights
from domain.getaways.wishes import WishFields
from schema.basics import Language, MoneyInput, Notice, UserError
from schema.getaways.getaway import Getaway

PROGRESS_KEY = (
    "Any random text, by which `progress` follows this call. A key belongs to its caller, so it needs a token."
)


def age_of(made_at: datetime) -> int:
    return max(0, int((datetime.now(UTC) - made_at).total_seconds()))


@strawberry.input(description="What matters, each from 0 to 1, and 0.5 by default. All at zero count as all equal.")
class GetawayWeightsInput:
    scenery: float | None = strawberry.field(default=None, description="How much the scenery matters.")
    food: float | None = strawberry.field(default=None, description="How much the food matters.")
    walking_tolerance: float | None = strawberry.field(
        default=None, description="The lower it is, the more a strenuous place loses. At 1, walking does not count."
    )
    novelty: float | None = strawberry.field(default=None, description="How much a change from home matters.")

    def value(self) -> TasteWeights:
        return TasteWeights(**{name: weight for name, weight in vars(self).items() if weight is not None})


@strawberry.input(description="A weekend to find places for.")
class RecommendGetawaysInput:
    origin: str = strawberry.field(description="The town that you set out from, in any spelling, or its ID.")
    start_date: date | None = strawberry.field(default=None, description="By default, the next Saturday.")
    days: int | None = strawberry.field(default=None, description="From 1 to 7; 2 by default.")
    max_travel_hours: float | None = strawberry.field(
        default=None, description="One way, door to door. By default 2.5 for one day, 4 for two, and 6 for more."
    )
    max_cost: MoneyInput | None = strawberry.field(
        default=None, description="For one person: fares, lodging, meals and tickets. Costs come in its currency."
    )
    nightly_budget: MoneyInput | None = strawberry.field(default=None, description="For a room, for one night.")
    weights: GetawayWeightsInput | None = strawberry.field(default=None, description="By default, all equal.")
    count: int | None = strawberry.field(default=None, description="From 1 to 20; 5 by default.")
    language: Language | None = strawberry.field(default=None, description="Of the list and its plans; VI by default.")
    refresh: bool | None = strawberry.field(default=None, description="Skip results cached in the last 24 hours.")
    idempotency_key: str | None = strawberry.field(default=None, description=PROGRESS_KEY)

    def value(self) -> WishFields:
        return WishFields(
            origin=self.origin,
            start_date=self.start_date,
            days=self.days,
            max_travel_hours=self.max_travel_hours,
            max_cost=self.max_cost.value() if self.max_cost else None,
            nightly_budget=self.nightly_budget.value() if self.nightly_budget else None,
            weights=self.weights.value() if self.weights else None,
            count=self.count,
            language=self.language,
        )


@strawberry.type(description="A ranked list of getaways, or why there is none.")
class RecommendGetawaysPayload:
    getaways: list[Getaway] = strawberry.field(default_factory=list, description="The best first.")
    notices: list[Notice] = strawberry.field(default_factory=list, description="Such as why the list is short.")
    age_seconds: int | None = strawberry.field(default=None, description="Since the list was made. Null on errors.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")

    @classmethod
    def of(cls, listing: Listing) -> Self:
        return cls(
            getaways=[Getaway.of(listing.entry(index)) for index in range(len(listing.getaways))],
            notices=[Notice.of(notice) for notice in listing.notices],
            age_seconds=age_of(listing.made_at),
        )
