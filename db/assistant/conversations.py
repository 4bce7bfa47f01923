from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, RowMapping, Update, delete, exists, func, literal, select, tuple_, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from db.assistant.quotations import withdraw_quotations
from db.assistant.tables import conversations, turns
from db.codec import decode, encode
from db.database import Database
from db.trips.listener import notify
from db.trips.tables import trips
from db.trips.trips import _GRANTS
from domain.assistant.model import Conversation, Event, Sources, Turn
from domain.assistant.ports import LEASE
from domain.assistant.replies import Reply
from domain.assistant.state import DialogueState
from domain.i18n import Language
from domain.pagination import Page, PageRequest
from domain.trips.access import no_such_trip
from domain.trips.cursors import page_from, position_of
from domain.trips.idempotency import KEY_LIFETIME
from domain.trips.model import Role

_NOW = func.clock_timestamp()
_TURNS = select(turns, (turns.c.reply.is_(None) & (turns.c.updated_at < _NOW - LEASE)).label("is_overdue"))


class SqlConversations:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._autocommit = database.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def add(self, conversation: Conversation) -> None:
        try:
            async with self._database.transaction(conversation.trip_id) as connection:  # its key waits for the trip
                row = asdict(conversation) | {"state": encode(conversation.state)}
                await connection.execute(conversations.insert(), row)
        except IntegrityError:
            raise no_such_trip() from None  # deleted since it was read

    async def held(self, caller_id: str, ids: Collection[str]) -> Mapping[str, Conversation]:
        async with self._autocommit.connect() as connection:
            rows = await connection.execute(select(conversations).where(_held(caller_id), conversations.c.id.in_(ids)))
        return {row["id"]: _conversation(row) for row in rows.mappings()}

    async def page(self, caller_id: str, trip_id: str | None, request: PageRequest) -> Page[Conversation]:
        wanted = [_held(caller_id), *([conversations.c.trip_id == trip_id] if trip_id is not None else [])]
        order = conversations.c.created_at, conversations.c.id
        query = select(conversations).where(*wanted).order_by(*(column.desc() for column in order))
        if request.after is not None:
            query = query.where(tuple_(*order) < position_of(request.after, "conversation"))
        async with self._autocommit.connect() as connection:
            rows = await connection.execute(query.limit(request.first + 1))
            total = await connection.scalar(select(func.count()).select_from(conversations).where(*wanted))
        return page_from([_conversation(row) for row in rows.mappings()], request, total or 0)

    async def remove(self, conversation: Conversation) -> None:
        gone = delete(conversations).where(conversations.c.id == conversation.id)
        async with self._autocommit.connect() as connection:
            await connection.execute(gone.returning(notify(conversation.id)))

    async def begin(
        self, conversation: Conversation, reply_id: str, text: str, key: str | None, first: Event
    ) -> Turn | None:
        has_key = (turns.c.caller_id == conversation.caller_id) & (turns.c.idempotency_key == key)
        counted = update(conversations).where(conversations.c.id == conversation.id)
        counted = counted.values(
            turn_count=conversations.c.turn_count + 1,
            title=func.coalesce(conversations.c.title, conversation.title),
            confidential=conversations.c.confidential | conversation.confidential,
        )
        async with self._database.engine.connect() as connection:
            if not (number := await connection.scalar(counted.returning(conversations.c.turn_count))):
                return None
            if key is not None:
                expired = has_key & (turns.c.created_at < _NOW - KEY_LIFETIME)
                await connection.execute(update(turns).where(expired).values(idempotency_key=None))
            turn = Turn(
                conversation_id=conversation.id,
                number=number,
                reply_id=reply_id,
                text=text,
                events=(first,),
                created_at=conversation.created_at,
            )
            row = {"caller_id": conversation.caller_id, "idempotency_key": key, "created_at": _NOW, "updated_at": _NOW}
            new = insert(turns).values(
                conversation_id=conversation.id,
                number=number,
                reply_id=reply_id,
                text=text,
                events=[encode(first)],
                **row,
            )
            added = new.on_conflict_do_nothing().returning(turns.c.created_at, notify(conversation.id))
            if created_at := await connection.scalar(added):
                await connection.commit()
                return replace(turn, created_at=created_at)
            earlier = (await connection.execute(_TURNS.where(has_key))).mappings().first()  # and the count rolls back
        return _turn(earlier) if earlier else await self.begin(conversation, reply_id, text, key, first)

    async def publish(self, turn: Turn, events: Sequence[Event]) -> None:
        async with self._writing(turn, events) as connection:
            await connection.execute(_appending(turn, events))

    async def finish(self, turn: Turn, events: Sequence[Event], reply: Reply, state: DialogueState | None) -> None:
        ending: dict[str, Any] = {"reply": encode(reply)} | ({} if state else {"idempotency_key": None})
        after: dict[str, Any] = {"state": encode(state)} if state else {}
        own = conversations.c.id == turn.conversation_id
        async with self._writing(turn, events) as connection:
            if (await connection.execute(_appending(turn, events).values(ending))).first():
                finished = conversations.c.finished_turns + 1
                await connection.execute(update(conversations).where(own).values(finished_turns=finished, **after))

    async def turns(self, keys: Collection[tuple[str, int]]) -> Mapping[tuple[str, int], Turn]:
        async with self._autocommit.connect() as connection:
            rows = await connection.execute(_TURNS.where(tuple_(turns.c.conversation_id, turns.c.number).in_(keys)))
        return {(row["conversation_id"], row["number"]): _turn(row) for row in rows.mappings()}

    async def finished_before(self, conversation_id: str, ago: Callable[[], timedelta]) -> int:
        finished = (turns.c.conversation_id == conversation_id) & turns.c.reply.is_not(None)
        async with self._autocommit.connect() as connection:
            query = select(func.count()).where(finished, turns.c.updated_at < func.now() - ago())
            return await connection.scalar(query) or 0

    @asynccontextmanager
    async def _writing(self, turn: Turn, events: Sequence[Event]) -> AsyncIterator[AsyncConnection]:
        """A transaction that adds events to a turn. A document that they cite is deleted before it or after it."""
        own = conversations.c.id == turn.conversation_id
        cites = any(cited.document_id for event in events if isinstance(event, Sources) for cited in event.citations)
        async with self._database.engine.begin() as connection:
            if cites:
                trip = select(trips.c.id).join(conversations).where(own)
                await connection.execute(trip.with_for_update(read=True, of=trips))
            await connection.execute(select(conversations.c.id).where(own).with_for_update())  # as `begin` locks it
            yield connection
            if cites:
                await withdraw_quotations(connection, own & (turns.c.number == turn.number))


