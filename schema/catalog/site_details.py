from datetime import date
from typing import Annotated, Self

import strawberry

from domain.catalog import festivals, site
from schema.basics import Coordinates
from schema.catalog.language import InLanguage, translate

OnOrAfter = Annotated[date | None, strawberry.argument(description="Today in Vietnam by default.")]


@strawberry.type(description="Where the boat to a site leaves from.")
class Pier:
    name: str = strawberry.field(description="What the pier is called.")
    location: Coordinates = strawberry.field(description="Where to board.")
    crossing_minutes: int = strawberry.field(description="One way; 0 when the boat ride is the visit itself.")

    @classmethod
    def of(cls, pier: site.Pier) -> Self:
        return cls(name=pier.name, location=Coordinates.of(pier.location), crossing_minutes=pier.minutes)


@strawberry.type(description="A festival that is held at a site each year.")
class Festival:
    festival: strawberry.Private[site.Festival]
    month: int = strawberry.field(description="The month in which it starts.")
    day: int = strawberry.field(description="The day of that month.")
    lunar: bool = strawberry.field(description="Whether `month` and `day` are of Vietnam's lunar calendar.")
    days: int = strawberry.field(description="How many days it lasts.")

    @strawberry.field(description="What it is called.")
    def name(self, language: InLanguage = None) -> str:
        return translate(self.festival.name, language)

    @strawberry.field(description="The first day of the next one, or of the one that is under way.")
    def next_date(self, on_or_after: OnOrAfter = None) -> date:
        return festivals.next_start(self.festival, on_or_after)

    @classmethod
    def of(cls, festival: site.Festival) -> Self:
        return cls(festival=festival, month=festival.month, day=festival.day, lunar=festival.lunar, days=festival.days)
