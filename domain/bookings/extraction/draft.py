"""A booking as it is written, before its dates and zones are settled."""

from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from enum import Enum

from domain.geo import Place
from domain.i18n import Notice
from domain.itinerary.stops import BookingKind
from domain.money import Money


class Source(Enum):
    """Each reader, with the confidence that it starts from."""

    STANDARD = 0.95
    RULES = 0.8
    MODEL = 0.6


@dataclass(frozen=True, slots=True)
class WrittenDate:
    day: int
    month: int
    year: int | None = None
    two_ways: bool = False  # as "08/05" is: day and month may be the other way round
    weekday: int | None = None

    @classmethod
    def of(cls, day: date) -> "WrittenDate":
        return cls(day.day, day.month, day.year)


@dataclass(frozen=True, slots=True)
class Point:
    """A booking's start or end."""

    day: WrittenDate | None = None
    clock: time | None = None
    place: Place | None = None
    zone: tzinfo | None = None  # that the clock is written in, where the document says so
    days_later: int | None = None  # than the start, as in "06:05 +1"

    @classmethod
    def at(cls, when: date | datetime | None, place: Place | None) -> "Point":
        if isinstance(when, datetime):
            return cls(WrittenDate.of(when), when.time(), place, when.tzinfo)
        return cls(WrittenDate.of(when) if when else None, None, place)


@dataclass(frozen=True, slots=True, kw_only=True)
class BookingDraft:
    kind: BookingKind
    source: Source
    name: str | None = None
    code: str | None = None
    service: str | None = None
    start: Point = Point()
    end: Point = Point()
    address: str | None = None
    price: Money | None = None
    excerpt: str
    page: int
    notices: tuple[Notice, ...] = ()
