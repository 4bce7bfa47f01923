"""The terms by which text is found. They are the same for both languages, so no text's language need be known."""

import re
import unicodedata
import zlib
from functools import lru_cache
from itertools import pairwise

import Stemmer

from domain.retrieval.passages import DocumentPassage, Passage, PassageText, Section
from domain.text.normalize import fold

_THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}(?!\d))")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]|['’]s\\b")
_BREAK = re.compile(r"[,.;:!?()\n]")
_WORD = re.compile(r"[^\W_]+")


def runs_of(text: str) -> list[list[str]]:
    """The lowercase words of each stretch between two punctuation marks."""
    plain = _THOUSANDS.sub("", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text).lower())).replace("ð", "đ")
    return [words for stretch in _BREAK.split(plain) if (words := _WORD.findall(stretch))]


def terms_of(text: str) -> list[int]:
    """Each word bare, each with its accents, and each pair of neighbours: a Vietnamese word is mostly a pair."""
    terms = []
    for words in runs_of(text):
        terms += [loose(word) for word in words]
        terms += [exact(word) for word in words if not word.isascii()]
        terms += [loose(one + other) for one, other in pairwise(words)]
    return terms


def terms_of_passage(passage: Passage) -> list[int]:
    wordings: list[Passage | PassageText] = [passage, passage.translation] if passage.translation else [passage]
    texts = [
        passage.keywords,
        *(f"{each.title}\n{each.title}\n{each.text}" for each in wordings),
    ]  # a title counts twice
    return [section_term(passage.section), *terms_of("\n".join(texts))]


def terms_of_document(passage: DocumentPassage) -> list[int]:
    return terms_of(f"{passage.heading or ''}\n{passage.text}")


@lru_cache(maxsize=20_000)
def loose(word: str) -> int:
    """Without accents or endings. A pair is joined, so "Sa Pa" meets "Sapa", and "VN 213" meets "VN213"."""
    return _number(Stemmer.Stemmer("english", 0).stemWord(fold(word)))  # a stemmer cannot be shared between threads


@lru_cache(maxsize=20_000)
def exact(word: str) -> int:
    """With its accents wherever they stand: "hoà" is "hòa", but "chùa" is not "chua"."""
    marks = sorted(sign for sign in unicodedata.normalize("NFD", word) if not sign.isascii())
    return _number(fold(word) + "".join(marks)) if marks else loose(word)


def section_term(section: Section) -> int:
    return _number(f"§{section}")


def _number(term: str) -> int:
    return zlib.crc32(term.encode()) - 2**31
