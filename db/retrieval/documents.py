"""Meets `DocumentIndex`."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row, delete, insert, select, text, true

from db.database import Database
from db.retrieval.tables import document_passages as table
from db.retrieval.weights import WANTED, weight_parameters
from domain.retrieval.embeddings import Vectors
from domain.retrieval.passages import DocumentPassage
from domain.retrieval.ports import DocumentCandidate, Frequencies, Weights
from domain.retrieval.terms import terms_of_document

_FREQUENCIES = """
SELECT term, count(*) FROM document_passages, unnest(CAST(:terms AS int[])) AS term
WHERE trip_id = :trip_id AND terms && CAST(:terms AS int[]) AND term = ANY(terms) GROUP BY term
UNION ALL SELECT NULL, count(*) FROM document_passages WHERE trip_id = :trip_id"""

_BEST = f"""
SELECT *, keyword + :cosine_weight * coalesce(cosine, 0) AS score FROM (
    SELECT id, document_id, page, heading, text, terms,
        -(vector <#> (SELECT CAST(CAST(:vector AS real[]) AS vector))) AS cosine,
        (SELECT coalesce(sum(best), 0) FROM (
            SELECT max(weight) AS best FROM {WANTED} WHERE term = ANY(terms) GROUP BY word) AS words) AS keyword
    FROM document_passages WHERE trip_id = :trip_id OFFSET 0) AS scored
WHERE keyword > 0 OR cosine IS NOT NULL ORDER BY score DESC, id LIMIT :limit"""

_SET_VECTOR = "UPDATE document_passages SET vector = CAST(CAST(:vector AS real[]) AS vector) WHERE id = :id"


class PostgresDocuments:
    def __init__(self, database: Database) -> None:
        self._engine = database.engine

    async def replace(self, trip_id: str, document_id: str, passages: Sequence[DocumentPassage]) -> None:
        rows = await asyncio.to_thread(
            lambda: [{**asdict(each), "trip_id": trip_id, "terms": terms_of_document(each)} for each in passages]
        )
        async with self._engine.begin() as connection:
            await connection.execute(text("SELECT pg_advisory_xact_lock(hashtext(:id))"), {"id": document_id})
            await connection.execute(
                delete(table).where(table.c.trip_id == trip_id, table.c.document_id == document_id)
            )
            if rows and await connection.scalar(
                text("SELECT 1 FROM trips WHERE id = :id FOR KEY SHARE"), {"id": trip_id}
            ):
                await connection.execute(insert(table), rows)

    async def without_vectors(self, trip_id: str | None, limit: int) -> Mapping[int, DocumentPassage]:
        column = table.c
        waiting = select(column.id, column.document_id, column.page, column.heading, column.text).where(
            column.vector.is_(None), column.trip_id == trip_id if trip_id else true()
        )
        async with self._engine.connect() as connection:
            return {row.id: _passage(row) for row in await connection.execute(waiting.order_by(column.id).limit(limit))}

    async def add_vectors(self, vectors: Mapping[int, Vectors]) -> None:
        async with self._engine.begin() as connection:
            await connection.execute(text(_SET_VECTOR), [{"id": id, "vector": v.tolist()} for id, v in vectors.items()])

    async def frequencies(self, trip_id: str, terms: Collection[int]) -> Frequencies:
        async with self._engine.connect() as connection:
            rows = await connection.execute(text(_FREQUENCIES), {"trip_id": trip_id, "terms": list(terms)})
        counts = {row[0]: row[1] for row in rows}
        return Frequencies(counts.pop(None), counts)

    async def best(
        self, trip_id: str, weights: Weights, vector: Vectors | None, cosine_weight: float, limit: int
    ) -> Sequence[DocumentCandidate]:
        values = {"trip_id": trip_id, "cosine_weight": cosine_weight, "limit": limit, **weight_parameters(weights)}
        async with self._engine.connect() as connection:
            rows = await connection.execute(
                text(_BEST), {**values, "vector": None if vector is None else vector.tolist()}
            )
        return [DocumentCandidate(_passage(row), frozenset(row.terms), row.cosine, row.score) for row in rows]


def _passage(row: Row[*tuple[Any, ...]]) -> DocumentPassage:
    return DocumentPassage(document_id=row.document_id, page=row.page, heading=row.heading, text=row.text)
