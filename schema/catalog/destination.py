from typing import Self

import strawberry

from domain.catalog import destination, transport
from domain.weather.climate import monthly_climate
from schema.basics import Coordinates, Node
from schema.catalog.enums import DestinationKind
from schema.catalog.language import InLanguage, translate
from schema.catalog.town import Gateway, MonthClimate, Town


@strawberry.type(description="A place to plan a trip to: a city, an island, a province or a whole region.")
class Destination(Node):
    place: strawberry.Private[destination.Destination]
    aliases: list[str] = strawberry.field(description="Other names that it is found by.")
    kind: DestinationKind = strawberry.field(description="How large a place it is.")
    country: str = strawberry.field(description="The ISO 3166-1 alpha-2 code, such as `VN`.")
    time_zone: str = strawberry.field(description="Its IANA time zone.")
    currency: str = strawberry.field(description="The ISO 4217 code of the money used there.")
    location: Coordinates = strawberry.field(description="Where visitors stay, which need not be the capital.")

    @strawberry.field(description="What it is called. Each of the 34 provinces of July 2025 ends in `(2025)`.")
    def name(self, language: InLanguage = None) -> str:
        return translate(self.place.name, language)

    @strawberry.field(description="Where visitors sleep. The first is the usual base.")
    def towns(self) -> list[Town]:
        return [Town.of(town) for town in self.place.towns]

    @strawberry.field(description="The towns that are toured as a loop, in order. Empty where there is no such tour.")
    def circuit(self) -> list[Town]:
        return [Town.of(town) for id in self.place.circuit for town in self.place.towns if town.id == id]

    @strawberry.field(description="Its own dishes, suggested for meals where no restaurant is known.")
    def dishes(self) -> list[str]:
        return list(dict.fromkeys(dish for town in self.place.towns for dish in town.dishes))

    @strawberry.field(description="The airports, stations and harbours that serve its towns. Known in Vietnam only.")
    def gateways(self) -> list[Gateway]:
        hubs = {hub.id: hub for town in self.place.towns for hub in transport.gateways(town)}
        return [Gateway.of(hub) for hub in hubs.values()]

    @strawberry.field(description="The usual weather at its base, January to December. Empty outside Vietnam.")
    def climate(self) -> list[MonthClimate]:
        return [MonthClimate.of(month) for month in monthly_climate(self.place.base)]

    @classmethod
    def of(cls, place: destination.Destination) -> Self:
        return cls(
            place=place,
            id=strawberry.ID(place.id),
            aliases=list(place.aliases),
            kind=place.kind,
            country=place.base.country,
            time_zone=place.base.time_zone,
            currency=place.base.currency,
            location=Coordinates.of(place.base.location),
        )
