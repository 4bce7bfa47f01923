"""A logistic regression for each intent over each clause. A message's odds are the sum of its clauses' odds."""

import hashlib
import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import data
from domain.assistant.nlu.cues import language_spoken
from domain.assistant.nlu.features import NAME, features_of
from domain.assistant.replies import Intent
from domain.i18n import Language
from domain.requests.text.words import words_of
from domain.text.normalize import fold

Weights = NDArray[np.float32]  # a row for each intent, a column for each hashed feature
Example = tuple[str, frozenset[Intent]]

FORMAT = 3  # a new one trains again, after a change to the features or the training
COLUMNS = 1 << 16
STEPS, STEP_SIZE, DECAY, DAMPING = 80, 0.15, 1e-4, 1e-3
JOINED = 600  # examples made of two others, since people say two things at once
_LETTERS = dict(zip("APIYN", Intent, strict=True))
_SOURCES = ("assistant_intents.txt", "vocabulary/assistant_cues.toml", "vocabulary/assistant_regions.toml")


@dataclass(frozen=True)
class Classifier:
    weights: Weights

    def chances(self, text: str, language: Language) -> dict[Intent, float]:
        """Of a text whose places are replaced by `NAME`."""
        logits = [self.weights[:, columns] @ values for columns, values in _clauses(text, language)]
        odds = _odds(np.array(logits)).sum(axis=0)
        return dict(zip(Intent, (odds / (1 + odds)).tolist(), strict=True))


def examples() -> list[Example]:
    found, intents = [], frozenset[Intent]()
    for line in (data.FOLDER / _SOURCES[0]).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            intents = frozenset(_LETTERS[letter] for letter in line.strip("[-]"))
        elif line and not line.startswith("#"):
            found += [(text.strip().replace("@", NAME), intents) for text in line.split("|")]
    return found


def edition() -> str:
    """Changes with anything that the weights depend on."""
    sources = b"".join((data.FOLDER / name).read_bytes() for name in _SOURCES)
    return hashlib.sha256(f"{FORMAT}".encode() + sources).hexdigest()[:16]


def train(given: Sequence[Example]) -> Weights:
    """Full-batch Adam, which gives the same weights each time. It learns which clause bears a message's label."""
    rows = list(_varied(given))
    messages = [_clauses(text, language) for text, language, _ in rows]
    clauses = [clause for message in messages for clause in message]
    used, columns = np.unique(np.concatenate([each for each, _ in clauses]), return_inverse=True)
    values = np.concatenate([each for _, each in clauses])
    sizes, counts = np.array([len(each) for each, _ in clauses]), np.array(list(map(len, messages)))
    weights = np.zeros((len(Intent), COLUMNS), np.float32)
    for index, intent in enumerate(Intent):
        truth = np.array([intent in intents for _, _, intents in rows])
        own, mean, square = np.zeros((3, len(used)))
        for step in range(1, STEPS + 1):
            odds = _odds(np.add.reduceat(own[columns] * values, sizes.cumsum() - sizes))
            total = np.add.reduceat(odds, counts.cumsum() - counts)
            errors = ((total / (1 + total) - truth) / total).repeat(counts) * odds
            slope = np.bincount(columns, errors.repeat(sizes) * values) / len(rows) + DECAY * own
            mean, square = 0.8 * mean + 0.2 * slope, 0.99 * square + 0.01 * slope**2
            own -= STEP_SIZE * mean / (1 - 0.8**step) / (np.sqrt(square / (1 - 0.99**step)) + DAMPING)
        weights[index, used] = own
    return weights


def _varied(given: Sequence[Example]) -> Iterator[tuple[str, Language, frozenset[Intent]]]:
    """Each example, again as typed in haste, and then pairs of them."""
    spoken = [(text, _language(text), intents) for text, intents in given]
    yield from spoken
    yield from ((fold(text), language, intents) for text, language, intents in spoken)
    chance, made = random.Random(0), 0
    verdicts = {Intent.ACCEPT_RECOMMENDATION, Intent.REJECT_RECOMMENDATION}
    while made < JOINED:
        (first, language, one), (second, other_language, other) = chance.sample(spoken, 2)
        if language is other_language and len(one) < 2 and len(other) < 2 and not other & verdicts:
            made += 1
            yield f"{first}{chance.choice('.,')} {second}", language, one | other


def _language(text: str) -> Language:
    return Language.VI if not text.isascii() else language_spoken(words_of(text.replace(NAME, ""))) or Language.EN


def _clauses(text: str, language: Language) -> list[tuple[NDArray[np.intp], NDArray[np.float32]]]:
    """Each clause's hashed features, with their values."""
    hashed = [
        {zlib.crc32(name.encode()) % COLUMNS: value for name, value in clause.items()}
        for clause in features_of(text, language)
    ]
    return [(np.array(list(each), np.intp), np.array(list(each.values()), np.float32)) for each in hashed]


def _odds(logits: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray(np.exp(np.clip(logits, -30, 30)))
