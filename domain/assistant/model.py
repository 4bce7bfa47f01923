"""A conversation, its turns, and the events that tell of a reply as it is made."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from domain.assistant.replies import Citation, Reply, ToolResult
from domain.assistant.state import DialogueState
from domain.i18n import Language


@dataclass(frozen=True, slots=True, kw_only=True)
class Conversation:
    id: str
    caller_id: str  # a person's, or a share's
    trip_id: str | None
    language: Language | None  # None follows the traveller's
    title: str | None = None  # the start of the first message
    confidential: bool = False  # it may quote what a viewer must not see
    state: DialogueState
    turn_count: int = 0
    finished_turns: int = 0  # which the state has taken in
    created_at: datetime


@dataclass(frozen=True, slots=True)
class Status:
    message: str
    type: Literal["status"] = "status"


@dataclass(frozen=True, slots=True)
class Sources:
    citations: tuple[Citation, ...]
    type: Literal["sources"] = "sources"


@dataclass(frozen=True, slots=True)
class ToolUsed:
    result: ToolResult
    type: Literal["tool"] = "tool"


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    type: Literal["token"] = "token"


Event = Status | Sources | ToolUsed | Token


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """A message and its reply."""

    conversation_id: str
    number: int  # from 1, with no gaps
    reply_id: str
    text: str
    events: tuple[Event, ...] = ()
    reply: Reply | None = None  # None while it is being made
    is_overdue: bool = False  # whoever was making the reply has died
    created_at: datetime
