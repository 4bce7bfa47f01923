"""What a traveller can do to a plan. Days count from 1, and positions from 0 over the day's other stops.

An edit's `input_name` is its name in the API, and so in the path of an error.
"""

from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar

from domain.catalog.restaurant import MealKind
from domain.geo import Coordinates


@dataclass(frozen=True, slots=True)
class AddVisit:
    input_name: ClassVar[str] = "addVisit"
    site_id: str
    day: int | None = None
    position: int | None = None


@dataclass(frozen=True, slots=True)
class AddMeal:
    input_name: ClassVar[str] = "addMeal"
    day: int
    kind: MealKind
    restaurant_id: str | None = None


@dataclass(frozen=True, slots=True)
class AddCustomStop:
    input_name: ClassVar[str] = "addCustomStop"
    name: str
    starts_at: datetime
    ends_at: datetime
    location: Coordinates | None = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class UpdateCustomStop:
    """None leaves a field as it is. A blank note clears it."""

    input_name: ClassVar[str] = "updateCustomStop"
    stop_key: str
    name: str | None = None
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    location: Coordinates | None = None
    note: str | None = None
    clears_location: bool = False


@dataclass(frozen=True, slots=True)
class MoveStop:
    input_name: ClassVar[str] = "moveStop"
    stop_key: str
    day: int
    position: int | None = None
    starts_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class SetDuration:
    input_name: ClassVar[str] = "setDuration"
    stop_key: str
    minutes: int


@dataclass(frozen=True, slots=True)
class SetRestaurant:
    input_name: ClassVar[str] = "setRestaurant"
    stop_key: str
    restaurant_id: str | None = None


@dataclass(frozen=True, slots=True)
class RemoveStop:
    input_name: ClassVar[str] = "removeStop"
    stop_key: str


@dataclass(frozen=True, slots=True)
class LockStop:
    input_name: ClassVar[str] = "lockStop"
    stop_key: str


@dataclass(frozen=True, slots=True)
class UnlockStop:
    input_name: ClassVar[str] = "unlockStop"
    stop_key: str


@dataclass(frozen=True, slots=True)
class SetDates:
    input_name: ClassVar[str] = "setDates"
    start_date: date
    end_date: date | None = None  # None keeps the trip's length


Edit = (
    AddVisit
    | AddMeal
    | AddCustomStop
    | UpdateCustomStop
    | MoveStop
    | SetDuration
    | SetRestaurant
    | RemoveStop
    | LockStop
    | UnlockStop
    | SetDates
)
