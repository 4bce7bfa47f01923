from datetime import datetime
from typing import Annotated, Self

import strawberry

from domain.itinerary.plan import Plan
from domain.trips import model
from schema.basics import Language, Money, Node, Notice
from schema.context import Info
from schema.getaways.facts import Fact, Verdict
from schema.plans.budget import Budget, Currency
from schema.plans.day import Day
from schema.plans.plan import LeftOut, Quality, StepTiming
from schema.plans.request import TripRequest
from schema.trips.change import Change
from schema.trips.enums import ItineraryCause, Role


@strawberry.type(description="Who saved a version. A VIEWER sees only the role.")
class Author:
    role: Role = strawberry.field(description="Their role on the trip at that time.")
    id: strawberry.ID | None = strawberry.field(description="Their `viewer.id`: a person's, or a share's.")
    name: str | None = strawberry.field(description="The account's or the share's name. Null for a guest.")

    @classmethod
    def of(cls, author: model.Author) -> Self:
        return cls(role=author.role, id=strawberry.ID(author.id) if author.id else None, name=author.name)


@strawberry.type(description="One numbered version of a trip's plan. It never changes once saved.")
class Itinerary(Node):
    version: int = strawberry.field(description="Counts from 1, with no gaps.")
    author: Author = strawberry.field(description="Who saved it.")
    cause: ItineraryCause = strawberry.field(description="How it came about.")
    restored_version: int | None = strawberry.field(description="The version that it brought back, if it is RESTORED.")
    created_at: datetime = strawberry.field(description="When it was saved, in UTC.")
    trip: strawberry.Private[model.Trip]

    @classmethod
    def of(cls, trip: model.Trip, itinerary: model.Itinerary) -> Self:
        return cls(
            id=strawberry.ID(model.itinerary_id(trip.id, itinerary.version)),
            version=itinerary.version,
            author=Author.of(itinerary.author),
            cause=itinerary.cause,
            restored_version=itinerary.restored_version,
            created_at=itinerary.created_at,
            trip=trip,
        )

    @strawberry.field(description="What was asked for, as it was understood. Null in a trip put together by hand.")
    async def request(self, info: Info) -> TripRequest | None:
        plan = await self._plan(info)
        return TripRequest.of(plan.request) if plan.request else None

    @strawberry.field(description="The plan in a few sentences.")
    async def summary(
        self,
        info: Info,
        language: Annotated[Language | None, strawberry.argument(description="By default, the request's.")] = None,
    ) -> str:
        plan = await self._plan(info)
        return plan.summary.of(language or plan.language)

    @strawberry.field(description="How good the plan is. Null in a trip put together by hand.")
    async def quality(self, info: Info) -> Quality | None:
        plan = await self._plan(info)
        return Quality.of(plan.quality) if plan.quality else None

    @strawberry.field(description="Every leg and transfer, added up.")
    async def total_distance_km(self, info: Info) -> float:
        return (await self._plan(info, with_days=True)).total_km

    @strawberry.field(description="Tickets and meals for the whole party. Null in a trip put together by hand.")
    async def cost(self, info: Info) -> Money | None:
        plan = await self._plan(info)
        return Money.of(plan.cost) if plan.cost else None

    @strawberry.field(description="The whole cost. The owner and editors see the present prices of its bookings in it.")
    async def budget(self, info: Info, currency: Currency = None) -> Budget | None:
        plan = await info.context.bookings.priced(self.trip, await self._plan(info, with_days=True))
        return Budget.of(plan.budget, currency) if plan.budget else None

    @strawberry.field(description="One for each date, in order.")
    async def days(self, info: Info) -> list[Day]:
        return [
            Day.of(day, number, self.id) for number, day in enumerate((await self._plan(info, with_days=True)).days, 1)
        ]

    @strawberry.field(description="Strong candidates and wishes that are not in the plan, each with its cause.")
    async def left_out(self, info: Info) -> list[LeftOut]:
        return [LeftOut.of(left_out) for left_out in (await self._plan(info)).left_out]

    @strawberry.field(description="What the traveller should know about this plan.")
    async def notices(self, info: Info) -> list[Notice]:
        plan = await self._plan(info)
        if plan.request and plan.request.total_budget:  # whether it is passed depends on the prices that one may see
            plan = await info.context.bookings.priced(self.trip, await self._plan(info, with_days=True))
        return [Notice.of(notice) for notice in plan.notices]

    @strawberry.field(description="A getaway's journeys, lodging and food, each with its status. Else empty.")
    async def facts(self, info: Info) -> list[Fact]:
        return [Fact.of(fact) for fact in (await self._plan(info)).facts]

    @strawberry.field(description="Whether a getaway is worth it. Null in any other trip.")
    async def verdict(self, info: Info) -> Verdict | None:
        plan = await self._plan(info)
        return Verdict.of(plan.verdict) if plan.verdict else None

    @strawberry.field(description="How long each step of planning took.")
    async def timings(self, info: Info) -> list[StepTiming]:
        return [StepTiming.of(timing) for timing in (await self._plan(info)).timings]

    @strawberry.field(description="What differs from another version, in the order of the trip's time.")
    async def changes(
        self,
        info: Info,
        since_version: Annotated[
            int | None,
            strawberry.argument(description="Any version, older or newer. By default, the one before this."),
        ] = None,
    ) -> list[Change]:
        changes = await info.context.trips.changes(self.trip, since_version, self.version)
        other_id = model.itinerary_id(self.trip.id, since_version or self.version - 1)
        return [Change.of(change, other_id, self.id) for change in changes]

    async def _plan(self, info: Info, *, with_days: bool = False) -> Plan:
        return await info.context.trips.plan(self.trip, self.version, with_days=with_days)
