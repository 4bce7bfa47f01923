from dataclasses import fields
from datetime import date, time
from typing import Any

import strawberry

from domain.requests import model
from schema.basics import CoordinatesInput, Language, MoneyInput
from schema.catalog.enums import Diet, MealKind
from schema.plans.enums import Arrangement, BudgetLevel, Constraint, Interest, LegMode, Pace, TravelMode


@strawberry.input(description="Fixes the nights or the lodging in one destination.")
class StayInput:
    destination: str = strawberry.field(description="A name in any spelling, or an ID.")
    nights: int | None = strawberry.field(description="How many nights to sleep there.", default=strawberry.UNSET)
    location: CoordinatesInput | None = strawberry.field(description="Where the lodging is.", default=strawberry.UNSET)

    hotel: str | None = strawberry.field(
        description="The lodging's name. Without a `location` it is looked up, and a notice says if it is not found.",
        default=strawberry.UNSET,
    )

    def value(self) -> model.Stay:
        return model.Stay(self.destination, _plain(self.nights), _plain(self.location), _plain(self.hotel))


@strawberry.input(
    description="The flight, train or ship by which one comes or goes. `time` is its own, not when sightseeing starts "
    "or ends."
)
class TerminalInput:
    place: str | None = strawberry.field(
        description="An airport, a station, a port or a town, by name, code or ID. Default: what suits the route.",
        default=strawberry.UNSET,
    )
    mode: LegMode | None = strawberry.field(
        description="FLIGHT, TRAIN, BUS or BOAT. Default: that of the place, or else FLIGHT if there is a time.",
        default=strawberry.UNSET,
    )
    at: time | None = strawberry.field(
        name="time", description="When it arrives or leaves, in local time.", default=strawberry.UNSET
    )

    def value(self) -> model.Terminal:
        return model.Terminal(_plain(self.place), _plain(self.mode), _plain(self.at))


