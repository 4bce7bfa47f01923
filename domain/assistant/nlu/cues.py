"""Finds the phrases of data/vocabulary/assistant_cues.toml in a message."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import data
from domain.i18n import Language
from domain.requests.text.lexicon import Lexicon, Phrase, accents_of, phrase
from domain.requests.text.vocabulary import language_of, listed
from domain.requests.text.words import Word, is_syllable


@dataclass(frozen=True, slots=True)
class EntitySpan:
    """A meaning of the words from `start` up to `end`. Marks may overlap."""

    kind: str
    value: str
    start: int
    end: int


def covered_by(marks: Iterable[EntitySpan]) -> set[int]:
    """The positions of their words."""
    return {at for mark in marks for at in range(mark.start, mark.end)}


def cues_in(words: Sequence[Word], language: Language, names: Collection[int] = ()) -> list[EntitySpan]:
    """A phrase inside a longer one is dropped: "đông" in "mùa đông". `names` are the positions of names' words."""
    accented = language is Language.VI and sum(bool(word.accents) for word in words) * 4 > len(words)
    marks: list[EntitySpan] = []
    reach = 0
    for start in range(len(words)):
        usable = [
            (end, fitting)
            for end, phrases in _lexicon().at(words, start)
            if end > reach and not any(at in names for at in range(start, end))
            if (fitting := [each for each in phrases if _is_usable(each, words[start:end], language, accented)])
        ]
        if usable:
            reach, phrases = usable[-1]
            marks += dict.fromkeys(EntitySpan(*each.symbol.partition(":")[::2], start, reach) for each in phrases)
    return marks


def language_spoken(words: Sequence[Word]) -> Language | None:
    """Of words that hold no names. None when they do not tell, as "ok" does not."""
    lead = sum(2 for word in words if word.accents and is_syllable(word.bare))
    for start in range(len(words)):
        for end, phrases in _lexicon().at(words, start):
            languages = {
                each.language for each in phrases if len(each.breaks) == end - start and "CURRENCY" not in each.symbol
            }
            lead += ((Language.VI in languages) - (Language.EN in languages)) * (end - start)
    if abs(lead) > 1:
        return Language.VI if lead > 0 else Language.EN
    if lead and len(words) == 1 and not is_syllable(words[0].bare):
        return Language.VI if lead > 0 else Language.EN
    likely = language_of(words)
    return likely if len(words) > 3 or (len(words) > 1 and lead and (lead > 0) == (likely is Language.VI)) else None


def _is_usable(entry: Phrase, words: Sequence[Word], language: Language, accented: bool) -> bool:
    if accents_of(words):
        return True
    if entry.accents and accented:
        return False  # who types accents would have typed these
    if entry.language is language:
        return len(words) == len(entry.breaks) or len(entry.key) > 5  # "checkin", but not "area" for "are a"
    return len(entry.key) > 3 and not all(is_syllable(word.bare) for word in words) and not entry.accents


@cache
def _lexicon() -> Lexicon:
    return Lexicon(_phrases())


def _phrases() -> Iterator[Phrase]:
    regions = data.table("vocabulary/assistant_regions")["regions"]
    cues = data.table("vocabulary/assistant_cues") | {f"REGION:{key}": names for key, names in regions.items()}
    for symbol, lists in cues.items():
        for language in Language:
            entries = listed(lists[language.lower()]) if language.lower() in lists else ()
            yield from (phrase(symbol, entry, language) for entry in entries)
