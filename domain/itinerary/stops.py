"""What a day is made of. These are saved as they are, so a field can be added, with a default, but never changed."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Literal

from domain.catalog.restaurant import MealKind
from domain.catalog.timetables import Departure
from domain.catalog.transport import LegMode
from domain.geo import Coordinates, Place
from domain.money import Money
from domain.travel.legs import Leg

SMALL_HOURS = 6  # o'clock


class BookingKind(StrEnum):
    FLIGHT = "FLIGHT"
    TRAIN = "TRAIN"
    BUS = "BUS"
    BOAT = "BOAT"
    LODGING = "LODGING"
    ACTIVITY = "ACTIVITY"
    RESTAURANT = "RESTAURANT"
    RENTAL = "RENTAL"
    OTHER = "OTHER"

    @property
    def is_journey(self) -> bool:
        return self in (BookingKind.FLIGHT, BookingKind.TRAIN, BookingKind.BUS, BookingKind.BOAT)


class TripEnd(StrEnum):
    ARRIVAL = "arrival"
    DEPARTURE = "departure"


class RestKind(StrEnum):
    FREE_TIME = "free_time"
    CHECK_IN = "check_in"
    CHECK_OUT = "check_out"


@dataclass(frozen=True, slots=True)
class SiteScore:
    total: float
    interest: float
    historical: float
    weather: float
    distance: float
    popularity: float
    accessibility: float
    budget: float


@dataclass(frozen=True, slots=True, kw_only=True)
class BaseStop:
    key: str  # unique in a plan, and the same in every version that holds the stop
    name: str
    location: Coordinates | None
    starts_at: datetime
    ends_at: datetime
    locked: bool = False
    leg: Leg | None = None
    included_meals: tuple[MealKind, ...] = ()
    chosen: bool = False  # the traveller added, moved or resized it, so a replan keeps it or says why not

    @property
    def minutes(self) -> int:
        return round((self.ends_at.timestamp() - self.starts_at.timestamp()) / 60)

    @property
    def entrance(self) -> Coordinates | None:
        """Where it begins. Its `location` is where it ends."""
        if not ((ticket := self.ticket) and ticket.kind.is_journey):
            return self.location
        return ticket.start.location if ticket.start else None

    @property
    def ticket(self) -> "Reservation | None":
        """What is booked for it, or once was."""
        return None

    @property
    def meals(self) -> tuple[MealKind, ...]:
        return self.included_meals


@dataclass(frozen=True, slots=True, kw_only=True)
class Visit(BaseStop):
    type: Literal["visit"] = "visit"
    site_id: str
    score: SiteScore
    reason: str
    part_ids: tuple[str, ...] = ()  # the parts of a walkable site that this visit takes in
    cost: Money | None = None  # for the whole party; None when the price is unknown
    asked_for: bool = False  # by an edit; the request lists its own must-visits


@dataclass(frozen=True, slots=True, kw_only=True)
class Meal(BaseStop):
    type: Literal["meal"] = "meal"
    kind: MealKind
    restaurant_id: str | None = None
    dishes: tuple[str, ...] = ()
    cost: Money | None = None

    @property
    def meals(self) -> tuple[MealKind, ...]:
        return (self.kind,)


@dataclass(frozen=True, slots=True, kw_only=True)
class Transfer(BaseStop):
    """A move to another town, door to door. Its location is where it arrives."""

    type: Literal["transfer"] = "transfer"
    to: Place
    mode: LegMode
    meters: int
    via: tuple[Place, ...] = ()  # airports, stations and harbours, in order
    path: tuple[tuple[float, float], ...] = ()
    departure: Departure | None = None  # the train or night coach that it is timed by
    meets: TripEnd | None = (
        None  # it starts as the traveller's own flight, train or ship comes in, or ends as it leaves
    )

    @property
    def entrance(self) -> Coordinates | None:
        return Coordinates(self.path[0][1], self.path[0][0]) if self.path else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rest(BaseStop):
    """Time at the lodging. Free time shrinks or stretches with what is around it."""

    type: Literal["rest"] = "rest"
    kind: RestKind = RestKind.FREE_TIME
    nearby: tuple[str, ...] = ()  # the names of places that would fit into it


@dataclass(frozen=True, slots=True, kw_only=True)
class Reservation:
    """A confirmed booking as a plan holds it: set on the map, and without its code or price, since viewers see it."""

    booking_id: str
    kind: BookingKind
    title: str
    start_date: date
    end_date: date | None = None
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    start: Place | None = None
    end: Place | None = None
    is_roughly_placed: bool = False  # only its town is known
    site_id: str | None = None  # that it is a ticket for

    @property
    def nights(self) -> list[date]:
        """A stay's evenings. An unknown end is one night."""
        count = (self.end_date - self.start_date).days if self.end_date else 1
        return [self.start_date + timedelta(k) for k in range(count if self.kind is BookingKind.LODGING else 0)]

    def touches(self, first: date, last: date) -> bool:
        return touches(self.kind, self.start_date, self.starts_at, self.end_date, first, last)


def touches(
    kind: BookingKind, start: date, starts_at: datetime | None, end: date | None, first: date, last: date
) -> bool:
    """Whether a booking belongs to a trip. A journey may arrive overnight, or leave in the last night's small hours."""
    end = end or start + timedelta(kind.is_journey)
    last += timedelta(bool(kind.is_journey and starts_at and starts_at.hour < SMALL_HOURS))
    return min(start, end) <= last and max(start, end) >= first


@dataclass(frozen=True, slots=True, kw_only=True)
class BookedStop(BaseStop):
    """A journey, which is located where it arrives; a ticket or a table; a check-in; or a rental's start or end."""

    type: Literal["booked"] = "booked"
    locked: bool = True
    reservation: Reservation
    minutes_before: int = 0  # to be there ahead of it
    minutes_after: int = 0  # to get out

    @property
    def ticket(self) -> Reservation:
        return self.reservation


@dataclass(frozen=True, slots=True, kw_only=True)
class CustomStop(BaseStop):
    """One that was booked, as in a copied trip, keeps what a booked stop has: a flight is still a flight."""

    type: Literal["custom"] = "custom"
    note: str | None = None
    former: Reservation | None = None
    minutes_before: int = 0
    minutes_after: int = 0

    @property
    def ticket(self) -> Reservation | None:
        return self.former


Stop = Visit | Meal | Transfer | Rest | CustomStop | BookedStop
