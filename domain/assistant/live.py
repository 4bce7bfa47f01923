"""Follows a conversation's stored events, whichever replica makes them. A subscriber holds only its own place."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from time import monotonic

from domain.assistant.conversations import Chat
from domain.assistant.model import Event, Turn
from domain.assistant.replies import Reply
from domain.errors import ErrorCode, Refusal
from domain.trips.callers import Caller

POLL_SECONDS = 2.0  # a notification may be lost, and nobody announces that a token has expired

Identify = Callable[[], Awaitable[Caller]]


class LiveConversations:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._waiting: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self.is_wanted = asyncio.Event()  # until then, nothing need listen

    async def subscribe(
        self, identify: Identify, id: str, after_turn: int | None
    ) -> AsyncGenerator[tuple[Turn, Event | Reply]]:
        """By default from the start of the first reply that was unfinished when this call began."""
        began = monotonic()
        self.is_wanted.set()
        conversation = await self._chat.require(await identify(), id)
        if after_turn is None:
            after_turn = await self._chat.uow.finished_before(id, lambda: timedelta(seconds=monotonic() - began))
        elif not 0 <= after_turn <= conversation.turn_count:
            raise Refusal(
                ErrorCode.INVALID, "out_of_range", "afterTurn", least=0, most=conversation.turn_count, value=after_turn
            )
        return self._follow(identify, id, after_turn + 1)

    def wake(self, id: str | None = None) -> None:
        """Says that a conversation, or without an ID any, may have new events."""
        for waiting in self._waiting.values() if id is None else [self._waiting.get(id, set())]:
            for woken in waiting:
                woken.set()

    async def _follow(self, identify: Identify, id: str, number: int) -> AsyncGenerator[tuple[Turn, Event | Reply]]:
        woken, sent = asyncio.Event(), 0
        self._waiting[id].add(woken)
        try:
            while True:
                woken.clear()
                turn = (await self._chat.uow.turns([(id, number)])).get((id, number))
                # Access is read after the events, so nothing that was saved after a revocation is sent.
                conversation = await self._chat.require(await identify(), id)
                if turn:
                    for event in turn.events[sent:]:
                        yield turn, event
                    sent = len(turn.events)
                if turn and turn.reply:
                    yield turn, turn.reply
                    number, sent = number + 1, 0
                elif turn and turn.is_overdue:
                    await self._chat.give_up(turn, conversation.state.language)
                else:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(woken.wait(), POLL_SECONDS)
        finally:
            self._waiting[id].remove(woken)
            if not self._waiting[id]:
                del self._waiting[id]
