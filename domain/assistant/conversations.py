"""Starting a conversation, and taking a turn in it. Any replica can take any turn."""

import asyncio
import re
import unicodedata
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from domain.assistant.assistant import Assistant
from domain.assistant.context import TripContext
from domain.assistant.model import Conversation, Event, Sources, Status, Token, ToolUsed, Turn
from domain.assistant.paraphrase import paraphrase
from domain.assistant.ports import Conversations
from domain.assistant.replies import Action, Reply
from domain.assistant.state import DialogueState
from domain.assistant.wording import Translator
from domain.bookings.queries import confirmed_bookings
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.ids import is_id, new_id
from domain.pagination import PageRequest
from domain.retrieval.question import language_of
from domain.text.names import UNPRINTABLE
from domain.trips.access import find_trip, permitted
from domain.trips.callers import Caller
from domain.trips.history import visible_plan
from domain.trips.idempotency import key_for, reused_key
from domain.trips.model import Role
from domain.trips.quotas import MOST_CONVERSATIONS, MOST_TURNS, check_quota

LONGEST_MESSAGE = 4000
LONGEST_TITLE = 80
WAIT_SECONDS = 0.05
_A_FEW_WORDS = re.compile(r"\s*(?:\S+\s*){1,8}")


@dataclass(frozen=True)
class Chat:
    uow: Conversations
    assistant: Assistant
    under_way: set[asyncio.Task[Turn]] = field(default_factory=set)

    async def start(self, caller: Caller, trip_id: str | None, language: Language | None) -> Conversation:
        if trip_id is None:
            caller.person_id()
        request = (await self._trip(caller, trip_id)).plan.request if trip_id is not None else None
        conversation = Conversation(
            id=new_id("conversation"),
            caller_id=caller.id,
            trip_id=trip_id,
            language=language,
            state=DialogueState(language=language or (request.language if request else Language.VI)),
            created_at=datetime.now(UTC),
        )
        count = (await self.uow.page(caller.id, None, PageRequest(0, None))).total + 1
        check_quota(count, MOST_CONVERSATIONS, "conversation_quota")
        await self.uow.add(conversation)
        return conversation

    async def require(self, caller: Caller, id: str) -> Conversation:
        if found := (await self.uow.held(caller.id, [id])).get(id) if is_id("conversation", id) else None:
            return found
        raise no_such_conversation()

    async def delete(self, caller: Caller, id: str) -> None:
        await self.uow.remove(await self.require(caller, id))

    async def send(self, caller: Caller, id: str, text: str, key: str | None) -> Turn:
        """The finished turn. It is finished even if the caller stops waiting."""
        text = _checked(text)
        key_for("sendMessage", caller, key)
        conversation = await self.require(caller, id)
        check_quota(conversation.turn_count + 1, MOST_TURNS, "message_quota")
        task = asyncio.create_task(self._send(caller, conversation, text, key))
        self.under_way.add(task)
        task.add_done_callback(self.under_way.discard)
        turn = await asyncio.shield(task)
        await self.require(caller, id)  # access may have been lost while the reply was made
        return turn

    async def wait_for_turn(self, conversation_id: str, number: int, language: Language) -> Turn:
        """Waits for a turn that someone else is taking, and ends it if they have died."""
        while turn := (await self.uow.turns([(conversation_id, number)])).get((conversation_id, number)):
            if turn.reply:
                return turn
            await (self.give_up(turn, language) if turn.is_overdue else asyncio.sleep(WAIT_SECONDS))
        raise no_such_conversation()

    async def give_up(self, turn: Turn, language: Language) -> None:
        say = Translator(language)
        reply = Reply(id=turn.reply_id, text=say("failed"), action=Action.ACKNOWLEDGE, found=False)
        await self.uow.finish(turn, [Token(reply.text)], replace(reply, notices=(say.notice("REPLY_FAILED"),)), None)

    async def _send(self, caller: Caller, conversation: Conversation, text: str, key: str | None) -> Turn:
        trip = await self._trip(caller, conversation.trip_id) if conversation.trip_id else None
        language = conversation.language or (language_of(text) if " " in text else conversation.state.language)
        confidential = conversation.confidential or bool(trip and trip.is_insider)
        opened = replace(
            conversation, title=conversation.title or " ".join(text.split())[:LONGEST_TITLE], confidential=confidential
        )
        reply_id = new_id("reply")
        if not (turn := await self.uow.begin(opened, reply_id, text, key, Status(Translator(language)("reading")))):
            raise no_such_conversation()
        if turn.reply_id != reply_id:
            if (turn.conversation_id, turn.text) != (conversation.id, text):
                raise reused_key()
            return await self.wait_for_turn(conversation.id, turn.number, language)
        try:
            if turn.number > conversation.finished_turns + 1:  # messages that are sent together take turns
                await self.wait_for_turn(conversation.id, turn.number - 1, language)
                conversation = await self.require(caller, conversation.id)
            return await self._take(conversation, turn, trip)
        except BaseException:
            await asyncio.shield(self.give_up(turn, language))
            raise

    async def _take(self, conversation: Conversation, turn: Turn, trip: TripContext | None) -> Turn:
        assistant, now = self.assistant, datetime.now(UTC)
        reply, state = await assistant.reply(turn.text, conversation.state, now, trip, conversation.language)
        reply, say = replace(reply, id=turn.reply_id), Translator(state.language)
        events: list[Event] = [*([Sources(reply.citations)] if reply.citations else []), *map(ToolUsed, reply.tools)]
        if assistant.model and reply.found and reply.action in (Action.ANSWER, Action.RECOMMEND):
            await self.uow.publish(turn, [*events, Status(say("writing"))])
            reply = await paraphrase(
                assistant.model, turn.text, reply, say, lambda text: self.uow.publish(turn, [Token(text)])
            )
            events = []
        else:
            events += map(Token, _A_FEW_WORDS.findall(reply.text))
        await self.uow.finish(turn, events, reply, state)
        # As it was saved, which is not as it was made if its document has been deleted meanwhile.
        return await self.wait_for_turn(conversation.id, turn.number, state.language)

    async def _trip(self, caller: Caller, trip_id: str) -> TripContext:
        async with self.assistant.services.uow.reading() as repos:
            trip = permitted(await find_trip(repos, caller, trip_id), Role.VIEWER)
            plan = await visible_plan(repos, trip, trip.version)
            return TripContext(caller, trip, plan, await confirmed_bookings(repos, trip))


def no_such_conversation() -> Refusal:
    """The same for someone else's as for one that does not exist."""
    return Refusal(ErrorCode.NOT_FOUND, "conversation_not_found", "conversationId")


def _checked(text: str) -> str:
    text = unicodedata.normalize("NFC", UNPRINTABLE.sub(" ", text)).strip()
    if len(text) > LONGEST_MESSAGE:
        raise Refusal(ErrorCode.TOO_LARGE, "too_long", "text", most=LONGEST_MESSAGE, count=len(text))
    if not text:
        raise Refusal(ErrorCode.INVALID, "blank", "text")
    return text