@strawberry.input(description="What to plan. A field that is given beats the text, and the text beats the default.")
class TripRequestInput:
    text: str | None = strawberry.field(
        description="The trip in your own words, in Vietnamese or English; 2,000 characters at most.",
        default=strawberry.UNSET,
    )
    destinations: list[str] | None = strawberry.field(
        description="Up to 12 names, in any spelling, or IDs. Default: Hà Nội.", default=strawberry.UNSET
    )
    origin: str | None = strawberry.field(
        description="Where you set out from and return to, when the plan should hold those journeys.",
        default=strawberry.UNSET,
    )
    start_date: date | None = strawberry.field(
        description="The first day. Default: tomorrow.", default=strawberry.UNSET
    )
    end_date: date | None = strawberry.field(description="The last day.", default=strawberry.UNSET)
    arrival_time: time | None = strawberry.field(
        description="When the first day can start, in local time.", default=strawberry.UNSET
    )
    departure_time: time | None = strawberry.field(
        description="When the last day must end, in local time.", default=strawberry.UNSET
    )
    days: int | None = strawberry.field(description="From 1 to 30. Default: 1.", default=strawberry.UNSET)
    people: int | None = strawberry.field(description="From 1 to 500. Default: 1.", default=strawberry.UNSET)
    interests: list[Interest] | None = strawberry.field(
        description="Default: history and local food.", default=strawberry.UNSET
    )
    dislikes: list[Interest] | None = strawberry.field(
        description="Kinds of site to leave out.", default=strawberry.UNSET
    )
    pace: Pace | None = strawberry.field(description="Default: moderate.", default=strawberry.UNSET)
    travel_mode: TravelMode | None = strawberry.field(description="Default: mixed.", default=strawberry.UNSET)
    budget_level: BudgetLevel | None = strawberry.field(description="Default: medium.", default=strawberry.UNSET)
    max_cost: MoneyInput | None = strawberry.field(
        description="A hard ceiling on tickets and meals, for the whole party and trip.", default=strawberry.UNSET
    )
    constraints: list[Constraint] | None = strawberry.field(
        description="Conditions on the sites.", default=strawberry.UNSET
    )
    meals: list[MealKind] | None = strawberry.field(
        description="The meals to plan each day. Default: lunch and dinner.", default=strawberry.UNSET
    )
    must_visit_site_ids: list[strawberry.ID] | None = strawberry.field(
        description="Up to 50 sites that the plan must hold, wherever they are.", default=strawberry.UNSET
    )
    avoid_site_ids: list[strawberry.ID] | None = strawberry.field(
        description="Sites that the plan must not hold.", default=strawberry.UNSET
    )
    start: CoordinatesInput | None = strawberry.field(
        description="Where you stay in the first destination. Days there start and end at it.", default=strawberry.UNSET
    )
    end: CoordinatesInput | None = strawberry.field(
        description="Where the last day ends, such as an airport.", default=strawberry.UNSET
    )
    stays: list[StayInput] | None = strawberry.field(description="Fixed nights or lodgings.", default=strawberry.UNSET)
    day_start: time | None = strawberry.field(
        description="Default: 08:00, or earlier for a dawn place or a long journey.", default=strawberry.UNSET
    )
    day_end: time | None = strawberry.field(description="Default: 22:00.", default=strawberry.UNSET)
    vegetarian: bool | None = strawberry.field(
        description="Meals are only at vegetarian restaurants, or else left to you. Default: false.",
        default=strawberry.UNSET,
    )
    diversity: float | None = strawberry.field(
        description="From 0 (the best matches, however alike) to 1 (as varied as can be). Default: 0.3.",
        default=strawberry.UNSET,
    )
    language: Language | None = strawberry.field(
        description="Of names, reasons and notices. Default: that of the text, else Vietnamese.",
        default=strawberry.UNSET,
    )
    arrival: TerminalInput | None = strawberry.field(
        description="How the trip begins. The plan holds the way into town.", default=strawberry.UNSET
    )
    departure: TerminalInput | None = strawberry.field(
        description="How the trip ends. The plan holds the way there, in good time.", default=strawberry.UNSET
    )
    total_budget: MoneyInput | None = strawberry.field(
        description="A ceiling on the whole trip. `maxCost` stays one on tickets and meals.", default=strawberry.UNSET
    )
    transfer_modes: list[LegMode] | None = strawberry.field(
        description="The modes allowed between towns. Default: any.", default=strawberry.UNSET
    )
    diet: Diet | None = strawberry.field(
        description="Meals are only at restaurants known to keep it, or else left to you.", default=strawberry.UNSET
    )
    free_days: int | None = strawberry.field(
        description="How many whole days to leave without visits. Default: 0.", default=strawberry.UNSET
    )
    variant: int | None = strawberry.field(
        description="Another good plan for the same request. The same number gives the same plan. Default: 0.",
        default=strawberry.UNSET,
    )
    avoid_destinations: list[str] | None = strawberry.field(
        description="Up to 12 places to leave out of a wider trip, such as those seen before.", default=strawberry.UNSET
    )
    tags: list[str] | None = strawberry.field(
        description="Up to 12 kinds of site that the plan should hold, by `Site.tags`, such as `cooking_class`.",
        default=strawberry.UNSET,
    )
    dishes: list[str] | None = strawberry.field(
        description="Up to 12 dishes to have, by their local names, such as `phở` or `hải sản`.",
        default=strawberry.UNSET,
    )
    avoid_dishes: list[str] | None = strawberry.field(
        description="Up to 50 dishes or ingredients. No restaurant that is known for one is named.",
        default=strawberry.UNSET,
    )
    arrangements: list[Arrangement] | None = strawberry.field(
        description="Events and rests to keep time for. The plan does not book them.", default=strawberry.UNSET
    )
    max_hotels: int | None = strawberry.field(
        description="The most lodgings to stay in, a cruise included. If the places need more, a notice says so.",
        default=strawberry.UNSET,
    )

    def value(self) -> model.RequestFields:
        names = (field.name for field in fields(model.RequestFields))
        return model.RequestFields(**{name: _plain(getattr(self, name)) for name in names})


def _plain(given: Any) -> Any:
    if isinstance(given, list):
        return tuple(map(_plain, given))
    if isinstance(given, StayInput | TerminalInput | CoordinatesInput | MoneyInput):
        return given.value()
    return None if given is strawberry.UNSET else given
