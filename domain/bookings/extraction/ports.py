from dataclasses import dataclass
from datetime import date
from typing import Protocol

from domain.bookings.facts import BookingFacts
from domain.clock import VIETNAM_ZONE
from domain.geo import Place
from domain.i18n import Notice
from domain.itinerary.stops import BookingKind


@dataclass(frozen=True, slots=True, kw_only=True)
class TripDates:
    """What settles a date or a time that a document leaves open."""

    start: date | None = None
    end: date | None = None
    time_zone: str = VIETNAM_ZONE
    today: date

    def days_from(self, day: date) -> int:
        """0 within the trip. A trip without dates is taken to be today."""
        start = self.start or self.today
        return max((start - day).days, (day - (self.end or start)).days, 0)


@dataclass(frozen=True, slots=True)
class Extraction:
    media_type: str
    pages: tuple[str, ...]  # page 1 first. A mail's attachments follow its body
    bookings: tuple[BookingFacts, ...]
    notices: tuple[Notice, ...]


class Gazetteer(Protocol):
    def airport(self, code: str) -> Place | None: ...

    def find(self, words: str, kind: BookingKind) -> Place | None:
        """The airport or station that the words name; or the words themselves, with the zone of a town among them."""


class DocumentReader(Protocol):
    @property
    def gazetteer(self) -> Gazetteer: ...

    async def read(self, content: bytes, trip: TripDates) -> Extraction:
        """Unpack the file and `interpret` it, under a cap on time and memory. Raises `Refusal`."""


def place_named(words: str | None, kind: BookingKind, gazetteer: Gazetteer) -> Place | None:
    """One that the gazetteer does not know keeps just its name."""
    return (gazetteer.find(words, kind) or Place(words)) if words else None
