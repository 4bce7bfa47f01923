from typing import Protocol

from domain.assistant.model import Conversation, Turn
from domain.pagination import Page, PageRequest
from domain.trips.model import Trip


class AssistantLookups(Protocol):
    """Only ever the caller's own conversations."""

    async def conversation(self, id: str) -> Conversation | None: ...

    async def conversations(self, trip_id: str | None, request: PageRequest) -> Page[Conversation]: ...

    async def trip_of(self, conversation_id: str) -> Trip | None: ...

    async def turns(self, conversation: Conversation, request: PageRequest) -> Page[Turn]: ...
