"""Puts the accents back on Vietnamese that was typed without them, which the models cannot read."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

import data
from domain.retrieval.terms import runs_of
from domain.text.normalize import fold

QUESTION_WEIGHT = 12  # guides ask no questions, so the vocabulary's phrases count as if they were met this often

_WORD = re.compile(r"[^\W_]+")


class Accents:
    """The likeliest spelling of a sentence, by how often each pair of syllables stands in our own texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        vocabulary = data.table("vocabulary/knowledge")
        lines = [*vocabulary["synonyms"], *(section.get("cues", "") for section in vocabulary["sections"].values())]
        asked = ",".join([vocabulary["asking"], *(line.partition("|")[2] for line in lines)])
        runs = [run for text in texts for run in runs_of(text)] + runs_of(asked) * QUESTION_WEIGHT
        self._singles = Counter(word for run in runs for word in run)
        self._pairs = Counter(pair for run in runs for pair in pairwise(run))
        self._total = self._singles.total()
        self._spellings: defaultdict[str, list[str]] = defaultdict(list)
        for word in self._singles:
            self._spellings[fold(word)].append(word)

    def restore(self, text: str) -> str:
        best: dict[str, tuple[float, tuple[str, ...]]] = {"": (0.0, ())}
        for typed in _WORD.findall(text):
            best = {
                word: max((score + self._odds(last, word), (*path, word)) for last, (score, path) in best.items())
                for word in self._spellings.get(typed.lower()) or [typed.lower()]
            }
        chosen = iter(max(best.values())[1])
        return _WORD.sub(lambda typed: _cased_like(typed[0], next(chosen)), text)

    def _odds(self, last: str, word: str) -> float:
        after_last = self._pairs[last, word] / (self._singles[last] + 1)
        return math.log(0.85 * after_last + 0.15 * (self._singles[word] + 1) / self._total)


def lacks_accents(text: str) -> bool:
    words = _WORD.findall(text)
    return sum(not word.isascii() for word in words if word.islower()) * 5 < len(words)


def _cased_like(typed: str, word: str) -> str:
    return typed if typed.lower() == word else word.capitalize() if typed[0].isupper() else word
