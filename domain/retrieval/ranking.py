"""How rankings are joined, and how far a passage can be trusted to answer."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from domain.retrieval.passages import Signals

RRF_K = 2  # the usual 60 suits long lists; ours are short, and their heads are what counts
KEYWORD_WEIGHT, COSINE_WEIGHT = 0.4, 0.6  # for a trip's documents
UNMET = 0.4  # of its relevance is left to a passage that lacks what is demanded: never enough to answer

_BY_MEANING = "complete", "gap", "cosine", "weakest", "length"

# A logistic model for each set of signals: its intercept and weights, as `benchmarks.retrieval.calibration` fits them.
RELEVANCE: dict[tuple[str, ...], tuple[float, ...]] = {
    ("coverage",): (-2.41, 4.25),
    ("coverage", "logit"): (0.73, 1.65, 0.5),
    _BY_MEANING: (-12.59, 6.09, -0.18, 3.12, 14.93, 3.5),
    (*_BY_MEANING, "logit"): (-10.83, 5.59, -0.14, 2.93, 12.21, 3.56, 0.24),
}


def fuse(rankings: Iterable[Sequence[int]]) -> dict[int, float]:
    """Reciprocal rank fusion: IDs with their scores, the best first. A tie goes to the earlier ranking."""
    scores: defaultdict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, id in enumerate(ranking, start=1):
            scores[id] += 1 / (RRF_K + rank)
    return dict(sorted(scores.items(), key=lambda scored: -scored[1]))


def relevance(signals: Signals) -> float:
    names = max((names for names in RELEVANCE if all(getattr(signals, name) is not None for name in names)), key=len)
    intercept, *weights = RELEVANCE[names]
    odds = intercept + sum(weight * getattr(signals, name) for weight, name in zip(weights, names, strict=True))
    return (1 if signals.meets_demands else UNMET) / (1 + math.exp(-odds))


def document_relevance(coverage: float, cosine: float | None) -> float:
    """More trusting: a booking says things in few words, and has few passages that could match by chance."""
    odds = -3.0 + 10.0 * coverage if cosine is None else -4.5 + 8.0 * coverage + 8.0 * max(cosine, 0.2)
    return 1 / (1 + math.exp(-odds))
