"""A change to a trip that waits for someone to apply it."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from domain.trips.model import Author, Trip


class ProposalStatus(StrEnum):
    PENDING = "pending"
    APPLIED = "applied"
    DISMISSED = "dismissed"
    STALE = "stale"  # never stored: it follows from the trip's version


class ProposalCause(StrEnum):
    """Each has a title in data/vocabulary/edits.toml."""

    OPTIMIZE = "optimize"
    RAINY_DAY = "rainy_day"
    RUNNING_LATE = "running_late"
    WEATHER_WATCH = "weather_watch"
    EDITS = "edits"
    BOOKINGS = "bookings"


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal:
    """Its `Plan` is large, and is read apart."""

    id: str
    trip_id: str
    status: ProposalStatus
    cause: ProposalCause
    base_version: int
    applied_version: int | None = None
    dates: tuple[date, ...] = ()  # the days that gave rise to it
    author: Author | None  # None for the weather watch
    created_at: datetime
    size: int = 0  # of its plan in bytes, once it is saved

    def as_of(self, trip: Trip) -> "Proposal":
        is_stale = self.status is ProposalStatus.PENDING and self.base_version < trip.version
        return replace(self, status=ProposalStatus.STALE) if is_stale else self
