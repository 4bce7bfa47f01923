from dataclasses import asdict
from typing import Self

import strawberry

from domain.itinerary import plan
from schema.basics import Notice
from schema.catalog.site import Site
from schema.context import Info


@strawberry.type(description="How good a plan is. Each part is from 0 to 1.")
class Quality:
    total: float = strawberry.field(description="The weighted sum of the other seven.")
    site_score: float = strawberry.field(description="The mean score of the visits.")
    route_efficiency: float = strawberry.field(description="1 less the km a day over 100, transfers aside.")
    weather_fit: float = strawberry.field(description="The mean weather score of the visits.")
    preference_fit: float = strawberry.field(description="The mean interest score of the visits.")
    food: float = strawberry.field(description="Meals at known restaurants, out of three a day.")
    balance: float = strawberry.field(description="The fewest stops in a day over the most.")
    budget_fit: float = strawberry.field(description="The mean budget score of the visits.")

    @classmethod
    def of(cls, quality: plan.Quality) -> Self:
        return cls(**asdict(quality))


@strawberry.type(description="A site that one might expect, and that is not in the plan.")
class LeftOut:
    site_id: strawberry.Private[str]
    reason: Notice = strawberry.field(description="Why it is not.")

    @strawberry.field(description="The site.")
    async def site(self, info: Info) -> Site:
        return await info.context.catalog.site(self.site_id)

    @classmethod
    def of(cls, left_out: plan.LeftOut) -> Self:
        return cls(site_id=left_out.site_id, reason=Notice.of(left_out.reason))


@strawberry.type(description="How long one step of planning took.")
class StepTiming:
    step: str = strawberry.field(description="The step's name.")
    milliseconds: float = strawberry.field(description="Its time by the clock.")

    @classmethod
    def of(cls, timing: plan.StepTiming) -> Self:
        return cls(step=timing.step, milliseconds=timing.milliseconds)
