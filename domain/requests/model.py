from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from domain.catalog.restaurant import MealKind
from domain.geo import Coordinates
from domain.i18n import Language, Notice
from domain.money import Money


class Interest(StrEnum):
    HISTORY = "history"
    ARCHITECTURE = "architecture"
    SPIRITUAL = "spiritual"
    CRAFT_VILLAGE = "craft_village"
    MUSEUM = "museum"
    LOCAL_FOOD = "local_food"
    NATURE = "nature"
    PHOTOGRAPHY = "photography"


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


@dataclass(frozen=True, slots=True)
class Stay:
    """Fixes the nights or the lodging in one destination."""

    destination: str  # a name or an ID in the fields; always an ID in a request
    nights: int | None = None
    location: Coordinates | None = None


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

    @property
    def dates(self) -> list[date]:
        return [self.start_date + timedelta(days) for days in range(self.days)]

    def day_number(self, dates: list[date]) -> int | None:
        """Counted from 1, if the dates are just one of the trip's."""
        number = (dates[0] - self.start_date).days + 1
        return number if len(dates) == 1 and 1 <= number <= self.days else None
