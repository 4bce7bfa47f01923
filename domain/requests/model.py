from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from domain.catalog.restaurant import Diet, MealKind
from domain.catalog.transport import LegMode
from domain.geo import Coordinates
from domain.i18n import Language, Notice
from domain.money import Money

MEATLESS = (Diet.VEGETARIAN, Diet.VEGAN)
A_TOUR_DAYS = 7
MAX_TAGS, MAX_DISHES, MAX_AVOIDED_DISHES = 12, 12, 50


class Interest(StrEnum):
    HISTORY = "history"
    ARCHITECTURE = "architecture"
    SPIRITUAL = "spiritual"
    CRAFT_VILLAGE = "craft_village"
    MUSEUM = "museum"
    LOCAL_FOOD = "local_food"
    NATURE = "nature"
    PHOTOGRAPHY = "photography"
    BEACH = "beach"
    TREKKING = "trekking"
    THEME_PARK = "theme_park"
    WILDLIFE = "wildlife"
    WAR_HISTORY = "war_history"
    NIGHTLIFE = "nightlife"
    CAFES = "cafes"
    SHOPPING = "shopping"


class Pace(StrEnum):
    RELAXED = "relaxed"
    MODERATE = "moderate"
    PACKED = "packed"


class BudgetLevel(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class TravelMode(StrEnum):
    MIXED = "mixed"
    WALKING = "walking"
    BICYCLE = "bicycle"
    MOTORBIKE = "motorbike"
    CAR = "car"


class Constraint(StrEnum):
    ELDERLY_FRIENDLY = "elderly_friendly"
    CHILD_FRIENDLY = "child_friendly"
    AVOID_LONG_WALKING = "avoid_long_walking"
    PREFER_INDOOR = "prefer_indoor"
    PREFER_OUTDOOR = "prefer_outdoor"
    STEP_FREE = "step_free"
    PREGNANCY_FRIENDLY = "pregnancy_friendly"


GENTLE = {Constraint.CHILD_FRIENDLY, Constraint.ELDERLY_FRIENDLY, Constraint.STEP_FREE, Constraint.PREGNANCY_FRIENDLY}


class Arrangement(StrEnum):
    """Something that the plan keeps time for, and that is no sight."""

    TEAM_BUILDING = "team_building"
    GALA_DINNER = "gala_dinner"
    CELEBRATION_DINNER = "celebration_dinner"
    SUNSET_DINNER = "sunset_dinner"
    NAP = "nap"
    FREE_AFTERNOONS = "free_afternoons"

    @property
    def is_daily(self) -> bool:
        return self in (Arrangement.NAP, Arrangement.FREE_AFTERNOONS)


@dataclass(frozen=True, slots=True)
class Stay:
    """Fixes the nights or the lodging in one destination."""

    destination: str  # a name or an ID in the fields; always an ID in a request
    nights: int | None = None
    location: Coordinates | None = None
    hotel: str | None = None  # its name. In a request, one that was found has its location too


@dataclass(frozen=True, slots=True)
class Terminal:
    """The flight, train or ship by which one comes or goes. With only a town, it says where the trip starts or ends."""

    place: str | None = None  # a name, a code or an ID in the fields; the ID of a hub or a destination in a request
    mode: LegMode | None = None
    at: time | None = None  # its own time


@dataclass(frozen=True, slots=True, kw_only=True)
class Economies:
    """What a plan gives up to keep within its `total_budget`. The planner chooses them."""

    beds: BudgetLevel | None = None  # in place of the request's level
    on_rides: bool = False  # motorbike taxis and buses in town
    on_transfers: bool = False  # coaches and sleepers between towns, and no cruise cabin
    spending: Money | None = None  # a ceiling on tickets and meals, no higher than `max_cost`


@dataclass(frozen=True, slots=True, kw_only=True)
class RequestFields:
    """A request as it was given. None means "not said"."""

    text: str | None = None
    destinations: tuple[str, ...] | None = None
    origin: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    arrival_time: time | None = None
    departure_time: time | None = None
    days: int | None = None
    people: int | None = None
    interests: tuple[Interest, ...] | None = None
    dislikes: tuple[Interest, ...] | None = None
    pace: Pace | None = None
    travel_mode: TravelMode | None = None
    budget_level: BudgetLevel | None = None
    max_cost: Money | None = None
    constraints: tuple[Constraint, ...] | None = None
    meals: tuple[MealKind, ...] | None = None
    vegetarian: bool | None = None
    must_visit_site_ids: tuple[str, ...] | None = None
    avoid_site_ids: tuple[str, ...] | None = None
    start: Coordinates | None = None
    end: Coordinates | None = None
    stays: tuple[Stay, ...] | None = None
    day_start: time | None = None
    day_end: time | None = None
    diversity: float | None = None
    language: Language | None = None
    arrival: Terminal | None = None
    departure: Terminal | None = None
    total_budget: Money | None = None
    transfer_modes: tuple[LegMode, ...] | None = None
    diet: Diet | None = None
    free_days: int | None = None
    variant: int | None = None
    avoid_destinations: tuple[str, ...] | None = None
    tags: tuple[str, ...] | None = None
    dishes: tuple[str, ...] | None = None
    avoid_dishes: tuple[str, ...] | None = None
    arrangements: tuple[Arrangement, ...] | None = None
    max_hotels: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TripRequest:
    """A request as it was understood: checked, with names resolved to IDs and defaults filled in."""

    text: str | None = None
    destination_ids: tuple[str, ...]
    origin_id: str | None = None
    start_date: date
    days: int = 1
    arrival_time: time | None = None
    departure_time: time | None = None
    people: int = 1
    interests: tuple[Interest, ...] = (Interest.HISTORY, Interest.LOCAL_FOOD)
    dislikes: tuple[Interest, ...] = ()
    pace: Pace = Pace.MODERATE
    travel_mode: TravelMode = TravelMode.MIXED
    budget_level: BudgetLevel = BudgetLevel.MEDIUM
    max_cost: Money | None = None
    constraints: tuple[Constraint, ...] = ()
    meals: tuple[MealKind, ...] = (MealKind.LUNCH, MealKind.DINNER)
    vegetarian: bool = False
    must_visit_site_ids: tuple[str, ...] = ()
    avoid_site_ids: tuple[str, ...] = ()
    start: Coordinates | None = None
    end: Coordinates | None = None
    stays: tuple[Stay, ...] = ()
    day_start: time | None = None  # None: 08:00, or earlier for a dawn place or breakfast
    day_end: time | None = None  # None: 22:00
    diversity: float = 0.3
    language: Language = Language.VI
    notices: tuple[Notice, ...] = ()
    not_before: datetime | None = None  # unused, but stored plans hold the key
    arrival: Terminal | None = None
    departure: Terminal | None = None
    total_budget: Money | None = None
    is_budget_firm: bool = True  # a sum that was read from text is an aim, and never a reason to refuse
    transfer_modes: tuple[LegMode, ...] = ()  # empty: any
    diet: Diet | None = None
    free_days: int = 0
    variant: int = 0
    avoid_destinations: tuple[str, ...] = ()  # IDs. Their towns are only passed through
    tags: tuple[str, ...] = ()  # kinds of site that the plan should hold, such as `cooking_class`
    dishes: tuple[str, ...] = ()  # to be had, by their local names
    avoid_dishes: tuple[str, ...] = ()  # and dishes or ingredients that no named restaurant is known for
    arrangements: tuple[Arrangement, ...] = ()
    max_hotels: int | None = None
    has_default_interests: bool = False
    economies: Economies = Economies()

    @property
    def bed_level(self) -> BudgetLevel:
        return self.economies.beds or self.budget_level

    @property
    def transfer_level(self) -> BudgetLevel:
        return BudgetLevel.LOW if self.economies.on_transfers else self.budget_level

    @property
    def spending_limit(self) -> Money | None:
        """On tickets and meals. A `max_cost` that only repeats the whole budget is kept by keeping that."""
        return self.economies.spending or (None if self.max_cost == self.total_budget else self.max_cost)

    @property
    def stated_interests(self) -> tuple[Interest, ...]:
        return () if self.has_default_interests else self.interests

    @property
    def dates(self) -> list[date]:
        return [self.start_date + timedelta(days) for days in range(self.days)]

    def day_number(self, dates: list[date]) -> int | None:
        """Counted from 1, if the dates are just one of the trip's."""
        number = (dates[0] - self.start_date).days + 1
        return number if len(dates) == 1 and 1 <= number <= self.days else None