def _conversation(row: RowMapping) -> Conversation:
    language = row["language"] and Language(row["language"])
    return Conversation(**{**row, "language": language, "state": decode(DialogueState, row["state"])})


def _turn(row: RowMapping) -> Turn:
    return Turn(
        conversation_id=row["conversation_id"],
        number=row["number"],
        reply_id=row["reply_id"],
        text=row["text"],
        events=tuple(decode(Event, event) for event in row["events"]),  # type: ignore[arg-type]  # a union
        reply=row["reply"] and decode(Reply, row["reply"]),
        is_overdue=row["is_overdue"],
        created_at=row["created_at"],
    )


def _held(caller_id: str) -> ColumnElement[bool]:
    is_enough = ~conversations.c.confidential | (_GRANTS.c.rank <= list(Role).index(Role.EDITOR))
    on_trip = exists().where(_GRANTS.c.caller_id == caller_id, _GRANTS.c.trip_id == conversations.c.trip_id, is_enough)
    return (conversations.c.caller_id == caller_id) & (conversations.c.trip_id.is_(None) | on_trip)


def _appending(turn: Turn, events: Sequence[Event]) -> Update:
    is_open = (
        (turns.c.conversation_id == turn.conversation_id) & (turns.c.number == turn.number) & turns.c.reply.is_(None)
    )
    longer = turns.c.events.concat(literal([encode(event) for event in events], JSONB))
    return update(turns).where(is_open).values(events=longer, updated_at=_NOW).returning(notify(turn.conversation_id))
