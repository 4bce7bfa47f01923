"""Fits `RELEVANCE` in domain/retrieval/ranking.py on the development questions, and prints it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.retrieval.scoring import Outcome, cases_in, outcome_of
from db.database import Database
from domain.retrieval.passages import Hit, SearchMode
from domain.retrieval.ranking import RELEVANCE
from lotrinh.cli.runner import run
from lotrinh.settings import Settings
from lotrinh.wiring.retrieval import open_ready_retriever

# The share of unanswerable questions that the intercept is set to decline. Unmet demands, which decline more, are left
# out of the fit: their vocabulary was written with these questions in sight, so it will catch fewer of any others.
DECLINED = 0.92
RIDGE = 0.02


async def calibrate(settings: Settings, database: Database) -> None:
    cases = cases_in(Path(__file__).with_name("development.jsonl"))
    async with open_ready_retriever(database, settings.cache_dir) as retriever:
        for names in RELEVANCE:
            mode = SearchMode.HYBRID if "cosine" in names else SearchMode.SPARSE
            outcomes = [await outcome_of(case, retriever, mode=mode, rerank="logit" in names) for case in cases]
            print(f"{names}: {tuple(round(weight, 2) for weight in _fitted(outcomes, names))},")


def _fitted(outcomes: Sequence[Outcome], names: Sequence[str]) -> list[float]:
    """Each question's best relevant hit, against every hit of the unanswerable questions."""

    def row(hit: Hit) -> list[float]:
        return [1, *(getattr(hit.signals, name) for name in names)]

    answers = [row(each.results.hits[each.relevant.index(True)]) for each in outcomes if any(each.relevant)]
    strays = [list(map(row, each.results.hits)) for each in outcomes if each.case.unanswerable]
    rows = np.array([*answers, *(hit for hits in strays for hit in hits)])
    labels, weights = np.arange(len(rows)) < len(answers), np.zeros(rows.shape[1])
    for _ in range(25):  # Newton's method
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (labels - chance) - RIDGE * weights)
    highest = [max((float(weights @ hit) for hit in hits), default=-99) for hits in strays]
    weights[0] -= np.quantile(highest, DECLINED)
    return [float(weight) for weight in weights]


if __name__ == "__main__":
    run(calibrate)
