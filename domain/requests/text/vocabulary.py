"""The files in data/vocabulary, ready for use."""

from collections.abc import Iterator, Sequence
from functools import cache

from spellchecker import SpellChecker

import data
from domain.i18n import Language
from domain.requests.text.lexicon import Lexicon, Phrase, phrase
from domain.requests.text.words import Word, is_syllable, words_of

# Words that are long and rare enough for a near miss to be a slip, not another word.
_MENDABLE = ("LIKE", "MODE", "WEEKEND", "WEEKDAY", "KINS", "NEEDS", "PERSON", "SPEND", "PACE", "OFFSET", "NIGHT")


def listed(entries: str) -> list[str]:
    return [" ".join(entry.split()) for entry in entries.split(",")]


@cache
def phrases() -> Lexicon:
    return Lexicon((*_section("phrases"), *_number_words()))


@cache
def units() -> Lexicon:
    return Lexicon(_section("after_a_number"))


@cache
def cues(subject: str) -> Lexicon:
    return Lexicon(_section(subject, "requests_cues"))


@cache
def mendable() -> Lexicon:
    return Lexicon(entry for entry in _section("phrases") if entry.symbol.startswith(_MENDABLE) and len(entry.key) > 5)


@cache
def narrow() -> frozenset[str]:
    return frozenset(listed(data.table("vocabulary/requests")["narrow"]))


def ruled_out_by(food: str) -> list[str]:
    return listed(data.table("vocabulary/requests_foods").get(food, food))


def is_ordinary(word: Word, language: Language) -> bool:
    """Whether it is one of a language's everyday words."""
    return (word.typed.lower() if word.accents else word.bare) in _ordinary(language)


def is_english(word: Word) -> bool:
    return not word.accents and word.typed.lower().removesuffix("'s") in _dictionary()


def language_of(words: Sequence[Word]) -> Language | None:
    """That of most of the words, which should hold no names. None when they do not tell."""
    vietnamese, english = _known(Language.VI), _known(Language.EN)
    lead = 0
    for at, word in enumerate(words):
        if word.accents:
            lead += is_syllable(word.bare)
        elif at and words[at - 1].bare.isdigit() and word.bare in _units_of_time():
            lead += 2 if _units_of_time()[word.bare] is Language.VI else -2  # "3 ngay food tour"
        elif word.bare == "d" and [each.bare for each in words[at + 2 : at + 3]] == ["n"]:
            lead -= 1  # "3D2N", where Vietnamese has "3N2Đ"
        elif word.bare.isalpha() and len(word.bare) > 1:
            lead += (word.bare in vietnamese) - (word.bare in english)
    return None if lead == 0 else Language.VI if lead > 0 else Language.EN


@cache
def _ordinary(language: Language) -> frozenset[str]:
    words = words_of(data.table("vocabulary/requests_names")["ordinary"][language.lower()])
    subjects = ("diets", "unmet", "kinds", "foods", "arrangements")
    wishes = (wish for subject in subjects for wish in _section(subject, "requests_cues"))
    words = [*words, *(word for wish in wishes if wish.language is language for word in words_of(wish.text))]
    return frozenset(form for word in words for form in (word.bare, word.typed))


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker(language="en")


@cache
def _units_of_time() -> dict[str, Language | None]:
    return {entry.key: entry.language for entry in _section("phrases") if entry.symbol in ("DAY", "NIGHT", "WEEK")}


@cache
def _known(language: Language) -> frozenset[str]:
    entries = (entry for entry in (*_section("phrases"), *_number_words()) if entry.language is language)
    found = {word.bare for entry in entries for word in words_of(entry.text)}
    if language is Language.VI:  # its lists hold English loans too
        syllables = frozenset(filter(is_syllable, found | _ordinary(language))) - {"in"}  # of "check in"
        return syllables | {"ko", "dc", "nl", "tr", "vs"}
    loans = {word for word in _ordinary(Language.VI) if not is_syllable(word)}
    return (frozenset(found) | _ordinary(language)) - loans


def _section(name: str, file: str = "requests") -> Iterator[Phrase]:
    for symbol, lists in data.table(f"vocabulary/{file}")[name].items():
        for language, entries in lists.items():
            yield from (phrase(symbol, entry, Language(language.upper())) for entry in listed(entries))


def _number_words() -> Iterator[Phrase]:
    for language, numbers in data.table("vocabulary/requests")["numbers"].items():
        yield from (phrase(f"NUMBER:{value}", word, Language(language.upper())) for word, value in numbers.items())
