"""Meets `PassageIndex`. Vectors are compared exactly: a search of some thousands of passages needs no ANN index."""

import asyncio
import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Result, text

from db.codec import decode, encode, fingerprint
from db.database import Database
from db.retrieval.weights import WANTED, weight_parameters
from domain.retrieval.corpus import INDEX_FORMAT
from domain.retrieval.embeddings import Embedding, Vectors
from domain.retrieval.passages import Passage
from domain.retrieval.ports import Candidate, Frequencies, Scope, Weights
from domain.retrieval.terms import terms_of_passage

_ADD = """
INSERT INTO passages (id, source, town_ids, section, facts, terms, length)
VALUES (:id, :source, :town_ids, :section, CAST(:facts AS jsonb), :terms, :length)"""

_WITHOUT_VECTORS = """
SELECT id, facts FROM passages WHERE id IN (
    SELECT id FROM passages EXCEPT SELECT passage_id FROM passage_vectors ORDER BY 1 LIMIT :limit)
ORDER BY id"""

_ADD_VECTOR = """
INSERT INTO passage_vectors SELECT id, CAST(CAST(:vector AS real[]) AS vector), :signs
FROM passages WHERE id = :id FOR KEY SHARE ON CONFLICT DO NOTHING"""

_FREQUENCIES = """
SELECT term, (SELECT count(*) FROM passages WHERE terms @> ARRAY[term]) FROM unnest(CAST(:terms AS int[])) AS term
UNION ALL SELECT NULL, count(*) FROM passages"""

# BM25 with k1 = 1.2 and b = 0.5, around a length of 350 characters. A word scores by the best of its terms.
_BY_WORDS = f"""
SELECT id FROM (
    SELECT id, max(weight * 2.2 / (1 + (0.6 + 0.6 * length / 350.0::float8) / times)) AS best
    FROM {WANTED}, LATERAL (
        SELECT id, length, cardinality(array_positions(terms, term)) AS times
        FROM passages WHERE terms @> ARRAY[term] AND {{scope}} OFFSET 0) AS holding
    GROUP BY id, word) AS words
GROUP BY id ORDER BY round(sum(best)::numeric, 6) DESC, id LIMIT :limit"""

_COSINE = "-(vector <#> (SELECT CAST(CAST(:vector AS real[]) AS vector)))"  # the vectors have unit length


class PostgresPassages:
    def __init__(self, database: Database) -> None:
        self._engine = database.unhurried
        self._reader = database.engine.execution_options(isolation_level="AUTOCOMMIT")  # one round trip, not three

    async def replace(self, source: str, passages: Sequence[Passage]) -> int:
        by_id = await asyncio.to_thread(lambda: {_id(source, each): each for each in passages})
        async with self._engine.begin() as connection:
            await connection.execute(text("SET LOCAL statement_timeout = 0"))
            await connection.execute(text("SELECT pg_advisory_xact_lock(hashtext(:source))"), {"source": source})
            held = set(await connection.scalars(text("SELECT id FROM passages WHERE source = :s"), {"s": source}))
            if gone := list(held - by_id.keys()):
                await connection.execute(text("DELETE FROM passages WHERE id = ANY(:ids)"), {"ids": gone})
            new = [id for id in by_id if id not in held]
            if rows := await asyncio.to_thread(lambda: [_row(id, source, by_id[id]) for id in new]):
                await connection.execute(text(_ADD), rows)
            if len(rows) > 1000:
                await connection.execute(text("ANALYZE passages (id, source, town_ids, section)"))
        return len(gone) + len(new)

    async def without_vectors(self, limit: int) -> Mapping[int, Passage]:
        return {id: decode(Passage, facts) for id, facts in await self._read(_WITHOUT_VECTORS, limit=limit)}

    async def add_vectors(self, embeddings: Mapping[int, Embedding]) -> None:
        rows = [{"id": id, "vector": each.vector.tolist(), "signs": each.signs} for id, each in embeddings.items()]
        async with self._engine.begin() as connection:
            await connection.execute(text(_ADD_VECTOR), rows)

    async def frequencies(self, terms: Collection[int]) -> Frequencies:
        counts = {term: count for term, count in await self._read(_FREQUENCIES, terms=list(terms)) if count}
        return Frequencies(counts.pop(None, 0), counts)

    async def by_words(self, weights: Weights, scope: Scope, limit: int) -> Sequence[int]:
        statement = _BY_WORDS.format(scope=_condition(scope))
        return (
            (await self._read(statement, **weight_parameters(weights), **_values(scope), limit=limit)).scalars().all()
        )

    async def by_meaning(self, vector: Vectors, scope: Scope, limit: int) -> Sequence[int]:
        statement = (
            f"SELECT id FROM passages JOIN passage_vectors ON passage_id = id WHERE {_condition(scope)}"
            f" ORDER BY {_COSINE} DESC, id LIMIT :limit"
        )
        return (await self._read(statement, vector=vector.tolist(), **_values(scope), limit=limit)).scalars().all()

    async def signs(self, ids: Collection[int]) -> Mapping[int, bytes]:
        rows = await self._read(
            "SELECT passage_id, signs FROM passage_vectors WHERE passage_id = ANY(:ids)", ids=list(ids)
        )
        return {row.passage_id: row.signs for row in rows}

    async def candidates(self, ids: Collection[int], vector: Vectors | None) -> Mapping[int, Candidate]:
        rows = await self._read(
            f"SELECT id, facts, terms, {_COSINE} FROM passages LEFT JOIN passage_vectors ON passage_id = id"
            " WHERE id = ANY(:ids)",
            ids=list(ids),
            vector=None if vector is None else vector.tolist(),
        )
        return {id: Candidate(decode(Passage, facts), frozenset(terms), cosine) for id, facts, terms, cosine in rows}

    async def _read(self, statement: str, **values: Any) -> Result[*tuple[Any, ...]]:
        async with self._reader.connect() as connection:
            return await connection.execute(text(statement), values)


def _id(source: str, passage: Passage) -> int:
    """It follows from the content, so a passage that has not changed keeps its row and its vectors."""
    return int.from_bytes(fingerprint(INDEX_FORMAT, source, passage, ascii_only=False)[:8], signed=True)


def _row(id: int, source: str, passage: Passage) -> dict[str, Any]:
    return {
        "id": id,
        "source": source,
        "town_ids": passage.town_ids,
        "section": passage.section.value,
        "facts": json.dumps(encode(passage)),
        "terms": terms_of_passage(passage),
        "length": len(passage.text),
    }


def _condition(scope: Scope) -> str:
    towns = "town_ids && CAST(:town_ids AS text[])" if scope.town_ids else "true"
    return f"{towns} AND section = ANY(:sections)" if scope.sections else towns


def _values(scope: Scope) -> dict[str, list[str]]:
    return {"town_ids": list(scope.town_ids), "sections": [section.value for section in scope.sections]}
