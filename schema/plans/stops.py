from asyncio import gather
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, time, timedelta
from typing import Any, Self, assert_never

import strawberry
from strawberry.scalars import JSON

from domain.catalog import timetables
from domain.clock import time_of
from domain.itinerary import stops
from domain.travel import legs
from schema.basics import Coordinates, Money, Place
from schema.bookings.booking import Booking, BookingKind, booking_with
from schema.catalog.enums import MealKind
from schema.catalog.restaurant import Restaurant
from schema.catalog.site import Site
from schema.context import Info
from schema.plans.enums import LegMode, LegSource, RestKind, TripEnd


def line_string(path: Sequence[tuple[float, float]]) -> JSON | None:
    return JSON({"type": "LineString", "coordinates": [list(point) for point in path]}) if len(path) > 1 else None


@strawberry.type(description="The way from one stop to the next.")
class Leg:
    path: strawberry.Private[Sequence[tuple[float, float]]]
    mode: LegMode = strawberry.field(description="How it is travelled.")
    minutes: int = strawberry.field(description="Door to door, with parking or boarding.")
    meters: int = strawberry.field(description="Its length.")
    source: LegSource = strawberry.field(description="Whether it follows real roads.")
    piers: list[Place] = strawberry.field(description="Where a boat is left or boarded on the way, in order.")

    @strawberry.field(description="A GeoJSON LineString: the road when routed, and straight lines when estimated.")
    def geometry(self) -> JSON | None:
        return line_string(self.path)

    @classmethod
    def of(cls, leg: legs.Leg) -> Self:
        piers = [Place.of(pier) for pier in leg.piers]
        return cls(path=leg.path, mode=leg.mode, minutes=leg.minutes, meters=leg.meters, source=leg.source, piers=piers)


@strawberry.type(description="How well a site suits the request at the hour of its visit. Each part is from 0 to 1.")
class SiteScore:
    total: float = strawberry.field(description="The weighted sum of the other seven.")
    interest: float = strawberry.field(description="The match with the traveller's interests.")
    historical: float = strawberry.field(description="Its standing as heritage.")
    weather: float = strawberry.field(description="1, less what rain, heat, cold and UV take.")
    distance: float = strawberry.field(description="Nearness to the day's base.")
    popularity: float = strawberry.field(description="Its draw, judged from its categories and province.")
    accessibility: float = strawberry.field(description="How easy the visit is.")
    budget: float = strawberry.field(description="The ticket's price against the budget level.")


@strawberry.interface(description="One entry in a day. Its own fields are a snapshot; its site or restaurant is live.")
class Stop:
    id: strawberry.ID = strawberry.field(description="Unique to one version, proposal or route.")
    key: strawberry.ID = strawberry.field(description="The same in every version that holds this stop.")
    name: str = strawberry.field(description="In the traveller's language.")
    location: Coordinates | None = strawberry.field(description="Where it is; for a boat trip, its pier.")
    starts_at: datetime = strawberry.field(description="With the local UTC offset.")
    ends_at: datetime = strawberry.field(description="With the local UTC offset. After a night on board, the next day.")
    locked: bool = strawberry.field(description="A locked stop is never moved.")
    leg: Leg | None = strawberry.field(description="The way here from the previous stop, or from the day's start.")
    included_meals: list[MealKind] = strawberry.field(description="Meals taken during it, such as lunch on a cruise.")


@strawberry.type(description="A visit to a site.")
class Visit(Stop):
    visit: strawberry.Private[stops.Visit]
    reason: str = strawberry.field(description="Why it is in the plan.")
    cost: Money | None = strawberry.field(description="Tickets for the whole party; null when the price is unknown.")

    @strawberry.field(description="The site, as the catalog has it now.")
    async def site(self, info: Info) -> Site:
        return await info.context.catalog.site(self.visit.site_id)

    @strawberry.field(description="The parts of the site that this visit takes in, on the same ticket.")
    async def parts(self, info: Info) -> list[Site]:
        return await gather(*map(info.context.catalog.site, self.visit.part_ids))

    @strawberry.field(description="The site's score at this hour.")
    def score(self) -> SiteScore:
        return SiteScore(**asdict(self.visit.score))


@strawberry.type(description="A meal.")
class Meal(Stop):
    restaurant_id: strawberry.Private[str | None]
    kind: MealKind = strawberry.field(description="Which meal it is.")
    dishes: list[str] = strawberry.field(description="What to order: the restaurant's dishes, or else the province's.")
    cost: Money | None = strawberry.field(description="An estimate for the whole party, from the price level.")

    @strawberry.field(description="Null where no restaurant is known nearby: the time is kept free all the same.")
    async def restaurant(self, info: Info) -> Restaurant | None:
        return await info.context.catalog.restaurant(self.restaurant_id) if self.restaurant_id else None


