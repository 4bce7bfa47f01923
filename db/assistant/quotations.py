"""No stored reply cites a document that is gone. Whoever deletes one, or saves a citation, sees to that."""

from sqlalchemy import ColumnElement, cast, exists, func, select, update
from sqlalchemy.dialects.postgresql import JSONPATH
from sqlalchemy.ext.asyncio import AsyncConnection

from db.assistant.tables import conversations, turns
from db.bookings.tables import documents
from db.codec import decode, encode
from db.trips.listener import notify
from domain.assistant.citations import withdrawn_reply
from domain.assistant.model import Token
from domain.assistant.state import DialogueState

# A reply's sources are saved as an event before any of its words, so this finds unfinished and failed replies too.
_CITED_IDS = cast('$[*].citations[*].document_id ? (@.type() == "string")', JSONPATH)
_CITED = func.jsonb_array_elements_text(func.jsonb_path_query_array(turns.c.events, _CITED_IDS)).table_valued("value")
_CITES_THE_DELETED = exists(
    select(_CITED).where(~exists().where(documents.c.id == _CITED.c.value).correlate(_CITED)).correlate(turns)
)


async def withdraw_quotations(connection: AsyncConnection, among: ColumnElement[bool]) -> None:
    """Replaces each such reply whole, since a model may have reworded the quotation. Hold the trip's lock."""
    found = select(turns.c.conversation_id, turns.c.number, turns.c.reply_id, conversations.c.state)
    for id, number, reply_id, state in await connection.execute(
        found.join(conversations).where(among, _CITES_THE_DELETED)
    ):
        reply = withdrawn_reply(reply_id, decode(DialogueState, state).language)
        own = conversations.c.id == id
        await connection.execute(select(notify(id)).where(own).with_for_update())  # before the turn, as others lock it
        ended = update(turns).where(turns.c.conversation_id == id, turns.c.number == number)
        await connection.execute(ended.values(events=[encode(Token(reply.text))], reply=encode(reply)))
        finished = select(func.count(turns.c.reply)).where(turns.c.conversation_id == id).scalar_subquery()
        await connection.execute(update(conversations).where(own).values(finished_turns=finished))
