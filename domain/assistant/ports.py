"""What the assistant needs of storage and of outside services."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Protocol

from domain.assistant.model import Conversation, Event, Turn
from domain.assistant.replies import Reply
from domain.assistant.state import DialogueState
from domain.geo import Coordinates, Place
from domain.pagination import Page, PageRequest

LEASE = timedelta(seconds=90)  # a turn that has been silent for longer is overdue


class Conversations(Protocol):
    async def add(self, conversation: Conversation) -> None: ...

    async def held(self, caller_id: str, ids: Collection[str]) -> Mapping[str, Conversation]:
        """The caller's own, but for those of a trip on which they have lost the role that they had."""

    async def page(self, caller_id: str, trip_id: str | None, request: PageRequest) -> Page[Conversation]: ...

    async def remove(self, conversation: Conversation) -> None: ...

    async def begin(
        self, conversation: Conversation, reply_id: str, text: str, key: str | None, first: Event
    ) -> Turn | None:
        """Adds the next turn, and saves the title and `confidential`. None if the conversation is gone.

        If the caller has used the key in the last 24 hours, it adds nothing and gives that turn.
        """

    async def publish(self, turn: Turn, events: Sequence[Event]) -> None:
        """Here and in `finish`, sources that cite a deleted document end the turn with `withdrawn_reply`."""

    async def finish(self, turn: Turn, events: Sequence[Event], reply: Reply, state: DialogueState | None) -> None:
        """Does nothing to a finished turn. Without a state the turn has failed, and its key is free again."""

    async def turns(self, keys: Collection[tuple[str, int]]) -> Mapping[tuple[str, int], Turn]: ...

    async def finished_before(self, conversation_id: str, ago: Callable[[], timedelta]) -> int:
        """How many turns had been finished by then. `ago` is asked once a connection is at hand."""


@dataclass(frozen=True, slots=True)
class Rate:
    value: Decimal  # of the quote currency, for one of the base
    date: date
    source: str


class Rates(Protocol):
    async def rate(self, base: str, quote: str) -> Rate | None:
        """None when it cannot be had."""


class Amenities(Protocol):
    async def around(self, centre: Coordinates, kind: str) -> Sequence[Place] | None:
        """Those within a walk, of a kind that OpenStreetMap names. None when they cannot be had."""
