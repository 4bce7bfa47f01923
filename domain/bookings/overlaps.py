"""When two bookings cannot both be kept, and when they are the same one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Literal

from domain.bookings.facts import BookingFacts
from domain.bookings.model import Booking, BookingStatus
from domain.itinerary.stops import BookingKind
from domain.text.normalize import fold

MOMENT = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Claim:
    """What a booking takes up: the traveller's nights, or their hours. The end is not part of it."""

    on: Literal["nights", "hours"]
    start: datetime
    end: datetime

    def overlaps(self, other: "Claim") -> bool:
        return self.on == other.on and self.start < other.end and other.start < self.end


def claim_of(facts: BookingFacts) -> Claim | None:
    """An unknown end claims only the start: one night, or one moment. An unknown time claims nothing."""
    if facts.kind is BookingKind.LODGING:
        if not facts.start_date or facts.end_date == facts.start_date:
            return None
        # By dates, since a late check-out and the next hotel's early check-in share no night.
        first = datetime.combine(facts.start_date, time(), UTC)
        return Claim("nights", first, first + (facts.end_date - facts.start_date if facts.end_date else timedelta(1)))
    if facts.kind is BookingKind.RENTAL or not facts.starts_at:
        return None
    start = facts.starts_at.astimezone(UTC)
    return Claim("hours", start, max(facts.ends_at or start, start + MOMENT).astimezone(UTC))


def find_overlaps(facts: BookingFacts, others: Iterable[Booking]) -> list[Booking]:
    """The confirmed bookings that overlap it, or that are the same journey or ticket without a time to show it."""
    claim = claim_of(facts)

    def clashes(other: BookingFacts) -> bool:
        if claim and (theirs := claim_of(other)):
            return claim.overlaps(theirs)
        return facts.kind is not BookingKind.RENTAL and is_same(facts, other)

    return [other for other in others if other.status is BookingStatus.CONFIRMED and clashes(other.facts)]


def is_same(one: BookingFacts, other: BookingFacts) -> bool:
    """The legs of one reservation share a code, so a code alone does not make two bookings the same."""
    if one.kind is not other.kind or _agree(one.start_date, other.start_date) is False:
        return False
    same_code = _agree(_plain(one.confirmation_code), _plain(other.confirmation_code))
    same_time = _agree(one.starts_at, other.starts_at)
    same_service = _agree(_plain(one.service_number), _plain(other.service_number))
    same_title = _plain(one.title) == _plain(other.title)
    if not (same_code or (one.start_date and other.start_date)):
        return False
    if one.kind is BookingKind.LODGING:
        return bool(same_code or same_title)
    if same_service:  # under one number, a flight may make two hops in a day
        return same_time is not False or _agree(one.start_place, other.start_place) is not False
    if same_service is False or same_time is False:
        return False
    return same_title or bool(same_code and same_time)


def _agree(one: object, other: object) -> bool | None:
    return one == other if one and other else None


def _plain(text: str | None) -> str:
    """Such that "VN 0123" is "vn123"."""
    return re.sub(r"(?<=[a-z])0+(?=\d)", "", "".join(filter(str.isalnum, fold(text or "") or text or "")))
