from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from domain.retrieval.embeddings import Embedding, Vectors
from domain.retrieval.passages import DocumentPassage, Passage, Section

Weights = Sequence[Mapping[int, float]]  # for each word of a question, what each term that can stand for it is worth


class Models(Protocol):
    """Each answer is None while its model is missing."""

    async def embed(self, texts: Sequence[str]) -> Vectors | None:
        """A unit vector for each text."""

    async def embed_tokens(self, text: str) -> Vectors | None:
        """A vector for each token."""

    async def embed_public(self, texts: Sequence[str]) -> Sequence[Embedding] | None:
        """For bulk work that nobody waits for. The results may be kept on disk."""

    async def judge(self, question: str, texts: Sequence[str]) -> Vectors | None:
        """A cross-encoder's logit for each text."""


@dataclass(frozen=True, slots=True)
class Scope:
    """Either is empty to allow all."""

    town_ids: Collection[str] = ()
    sections: Collection[Section] = ()


@dataclass(frozen=True, slots=True)
class Frequencies:
    total: int
    holding: Mapping[int, int]  # how many of the passages hold each term


@dataclass(frozen=True, slots=True)
class Candidate:
    passage: Passage
    terms: frozenset[int]
    cosine: float | None


class PassageIndex(Protocol):
    async def replace(self, source: str, passages: Sequence[Passage]) -> int:
        """Makes these a source's passages, and says how many were added or dropped."""

    async def without_vectors(self, limit: int) -> Mapping[int, Passage]: ...

    async def add_vectors(self, embeddings: Mapping[int, Embedding]) -> None: ...

    async def frequencies(self, terms: Collection[int]) -> Frequencies: ...

    async def by_words(self, weights: Weights, scope: Scope, limit: int) -> Sequence[int]:
        """IDs, the best first by BM25."""

    async def by_meaning(self, vector: Vectors, scope: Scope, limit: int) -> Sequence[int]:
        """IDs, the nearest first."""

    async def signs(self, ids: Collection[int]) -> Mapping[int, bytes]:
        """Of those that are embedded."""

    async def candidates(self, ids: Collection[int], vector: Vectors | None) -> Mapping[int, Candidate]: ...


@dataclass(frozen=True, slots=True)
class DocumentCandidate:
    passage: DocumentPassage
    terms: frozenset[int]
    cosine: float | None
    score: float


class DocumentIndex(Protocol):
    async def replace(self, trip_id: str, document_id: str, passages: Sequence[DocumentPassage]) -> None:
        """Does nothing for a trip that is gone."""

    async def without_vectors(self, trip_id: str | None, limit: int) -> Mapping[int, DocumentPassage]: ...

    async def add_vectors(self, vectors: Mapping[int, Vectors]) -> None: ...

    async def frequencies(self, trip_id: str, terms: Collection[int]) -> Frequencies: ...

    async def best(
        self, trip_id: str, weights: Weights, vector: Vectors | None, cosine_weight: float, limit: int
    ) -> Sequence[DocumentCandidate]:
        """By the sum of each word's best weight, plus the weighted cosine."""
