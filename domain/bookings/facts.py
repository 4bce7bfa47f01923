from dataclasses import dataclass
from datetime import date, datetime

from domain.geo import Place
from domain.i18n import Notice
from domain.itinerary.stops import BookingKind
from domain.money import Money


@dataclass(frozen=True, slots=True, kw_only=True)
class BookingFacts:
    """One leg, stay or ticket. Dates are local, and times carry their offset. What is not known is None."""

    kind: BookingKind
    title: str
    confirmation_code: str | None = None
    service_number: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    start_place: Place | None = None
    end_place: Place | None = None
    address: str | None = None  # of a stay, a table or a ticket
    price: Money | None = None
    # The evidence, which a booking that was typed in lacks.
    excerpt: str | None = None
    page: int | None = None  # from 1
    confidence: float | None = None  # a rank from 0 to 1, not a measured probability
    notices: tuple[Notice, ...] = ()

    def is_on(self, day: date) -> bool:
        return bool(self.start_date and self.start_date <= day <= (self.end_date or self.start_date))
