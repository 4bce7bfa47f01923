from asyncio import gather
from datetime import date, time
from typing import Self

import strawberry

from domain.catalog.transport import hubs_by_id
from domain.requests import model
from schema.basics import Coordinates, Language, Money, Notice, UserError
from schema.catalog.destination import Destination
from schema.catalog.enums import Diet, MealKind
from schema.catalog.site import Site
from schema.catalog.town import Gateway
from schema.context import Info
from schema.plans.enums import Arrangement, BudgetLevel, Constraint, Interest, LegMode, Pace, TravelMode


@strawberry.type(description="The nights or the lodging that were fixed in one destination.")
class Stay:
    destination_id: strawberry.Private[str]
    nights: int | None = strawberry.field(description="How many nights are slept there.")
    location: Coordinates | None = strawberry.field(description="Where the lodging is.")
    hotel: str | None = strawberry.field(description="The lodging's name.")

    @strawberry.field(description="Where the stay is.")
    async def destination(self, info: Info) -> Destination:
        return await info.context.catalog.destination(self.destination_id)

    @classmethod
    def of(cls, stay: model.Stay) -> Self:
        location = Coordinates.of(stay.location) if stay.location else None
        return cls(destination_id=stay.destination, nights=stay.nights, location=location, hotel=stay.hotel)


@strawberry.type(description="The flight, train or ship by which one comes or goes, or just the town.")
class Terminal:
    place: strawberry.Private[str | None]
    mode: LegMode | None = strawberry.field(description="Null when only a town was given.")
    at: time | None = strawberry.field(name="time", description="When it arrives or leaves, in local time.")

    @strawberry.field(description="The airport, station or port, if one was named.")
    def gateway(self) -> Gateway | None:
        hub = hubs_by_id().get(self.place or "")
        return Gateway.of(hub) if hub else None

    @strawberry.field(description="The town, if one was named instead.")
    async def destination(self, info: Info) -> Destination | None:
        is_town = self.place and self.place not in hubs_by_id()
        return await info.context.catalog.destination(self.place) if self.place and is_town else None

    @classmethod
    def of(cls, terminal: model.Terminal) -> Self:
        return cls(place=terminal.place, mode=terminal.mode, at=terminal.at)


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
    arrival: Terminal | None = strawberry.field(description="How the trip begins.")
    departure: Terminal | None = strawberry.field(description="How the trip ends.")
    total_budget: Money | None = strawberry.field(description="The ceiling on the whole trip.")
    transfer_modes: list[LegMode] = strawberry.field(description="The modes allowed between towns; empty for any.")
    diet: Diet | None = strawberry.field(description="The diet that every named restaurant keeps.")
    free_days: int = strawberry.field(description="How many whole days are left without visits.")
    variant: int = strawberry.field(description="Which of the good plans for this request; 0 is the first.")
    tags: list[str] = strawberry.field(description="Kinds of site that the plan should hold.")
    dishes: list[str] = strawberry.field(description="Dishes to have.")
    avoid_dishes: list[str] = strawberry.field(description="Dishes or ingredients to keep away from.")
    arrangements: list[Arrangement] = strawberry.field(description="Events and rests to keep time for.")
    max_hotels: int | None = strawberry.field(description="The most lodgings to stay in.")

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

    @strawberry.field(description="Places that a wider trip leaves out, or only passes through.")
    async def avoid_destinations(self, info: Info) -> list[Destination]:
        return await gather(*map(info.context.catalog.destination, self.request.avoid_destinations))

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
            arrival=Terminal.of(request.arrival) if request.arrival else None,
            departure=Terminal.of(request.departure) if request.departure else None,
            total_budget=Money.of(request.total_budget) if request.total_budget else None,
            transfer_modes=list(request.transfer_modes),
            diet=request.diet,
            free_days=request.free_days,
            variant=request.variant,
            tags=list(request.tags),
            dishes=list(request.dishes),
            avoid_dishes=list(request.avoid_dishes),
            arrangements=list(request.arrangements),
            max_hotels=request.max_hotels,
        )


@strawberry.type(description="What was understood, or why nothing was.")
class TripRequestPayload:
    request: TripRequest | None = strawberry.field(description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(description="Mistakes in the input.")
