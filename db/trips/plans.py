"""Plans to and from their columns. A large one is converted off the event loop."""

import asyncio
import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, Text, bindparam, cast, literal_column
from sqlalchemy.dialects.postgresql import JSONB

from db.codec import compile_codec, decode, encode
from domain.itinerary.plan import Plan

FEW_DAYS, FEW_CHARACTERS = 4, 100_000  # about 5 ms of work

GIVEN_TEXT = cast(bindparam("text", type_=Text), JSONB)

compile_codec(Plan)


def text_column(table: Table, *, with_days: bool = True) -> ColumnElement[str]:
    head = literal_column(f"jsonb_set({table.name}.plan - 'budget', '{{days}}', '[]')", JSONB)
    return cast(table.c.plan if with_days else head, Text).label("text")


async def text_of(plan: Plan) -> str:
    if len(plan.stops) <= 10 * FEW_DAYS and len(plan.days) <= FEW_DAYS:
        return json.dumps(encode(plan))
    return await asyncio.to_thread(lambda: "".join(json.JSONEncoder().iterencode(encode(plan))))


async def plans_in(rows: Sequence[Row[*tuple[Any, ...]]]) -> list[Plan]:
    def read(**options: Any) -> list[Plan]:
        return [decode(Plan, json.loads(row.text, **options) | {"format": row.format}) for row in rows]

    if sum(len(row.text) for row in rows) <= FEW_CHARACTERS:
        return read()
    # The parser is in C, and gives up the GIL only while it calls back into Python.
    return await asyncio.to_thread(read, object_hook=lambda each: each)
