"""What a traveller has booked, and the documents that say so."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from domain.bookings.facts import BookingFacts
from domain.bookings.privacy import public_facts
from domain.i18n import Notice


class BookingStatus(StrEnum):
    EXTRACTED = "extracted"
    CONFLICT = "conflict"
    CONFIRMED = "confirmed"
    REJECTED = "rejected"
    CANCELLED = "cancelled"

    @property
    def is_open(self) -> bool:
        """Waiting for the traveller's word."""
        return self in (BookingStatus.EXTRACTED, BookingStatus.CONFLICT)

    @property
    def is_closed(self) -> bool:
        return self in (BookingStatus.REJECTED, BookingStatus.CANCELLED)


@dataclass(frozen=True, slots=True, kw_only=True)
class Booking:
    id: str
    trip_id: str
    status: BookingStatus
    facts: BookingFacts = field(repr=False)
    document_id: str | None = None  # None when it was typed in, or its document was deleted
    duplicate_of: str | None = None  # while in CONFLICT
    allow_overlap: bool = False
    created_at: datetime

    def without_secrets(self) -> "Booking":
        return replace(self, facts=public_facts(self.facts), document_id=None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """An uploaded file. Its bytes and its text are large, and are read apart."""

    id: str
    trip_id: str
    filename: str = field(repr=False)
    media_type: str
    size: int
    digest: bytes
    page_count: int
    notices: tuple[Notice, ...]
    created_at: datetime


@dataclass(frozen=True, slots=True)
class File:
    name: str = field(repr=False)
    content: bytes = field(repr=False)
