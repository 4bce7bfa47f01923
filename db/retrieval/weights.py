from typing import Any

from domain.retrieval.ports import Weights

WANTED = """unnest(CAST(:words AS int[]), CAST(:terms AS int[]), CAST(:weights AS float8[]))
    AS wanted(word, term, weight)"""


def weight_parameters(weights: Weights) -> dict[str, Any]:
    """The parameters of `WANTED`."""
    return {
        "words": [number for number, word in enumerate(weights) for _ in word],
        "terms": [term for word in weights for term in word],
        "weights": [weight for word in weights for weight in word.values()],
    }
