import structlog
from sqlalchemy import ColumnElement, delete, func, insert, select, update

from db.codec import UnreadableDocument, decode, encode
from db.database import Database
from db.getaways.tables import getaway_results as rows
from domain.getaways.model import Listing, Preview
from domain.getaways.ports import FRESH_FOR, KEPT_FOR, Result

log = structlog.get_logger()


class StoredResults:
    """Meets `Results`. Each write clears away some old rows, so the table needs no job of its own."""

    def __init__(self, database: Database) -> None:
        self._engine = database.engine

    async def fresh(self, kind: type[Result], key: str) -> Result | None:
        return await self._newest(kind, (rows.c.request_key == key) & (rows.c.created_at > func.now() - FRESH_FOR))

    async def get(self, kind: type[Result], id: str) -> Result | None:
        return await self._newest(kind, (rows.c.id == id) & (rows.c.created_at > func.now() - KEPT_FOR))

    async def put(self, result: Listing | Preview, key: str | None) -> None:
        old = select(rows.c.id).where(rows.c.created_at <= func.now() - KEPT_FOR).limit(20)
        values = {"id": result.id, "request_key": key, "body": encode(result)}
        async with self._engine.begin() as connection:
            await connection.execute(insert(rows), values)
            await connection.execute(delete(rows).where(rows.c.id.in_(old.with_for_update(skip_locked=True))))

    async def clear(self) -> int:
        """Empties the cache, and says how much it held. IDs that were handed out go on working."""
        cached = update(rows).where(rows.c.request_key.is_not(None), rows.c.created_at > func.now() - FRESH_FOR)
        async with self._engine.begin() as connection:
            return (await connection.execute(cached.values(request_key=None))).rowcount

    async def _newest(self, kind: type[Result], wanted: ColumnElement[bool]) -> Result | None:
        async with self._engine.connect() as connection:
            body = await connection.scalar(
                select(rows.c.body).where(wanted).order_by(rows.c.created_at.desc()).limit(1)
            )
        try:
            return decode(kind, body) if body else None
        except UnreadableDocument as error:
            log.warning("a getaway result cannot be read", cause=str(error))
            return None  # as if it had expired, so the caller asks for a new one
