from dataclasses import asdict
from typing import Self

import strawberry

from domain.assistant import replies
from domain.travel import estimates
from schema.basics import Money
from schema.catalog.destination import Destination
from schema.context import Info
from schema.plans.enums import LegMode


@strawberry.type(description="The Societal Fairness Indicator and its parts. Each runs from 0 to 1; lower is better.")
class Fairness:
    total: float = strawberry.field(description="0.281 × transport + 0.334 × popularity + 0.385 × crowding.")
    transport: float = strawberry.field(description="0.352 × time + 0.218 × co2 + 0.431 × cost. 0 with no origin.")
    popularity: float = strawberry.field(description="How much the place is visited.")
    crowding: float = strawberry.field(description="In your month, or over the year when you gave none.")
    time: float = strawberry.field(description="Of the best way there, scaled among the candidates' ways.")
    co2: float = strawberry.field(description="Of the same way, scaled likewise.")
    cost: float = strawberry.field(description="Of the same way, scaled likewise.")


@strawberry.type(description="An estimate of one way to a destination: door to door, one way, for one person.")
class WayThere:
    mode: LegMode = strawberry.field(description="The main one.")
    minutes: int = strawberry.field(description="With getting to the station or airport, and waiting.")
    km: int = strawberry.field(description="The distance travelled.")
    cost: Money = strawberry.field(description="A typical fare, or half a car's costs.")
    co2_kg: float = strawberry.field(description="Kilograms of CO₂ equivalent.")

    @classmethod
    def of(cls, way: estimates.TravelEstimate) -> Self:
        return cls(mode=way.mode, minutes=way.minutes, km=way.km, cost=Money.of(way.cost), co2_kg=way.co2_kg)


@strawberry.type(description="A suggested destination, with the figures behind it.")
class Recommendation:
    fit: float = strawberry.field(description="From 0 to 1: how well it suits your wishes and your month.")
    fairness: Fairness = strawberry.field(description="What orders the places that suit.")
    best_way: WayThere | None = strawberry.field(description="The one that `fairness` counts. Null with no origin.")
    greenest_way: WayThere | None = strawberry.field(description="The one with the least CO₂. Null with no origin.")
    quieter_month: int | None = strawberry.field(description="A less crowded month that suits as well, from 1 to 12.")
    destination_id: strawberry.Private[str]

    @classmethod
    def of(cls, found: replies.Recommendation) -> Self:
        return cls(
            fit=found.fit,
            fairness=Fairness(**asdict(found.fairness)),
            best_way=WayThere.of(found.best_way) if found.best_way else None,
            greenest_way=WayThere.of(found.greenest_way) if found.greenest_way else None,
            quieter_month=found.quieter_month,
            destination_id=found.destination_id,
        )

    @strawberry.field(description="The place.")
    async def destination(self, info: Info) -> Destination:
        return await info.context.catalog.destination(self.destination_id)


@strawberry.type(description="A trip that can be planned to the place that you chose.")
class TripOffer:
    text: str = strawberry.field(description="Pass it to `recommendTrip` as the request's `text`.")
    destination_id: strawberry.Private[str]

    @strawberry.field(description="Where it goes.")
    async def destination(self, info: Info) -> Destination:
        return await info.context.catalog.destination(self.destination_id)
