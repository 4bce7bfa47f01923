"""What saved trips need of storage and of an identity provider."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import date, datetime
from typing import Protocol

from domain.itinerary.plan import Plan
from domain.pagination import Page, PageRequest
from domain.trips.callers import Account, Caller, Device, Share
from domain.trips.model import Event, Itinerary, Trip, VersionKey
from domain.trips.proposals.model import Proposal


class People(Protocol):
    async def add_guest(self, device: Device, token_digest: bytes) -> None: ...

    async def add_device(self, device: Device, token_digest: bytes) -> None: ...

    async def device_with(self, token_digest: bytes) -> Device | None: ...

    async def devices_of(self, user_id: str, *, lock: bool = False) -> Sequence[Device]: ...

    async def live_devices(self, ids: Collection[str]) -> set[str]: ...

    async def remove_device(self, device: Device) -> None: ...

    async def user_of(self, account: Account) -> str:
        """The ID of the account's user, who is added at the first call."""

    async def hand_over_writings(self, from_user_id: str, to_user_id: str) -> None:
        """Conversations and reviews. Where both reviewed a site, the review written or edited last stays."""


class Trips(Protocol):
    async def add(self, trip: Trip, owner_id: str) -> None: ...

    async def update(self, trip: Trip) -> None: ...

    async def count(self, owner_id: str) -> int: ...

    async def add_bytes(self, trip_id: str, size: int) -> int:
        """Gives the bytes that all of its owner's trips now keep."""

    async def remove(self, trip: Trip) -> None:
        """With all that belongs to it, but for its events, which subscribers have yet to read."""

    async def held(self, caller_ids: Collection[str], trip_ids: Collection[str]) -> Mapping[tuple[str, str], Trip]:
        """By caller and trip: those of the trips that each caller may see, with their strongest role."""

    async def codes(self, trip: Trip) -> tuple[str, ...]:
        """Every confirmation code that one of its bookings has, or ever had."""

    async def add_code(self, trip: Trip, code: str) -> int:
        """Unless it is there. Returns how many the trip has."""

    async def existing(self, ids: Collection[str]) -> set[str]: ...

    async def lock(self, caller: Caller, trip_id: str) -> Trip | None:
        """The trip, if the caller may see it. Other changes to it wait until this transaction ends."""

    async def page(self, caller: Caller, request: PageRequest) -> Page[Trip]: ...

    async def under_way(self, first: date, last: date) -> Sequence[tuple[Caller, str]]:
        """The owner and the ID of each trip whose active version has a day from `first` to `last`."""

    async def hand_over(self, from_user_id: str, to_user_id: str) -> int:
        """Moves owned trips and accepted shares, and counts them."""


class Itineraries(Protocol):
    async def add(self, itinerary: Itinerary, plan: Plan) -> int:
        """Gives the bytes that the plan takes."""

    async def get(self, keys: Collection[VersionKey]) -> Mapping[VersionKey, Itinerary]: ...

    async def plans(self, keys: Collection[VersionKey], *, with_days: bool = True) -> Mapping[VersionKey, Plan]:
        """Without its days, a plan has no budget either."""


class Proposals(Protocol):
    async def add(self, proposal: Proposal, plan: Plan) -> int:
        """Gives the bytes that the plan takes."""

    async def count(self, trip_id: str) -> int: ...

    async def update(self, proposal: Proposal) -> None:
        """Its status, and the version that it became."""

    async def get(self, ids: Collection[str]) -> Mapping[str, Proposal]: ...

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Proposal]: ...

    async def plans(self, ids: Collection[str]) -> Mapping[str, Plan]: ...


class Shares(Protocol):
    async def add(self, share: Share, token_digest: bytes) -> None: ...

    async def get(self, share_id: str) -> Share | None: ...

    async def live_with(self, token_digest: bytes) -> Share | None: ...

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Share]: ...

    async def accept(self, share: Share, user_id: str) -> None: ...

    async def remove(self, share: Share) -> None: ...


class Events(Protocol):
    async def add(self, event: Event) -> None: ...

    async def after(self, revisions: Mapping[str, int], limit: int) -> Sequence[Event]:
        """For each trip, in order, at most `limit` events that follow its given revision."""


@dataclass(frozen=True, slots=True)
class IdempotencyKey:
    """A call that may be a retry."""

    caller: Caller
    mutation: str
    key: str
    inputs: tuple[object, ...]


@dataclass(frozen=True, slots=True)
class IdempotencyRecord:
    """What an idempotency key was first used for."""

    has_same_inputs: bool
    trip_id: str


class IdempotencyRecords(Protocol):
    async def get(self, key: IdempotencyKey) -> IdempotencyRecord | None: ...

    async def claim(self, key: IdempotencyKey, trip_id: str) -> IdempotencyRecord | None:
        """Takes the key, or gives the record that holds it. Waits for any transaction that is taking it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Feed:
    id: str
    trip_id: str
    holder_id: str  # the person or share that made it. It works while they hold the trip
    name: str | None
    created_at: datetime


class Feeds(Protocol):
    async def add(self, feed: Feed, token_digest: bytes) -> None: ...

    async def get(self, feed_id: str) -> Feed | None: ...

    async def with_token(self, token_digest: bytes) -> Feed | None: ...

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Feed]: ...

    async def remove(self, feed: Feed) -> None: ...

    async def hand_over(self, from_user_id: str, to_user_id: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Repositories:
    """The repositories, on one connection."""

    people: People
    trips: Trips
    itineraries: Itineraries
    proposals: Proposals
    shares: Shares
    feeds: Feeds
    events: Events
    idempotency_records: IdempotencyRecords


class UnitOfWork(Protocol):
    def reading(self) -> AbstractAsyncContextManager[Repositories]: ...

    def transaction(self, subject: str | None = None) -> AbstractAsyncContextManager[Repositories]:
        """Commits when the block ends, and saves nothing if it raises. `subject` is the ID of what it will lock."""


class IdentityProvider(Protocol):
    async def verify(self, token: str) -> Account:
        """Raises `Unauthenticated` unless the token is this provider's, meant for us, and in date."""
