"""Reads a question into the words that matter, each with the terms that can stand for it."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import data
from domain.i18n import Language
from domain.retrieval.passages import Section
from domain.retrieval.ports import Frequencies, Weights
from domain.retrieval.terms import exact, loose, runs_of, section_term
from domain.text.names import check_length
from domain.text.normalize import fold, squeeze

MAX_CHARACTERS = 4000
MAX_WORDS = 48
LONGEST_PHRASE = 4
SYNONYM = 0.75  # of the worth of the word itself
WITHOUT_ACCENTS = 0.5  # for a word that was typed with them

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Wanted:
    own: int  # the term of the word or phrase as it was typed
    factors: Mapping[int, float]


@dataclass(frozen=True, slots=True)
class Question:
    words: tuple[Wanted, ...]

    @property
    def terms(self) -> set[int]:
        return {term for word in self.words for term in word.factors}

    def weights(self, frequencies: Frequencies) -> Weights:
        return [
            {
                term: factor * rarity(term, frequencies)
                for term, factor in word.factors.items()
                if term in frequencies.holding
            }
            for word in self.words
        ]

    def shares(self, frequencies: Frequencies) -> Weights:
        """Weights whose best add up to 1 in a passage that has every word. A word that no passage has counts most."""
        needs = [_need(word, frequencies) for word in self.words]
        return [
            {term: factor * need / sum(needs) for term, factor in word.factors.items()}
            for word, need in zip(self.words, needs, strict=True)
        ]

    def gap(self, frequencies: Frequencies, terms: Collection[int]) -> float:
        lacking = (word for word in self.words if not any(term in terms for term in word.factors))
        return max((_need(word, frequencies) for word in lacking), default=0)


def coverage(shares: Weights, terms: Collection[int]) -> float:
    return sum(max((share for term, share in word.items() if term in terms), default=0) for word in shares)


def rarity(term: int, frequencies: Frequencies) -> float:
    holding = frequencies.holding.get(term, 0)
    return math.log(1 + (max(0, frequencies.total - holding) + 0.5) / (holding + 0.5))


def clean_query(query: str) -> str:
    check_length(query, MAX_CHARACTERS, "query")
    return " ".join(unicodedata.normalize("NFKC", _UNPRINTABLE.sub(" ", query)).split())


def language_of(text: str) -> Language:
    """By its small words, since names keep their accents in English too."""
    words = [word for run in runs_of(text) for word in run]
    vietnamese, english = _everyday(Language.VI), _everyday(Language.EN)
    lead = sum((word in vietnamese) - (word in english) for word in words)
    return Language.VI if lead > 0 or (lead == 0 and re.search("[đơưă\u1ea0-\u1ef9]", text.lower())) else Language.EN


def read_question(text: str, language: Language, ignored_names: Iterable[str] = ()) -> Question:
    """`ignored_names` are those of the place that is searched, which tell none of its passages from another."""
    names = {squeeze(name) for name in ignored_names}
    found = {word.own: word for run in runs_of(text) for word in _wanted_in(run, language, names)}
    if not found:  # nothing but the name, or small words
        found = {exact(word): _word([word], 0) for run in runs_of(text) for word in run}
    return Question(tuple(found.values())[:MAX_WORDS])


def without_names(text: str, names: Iterable[str]) -> str:
    """For the models, to which the name of the place makes every one of its passages look like an answer."""
    keys, words = {squeeze(name) for name in names}, list(re.finditer(r"[^\W_]+", text))
    bare = [fold(word[0]) for word in words]
    for first in range(len(words)):
        for end in range(min(len(words), first + LONGEST_PHRASE), first, -1):
            if "".join(bare[first:end]) in keys and end - first < len(words):
                start = first - (first > 0 and bare[first - 1] in ("in", "at", "on", "of", "o", "tai"))
                return " ".join((text[: words[start].start()] + text[words[end - 1].end() :]).split()) or text
    return text


def _wanted_in(run: Sequence[str], language: Language, names: Collection[str]) -> Iterator[Wanted]:
    at = 0
    while at < len(run):
        spans = [run[at:end] for end in range(min(len(run), at + LONGEST_PHRASE), at, -1)]
        if span := next((span for span in spans if fold("".join(span)) in names), None):
            pass
        elif span := next((span for span in spans if _key(span) in _glossary(language)), None):
            literal = _word(run, at).factors if len(span) == 1 else {_key(span): 1.0, _term(span): 1.0}
            yield Wanted(_term(span), {**_glossary(language)[_key(span)], **literal})
        elif run[at] not in _small(language):
            yield _word(run, at)
        at += len(span) if span else 1


def _word(run: Sequence[str], at: int) -> Wanted:
    pairs = (run[start] + run[start + 1] for start in (at - 1, at) if 0 <= start < len(run) - 1)
    factors = {loose(run[at]): WITHOUT_ACCENTS, exact(run[at]): 1.0, **dict.fromkeys(map(loose, pairs), 1.0)}
    return Wanted(exact(run[at]), factors)


def _need(word: Wanted, frequencies: Frequencies) -> float:
    known = [term for term in word.factors if term in frequencies.holding]
    if word.own in known or not known:
        return rarity(word.own, frequencies)
    return min(rarity(term, frequencies) for term in known)


def _key(words: Sequence[str]) -> int:
    return exact(words[0]) if len(words) == 1 else loose("".join(words))


def _term(words: Sequence[str]) -> int:
    """Passages hold nothing longer than pairs."""
    return _key(words[-2:])


@cache
def _glossary(language: Language) -> Mapping[int, Mapping[int, float]]:
    """Only Vietnamese is asked in Vietnamese words, some of which look English: "to", "pin", "gym"."""
    vocabulary = data.table("vocabulary/knowledge")
    found: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for line in vocabulary["synonyms"]:
        terms = [_term(phrase) for phrase in phrases_in(line, Language.VI)]
        for phrase in phrases_in(line, language):
            found[_key(phrase)].update(dict.fromkeys(terms, SYNONYM))
    for name, section in vocabulary["sections"].items():
        for phrase in phrases_in(section.get("cues", ""), language):
            found[_key(phrase)][section_term(Section(name))] = 1.0
    return dict(found)


def phrases_in(line: str, language: Language) -> list[list[str]]:
    """Of a line of the vocabulary: English phrases, a bar, and Vietnamese ones."""
    return runs_of(line.partition("|")[0] if language is Language.EN else line.replace("|", ","))


@cache
def _small(language: Language) -> frozenset[str]:
    return frozenset(data.table("vocabulary/knowledge")["small_words"][language.lower()].split())


@cache
def _everyday(language: Language) -> frozenset[str]:
    side = 0 if language is Language.EN else 2
    lines = data.table("vocabulary/knowledge")["synonyms"]
    words = _small(language) | {word for line in lines for run in runs_of(line.partition("|")[side]) for word in run}
    return words | frozenset(map(fold, words))
