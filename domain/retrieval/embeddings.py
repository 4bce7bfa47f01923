"""What the embedding model makes of a text: a vector for each token, and their mean for the whole."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
DIMENSIONS = 384


@dataclass(frozen=True, slots=True)
class Embedding:
    """As it is stored. A token's signs rank about as well as its numbers, in a 32nd of the room."""

    vector: Vectors
    signs: bytes

    @classmethod
    def of(cls, tokens: Vectors) -> Self:
        return cls(vector_of(tokens), np.packbits(tokens > 0).tobytes())


def vector_of(tokens: Vectors) -> Vectors:
    return _unit(tokens.mean(axis=0))


def matches(question: Vectors, signs: bytes) -> Vectors:
    """For each of a question's tokens, its cosine with the nearest of a passage's.

    This finds the one detail that is asked for, which the mean of a passage about five things has lost.
    """
    own = _unit(question[1:-1] if len(question) > 2 else question)  # without the marks of its start and end
    bits = np.unpackbits(np.frombuffer(signs, np.uint8)).reshape(-1, DIMENSIONS).astype(np.float32)
    sums = np.einsum("td,qd->qt", bits, own)  # not `@`, which would wake BLAS's threads for so little
    cosines: Vectors = (2 * sums.max(axis=1) - own.sum(axis=1)) / DIMENSIONS**0.5
    return cosines


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled
