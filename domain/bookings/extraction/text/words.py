"""The vocabulary as patterns, and text in the form that they match."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

import data
from domain.itinerary.stops import BookingKind
from domain.text.normalize import fold


class _Bare(dict[int, str]):
    def __missing__(self, point: int) -> str:
        base = unicodedata.normalize("NFD", chr(point))[0] if chr(point).isalpha() else chr(point)
        self[point] = base.lower()[0]
        return self[point]


_BARE = _Bare(str.maketrans({"đ": "d", "Đ": "d", "Ð": "d", "–": "-", "—": "-", "‑": "-", "−": "-", "：": ":"}))


def bare(text: str) -> str:
    """Lowercase without accents, letter for letter, so that a match has the same position in the original."""
    return text.translate(_BARE)


def vocabulary() -> dict[str, Any]:
    return data.table("vocabulary/bookings")


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for whole phrases, the longest first."""
    longest_first = sorted({bare(phrase) for phrase in phrases}, key=lambda phrase: (-len(phrase), phrase))
    choices = (re.escape(phrase).replace(r"\ ", " +").replace(r"\-", "[- ]?") for phrase in longest_first)
    return rf"(?<![a-z0-9])(?:{'|'.join(choices)})(?:(?<=#)|(?![a-z]))"


def says(topic: str, text: str) -> bool:
    return bool(_pattern("phrases", topic).search(fold(text)))


def kind_of(text: str, among: Iterable[BookingKind]) -> BookingKind | None:
    """The kind that the text has most words of, a longer phrase counting for more."""
    plain = bare(text)
    counts = {
        kind: len("".join(_pattern("kinds", kind).findall(plain))) for kind in among if kind in vocabulary()["kinds"]
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


@cache
def _pattern(section: str, entry: str) -> re.Pattern[str]:
    return re.compile(any_of(vocabulary()[section][entry]))
