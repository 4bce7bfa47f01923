from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, fields

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.assistant.quotations import withdraw_quotations
from db.assistant.tables import conversations
from db.bookings.tables import documents
from db.codec import decode, encode
from db.trips.arrays import one_of
from domain.bookings.model import Document
from domain.i18n import Notice

_LISTED = select(*(documents.c[field.name] for field in fields(Document))).order_by(documents.c.created_at)


@dataclass(frozen=True)
class SqlDocuments:
    connection: AsyncConnection

    async def add(self, document: Document, content: bytes, pages: Sequence[str]) -> None:
        rest = {"notices": [encode(notice) for notice in document.notices], "content": content, "pages": [*pages]}
        await self.connection.execute(documents.insert(), asdict(document) | rest)

    async def get(self, ids: Collection[str]) -> Mapping[str, Document]:
        return {document.id: document for document in await self._read(one_of(documents.c.id, ids))}

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Document]:
        return await self._read(one_of(documents.c.trip_id, trip_ids))

    async def content(self, document: Document) -> bytes | None:
        found: bytes | None = await self.connection.scalar(select(documents.c.content).filter_by(id=document.id))
        return found

    async def pages(self, ids: Collection[str]) -> Mapping[str, Sequence[str]]:
        query = select(documents.c.id, documents.c.pages).where(one_of(documents.c.id, ids))
        return {row.id: row.pages for row in await self.connection.execute(query)}

    async def remove(self, document: Document) -> None:
        await self.connection.execute(delete(documents).where(documents.c.id == document.id))
        await withdraw_quotations(self.connection, conversations.c.trip_id == document.trip_id)

    async def _read(self, wanted: ColumnElement[bool]) -> list[Document]:
        rows = (await self.connection.execute(_LISTED.where(wanted))).mappings()
        return [
            Document(**{**row, "notices": tuple(decode(Notice, notice) for notice in row["notices"])}) for row in rows
        ]
