"""A saved trip, its numbered versions, and the events that tell of them."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum


class Role(StrEnum):
    """From the most rights to the fewest."""

    OWNER = "owner"
    EDITOR = "editor"
    VIEWER = "viewer"

    def covers(self, other: "Role") -> bool:
        return list(Role).index(self) <= list(Role).index(other)


@dataclass(frozen=True, slots=True, kw_only=True)
class Trip:
    """A trip as one caller holds it. Having one in hand means that access was checked."""

    id: str
    role: Role
    title: str
    version: int  # the active one, which is always the latest
    revision: int
    created_at: datetime
    updated_at: datetime
    hidden_codes: tuple[str, ...] = field(default=(), repr=False, hash=False)  # a viewer's: the trip's codes


class Cause(StrEnum):
    PLANNED = "planned"
    CREATED = "created"
    COPIED = "copied"
    RESTORED = "restored"
    EDITED = "edited"
    PROPOSED = "proposed"


@dataclass(frozen=True, slots=True)
class Author:
    role: Role
    id: str | None = None  # a person's or a share's
    name: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Itinerary:
    """One line of a trip's history. Its `Plan` is large, and is read apart."""

    trip_id: str
    version: int
    author: Author
    cause: Cause
    restored_version: int | None = None
    created_at: datetime
    size: int = 0  # of its plan in bytes, once it is saved


class EventKind(StrEnum):
    ITINERARY_SAVED = "itinerary_saved"
    PROPOSAL_CHANGED = "proposal_changed"
    BOOKING_CHANGED = "booking_changed"
    DETAILS_CHANGED = "details_changed"
    DELETED = "deleted"


VersionKey = tuple[str, int]  # a trip's ID and a version's number


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    trip_id: str
    revision: int
    kind: EventKind
    version: int  # active after the change
    occurred_at: datetime
    proposal_id: str | None = None  # the one that was filed, dismissed or applied
    booking_id: str | None = None

    @property
    def version_key(self) -> VersionKey:
        return self.trip_id, self.version


def itinerary_id(trip_id: str, version: int) -> str:
    return f"itinerary_{trip_id.removeprefix('trip_')}_{version}"


def version_key(id: str) -> VersionKey | None:
    """The inverse of `itinerary_id`."""
    match id.split("_"):
        case ["itinerary", secret, version] if version.isascii() and version.isdigit() and len(version) < 10:
            return f"trip_{secret}", int(version)
    return None