@strawberry.type(description="The train or night coach that a transfer is timed by. Check it before you travel.")
class Departure:
    name: str | None = strawberry.field(description="Such as `SE4`. Null for a coach.")
    leaves_at: time = strawberry.field(description="From its station, in local time.")
    arrives_at: time = strawberry.field(description="At its station, in local time. A sleeper arrives the next day.")
    is_estimated: bool = strawberry.field(description="Whether either time is typical or interpolated, and not listed.")
    source: str | None = strawberry.field(description="Where the timetable comes from.")
    as_of: str | None = strawberry.field(description="The timetable's year and month, such as `2026-10`.")

    @classmethod
    def of(cls, ride: timetables.Departure) -> Self:
        return cls(
            name=ride.name,
            leaves_at=time_of(ride.leaves),
            arrives_at=time_of(ride.arrives),
            is_estimated=ride.is_estimated,
            source=ride.source,
            as_of=ride.as_of,
        )


@strawberry.type(description="A move to another town, door to door. Its location is where it arrives.")
class Transfer(Stop):
    path: strawberry.Private[Sequence[tuple[float, float]]]
    to: Place = strawberry.field(description="Where it leads.")
    mode: LegMode = strawberry.field(description="How its main part is travelled.")
    meters: int = strawberry.field(description="Its length.")
    via: list[Place] = strawberry.field(description="Its airports, stations and harbours, in order.")
    departure: Departure | None = strawberry.field(description="Null where it follows no timetable.")
    meets: TripEnd | None = strawberry.field(
        description="Set on the way from the request's `arrival`, which starts as that comes in, and on the way to its "
        "`departure`, which ends as that leaves."
    )

    @strawberry.field(description="A GeoJSON LineString.")
    def geometry(self) -> JSON | None:
        return line_string(self.path)


@strawberry.type(description="Time at the lodging.")
class Rest(Stop):
    rest_kind: RestKind = strawberry.field(description="What it is for.")
    nearby: list[str] = strawberry.field(
        description="The names of up to two places that would fit into long free time, and are not in the plan."
    )


@strawberry.type(description="A stop that a traveller added.")
class CustomStop(Stop):
    note: str | None = strawberry.field(description="The traveller's own note.")
    origin: Place | None = strawberry.field(
        description="Where it leaves from, if it was a booked journey, as in a copied trip. `location` is its end."
    )


@strawberry.type(
    description="A confirmed booking: a journey, which is located where it arrives; a ticket or a table; or the "
    "check-in of a stay. It is always locked, and changes only with its booking."
)
class BookedStop(Stop):
    booking_id: strawberry.Private[str]
    booking_kind: BookingKind = strawberry.field(description="What was booked.")
    origin: Place | None = strawberry.field(description="Where a journey leaves from, which is where its `leg` leads.")
    be_there_by: datetime = strawberry.field(description="When to be there, with time to check in or to board.")

    @strawberry.field(description="The booking as it is now.")
    async def booking(self, info: Info) -> Booking | None:
        return await booking_with(info, self.booking_id)


STOP_TYPES = [Visit, Meal, Transfer, Rest, CustomStop, BookedStop]


def stop_of(stop: stops.Stop, scope: str) -> Stop:
    shared: dict[str, Any] = {
        "id": f"stop_{scope}_{stop.key}",
        "key": stop.key,
        "name": stop.name,
        "location": Coordinates.of(stop.location) if stop.location else None,
        "starts_at": stop.starts_at,
        "ends_at": stop.ends_at,
        "locked": stop.locked,
        "leg": Leg.of(stop.leg) if stop.leg else None,
        "included_meals": list(stop.included_meals),
    }
    match stop:
        case stops.Visit():
            return Visit(**shared, visit=stop, reason=stop.reason, cost=Money.of(stop.cost) if stop.cost else None)
        case stops.Meal():
            cost = Money.of(stop.cost) if stop.cost else None
            return Meal(**shared, restaurant_id=stop.restaurant_id, kind=stop.kind, dishes=list(stop.dishes), cost=cost)
        case stops.Transfer():
            via = [Place.of(place) for place in stop.via]
            return Transfer(
                **shared,
                path=stop.path,
                to=Place.of(stop.to),
                mode=stop.mode,
                meters=stop.meters,
                via=via,
                departure=Departure.of(stop.departure) if stop.departure else None,
                meets=stop.meets,
            )
        case stops.Rest():
            return Rest(**shared, rest_kind=stop.kind, nearby=list(stop.nearby))
        case stops.CustomStop(former=former):
            origin = Place.of(former.start) if former and former.start and former.kind.is_journey else None
            return CustomStop(**shared, note=stop.note, origin=origin)
        case stops.BookedStop(reservation=booked):
            return BookedStop(
                **shared,
                booking_id=booked.booking_id,
                booking_kind=booked.kind,
                origin=Place.of(booked.start) if booked.start and booked.kind.is_journey else None,
                be_there_by=stop.starts_at - timedelta(minutes=stop.minutes_before),
            )
    assert_never(stop)
