from collections.abc import Sequence
from dataclasses import asdict

import structlog
from asyncpg import PostgresError
from sqlalchemy import ColumnElement, FromClause, delete, exists, func, insert, select
from sqlalchemy.exc import SQLAlchemyError

from db.database import Database
from db.progress.tables import progress_steps as rows
from domain.trips.idempotency import KEY_LIFETIME
from domain.trips.progress import Call, Step

log = structlog.get_logger()
_IS_EXPIRED = rows.c.created_at < func.now() - KEY_LIFETIME


class StoredSteps:
    """Meets `StepLog`. The end of each call clears away some old steps, so the table needs no job of its own."""

    def __init__(self, database: Database) -> None:
        self._engine = database.engine

    async def add(self, call: Call, steps: Sequence[Step]) -> None:
        earlier = rows.alias("earlier")
        is_over = exists().where(_of(call, earlier), earlier.c.done)
        expired = select(rows.c.position).where(_IS_EXPIRED).limit(100).with_for_update(skip_locked=True)
        # A refusal's message may quote input that Postgres cannot store.
        values = [asdict(call) | asdict(step) | {"message": _storable(step.message)} for step in steps]
        try:
            async with self._engine.begin() as connection:
                await connection.execute(delete(rows).where(_of(call, rows), is_over))
                await connection.execute(insert(rows), values)
                if steps[-1].done:
                    await connection.execute(delete(rows).where(rows.c.position.in_(expired)))
        except (SQLAlchemyError, PostgresError, OSError) as error:
            log.warning("progress cannot be written", cause=type(error).__name__)

    async def after(self, call: Call, position: int) -> Sequence[tuple[int, Step]]:
        newer = select(rows).where(_of(call, rows), rows.c.position > position, ~_IS_EXPIRED).order_by(rows.c.position)
        async with self._engine.connect() as connection:
            return [(row.position, Step(row.name, row.message, row.done)) for row in await connection.execute(newer)]


def _of(call: Call, table: FromClause) -> ColumnElement[bool]:
    return (table.c.caller_id == call.caller_id) & (table.c.key == call.key)


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()
