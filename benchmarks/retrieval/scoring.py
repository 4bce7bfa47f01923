import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from domain.retrieval.passages import Passage, Results
from domain.retrieval.retriever import Retriever
from domain.text.normalize import fold


@dataclass(frozen=True)
class Case:
    question: str
    destination: str | None
    language: str
    answer_contains: Sequence[str] = ()
    unanswerable: bool = False


@dataclass(frozen=True)
class Outcome:
    case: Case
    results: Results
    relevant: Sequence[bool]  # for each hit
    seconds: float

    @property
    def reciprocal_rank(self) -> float:
        return 1 / (self.relevant.index(True) + 1) if any(self.relevant) else 0

    @property
    def context_precision(self) -> float:
        """As RAGAS has it: the mean of the precision at each relevant hit."""
        ranks = [rank for rank, relevant in enumerate(self.relevant, start=1) if relevant]
        return sum(count / rank for count, rank in enumerate(ranks, start=1)) / len(ranks) if ranks else 0


def cases_in(path: Path) -> list[Case]:
    return [Case(**json.loads(line)) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]


async def outcome_of(case: Case, retriever: Retriever, *, filtered: bool = True, **how: Any) -> Outcome:
    place = (await retriever.catalog.atlas()).require(case.destination) if case.destination else None
    started = time.perf_counter()
    results = await retriever.search(case.question, destination_ids=[place.id] if place and filtered else (), **how)
    seconds = time.perf_counter() - started
    towns = {town.id for town in place.towns} if place else None
    return Outcome(case, results, [_answers(hit.passage, case, towns) for hit in results.hits], seconds)


def _answers(passage: Passage, case: Case, towns: set[str] | None) -> bool:
    """In either of the passage's languages."""
    texts = [fold(each.text) for each in (passage, passage.translation) if each]
    is_there = towns is None or not towns.isdisjoint(passage.town_ids)
    return is_there and any(fold(answer) in text for answer in case.answer_contains for text in texts)
