from asyncio import gather
from datetime import date, time
from typing import Self

import strawberry

from domain.requests import model
from schema.basics import Coordinates, Language, Money, Notice, UserError
from schema.catalog.destination import Destination
from schema.catalog.enums import MealKind
from schema.catalog.site import Site
from schema.context import Info
from schema.plans.enums import BudgetLevel, Constraint, Interest, Pace, TravelMode


@strawberry.type(description="The nights or the lodging that were fixed in one destination.")
class Stay:
    destination_id: strawberry.Private[str]
    nights: int | None = strawberry.field(description="How many nights are slept there.")
    location: Coordinates | None = strawberry.field(description="Where the lodging is.")

    @strawberry.field(description="Where the stay is.")
    async def destination(self, info: Info) -> Destination:
        return await info.context.catalog.destination(self.destination_id)

    @classmethod
    def of(cls, stay: model.Stay) -> Self:
        location = Coordinates.of(stay.location) if stay.location else None
        return cls(destination_id=stay.destination, nights=stay.nights, location=location)


@strawberry.type(description="A request as it was understood, with its defaults filled in.")
class TripRequest:
    request: strawberry.Private[model.TripRequest]
    text: str | None = strawberry.field(description="The words that were given.")
    start_date: date = strawberry.field(description="The first day.")
    end_date: date = strawberry.field(description="The last day.")
    days: int = strawberry.field(description="How many days.")
    arrival_time: time | None = strawberry.field(description="When the first day can start.")
    departure_time: time | None = strawberry.field(description="When the last day must end.")
    people: int = strawberry.field(description="The size of the party.")
    interests: list[Interest] = strawberry.field(description="What the travellers like.")
    dislikes: list[Interest] = strawberry.field(description="Kinds of site to leave out.")
    pace: Pace = strawberry.field(description="How full the days are.")
    travel_mode: TravelMode = strawberry.field(description="How they get around.")
    budget_level: BudgetLevel = strawberry.field(description="How freely they spend.")
    max_cost: Money | None = strawberry.field(description="The ceiling on tickets and meals.")
    constraints: list[Constraint] = strawberry.field(description="Conditions on the sites.")
    meals: list[MealKind] = strawberry.field(description="The meals of each day.")
    start: Coordinates | None = strawberry.field(description="The lodging in the first destination.")
    end: Coordinates | None = strawberry.field(description="Where the last day ends.")
    stays: list[Stay] = strawberry.field(description="Fixed nights or lodgings.")
    day_start: time | None = strawberry.field(description="When days start; null for the default.")
    day_end: time | None = strawberry.field(description="When days end; null for the default.")
    vegetarian: bool = strawberry.field(description="Whether meals are only at vegetarian restaurants.")
    diversity: float = strawberry.field(description="From 0 to 1.")
    language: Language = strawberry.field(description="Of names, reasons and notices.")
    notices: list[Notice] = strawberry.field(description="Each guess that was made in reading the text.")

    @strawberry.field(description="Where to go, in the order that they were named.")
    async def destinations(self, info: Info) -> list[Destination]:
        return await gather(*map(info.context.catalog.destination, self.request.destination_ids))

    @strawberry.field(description="Where the travellers set out from and return to.")
    async def origin(self, info: Info) -> Destination | None:
        return await info.context.catalog.destination(self.request.origin_id) if self.request.origin_id else None

    @strawberry.field(description="Sites that the plan must hold.")
    async def must_visit(self, info: Info) -> list[Site]:
        return await gather(*map(info.context.catalog.site, self.request.must_visit_site_ids))

    @strawberry.field(description="Sites that the plan must not hold.")
    async def avoid(self, info: Info) -> list[Site]:
        return await gather(*map(info.context.catalog.site, self.request.avoid_site_ids))

    @classmethod
    def of(cls, request: model.TripRequest) -> Self:
        return cls(
            request=request,
            text=request.text,
            start_date=request.start_date,
            end_date=request.dates[-1],
            days=request.days,
            arrival_time=request.arrival_time,
            departure_time=request.departure_time,
            people=request.people,
            interests=list(request.interests),
            dislikes=list(request.dislikes),
            pace=request.pace,
            travel_mode=request.travel_mode,
            budget_level=request.budget_level,
            max_cost=Money.of(request.max_cost) if request.max_cost else None,
            constraints=list(request.constraints),
            meals=list(request.meals),
            start=Coordinates.of(request.start) if request.start else None,
            end=Coordinates.of(request.end) if request.end else None,
            stays=[Stay.of(stay) for stay in request.stays],
            day_start=request.day_start,
            day_end=request.day_end,
            vegetarian=request.vegetarian,
            diversity=request.diversity,
            language=request.language,
            notices=[Notice.of(notice) for notice in request.notices],
        )


@strawberry.type(description="What was understood, or why nothing was.")
class TripRequestPayload:
    request: TripRequest | None = strawberry.field(description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(description="Mistakes in the input.")
