"""Blanks confirmation codes wherever they stand in prose, whatever their case, spacing or punctuation."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache, lru_cache
from operator import is_
from typing import Any, TypeVar, cast

BLANK = "…"
SHORTEST_CODE = 3  # letters and digits; "12" would take every 12 out of the trip
# IDs, keys and time zones are not prose, and must stay whole.
_PROSE = {"name", "title", "note", "message", "reason", "text", "vi", "en", "address", "service_number", "hotel"}
_ONLY_FIGURES = {"path", "location", "score", "forecast", "timings"}  # most of a plan, and not worth the walk
_UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7ff\uff66-\uffdc"  # Thai to Korean, whose words touch a code
_PIECE = re.compile(rf"(?<=%)[0-9A-Fa-f]{{2}}|\d+|[^\W\d_{_UNSPACED}]+|[^\W\d_]")
_PARTS = re.compile(r"[(),;/]")  # as in "4821.773.905 (PIN 6612)"
SHORTEST_PART = 6

T = TypeVar("T")


def without_codes(thing: T, codes: tuple[str, ...], shortest: int = SHORTEST_CODE) -> T:
    """A text, or a dataclass with all the prose that it holds at any depth."""
    return cast(T, _redacted(thing, _normalized(codes, shortest), is_prose=True)) if codes else thing


@lru_cache(maxsize=32)
def _normalized(codes: tuple[str, ...], shortest: int) -> Sequence[str]:
    parts = (_bare(part) for code in codes for part in _PARTS.split(code) if re.search(r"\d", part))
    wholes = (code for code in map(_bare, codes) if len(code) >= shortest)
    return sorted({*wholes, *(part for part in parts if len(part) >= SHORTEST_PART)})


def _bare(text: str) -> str:
    return _folded("".join(_PIECE.findall(text)))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _redacted(value: Any, codes: Sequence[str], is_prose: bool) -> Any:
    """The same object where there is nothing to blank."""
    if type(value) is str:
        return _blanked(value, codes) if is_prose else value
    if type(value) is tuple:
        items = tuple([_redacted(item, codes, is_prose) for item in value])
        return value if all(map(is_, items, value)) else items
    changes = {}
    for name in _fields_of(value.__class__):
        if (old := getattr(value, name)) and (new := _redacted(old, codes, name in _PROSE)) is not old:
            changes[name] = new
    return replace(value, **changes) if changes else value


@cache
def _fields_of(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.name not in _ONLY_FIGURES] if is_dataclass(kind) else []


def _blanked(text: str, codes: Sequence[str]) -> str:
    kept, at = [], 0
    for start, end in _find_codes(text, codes):
        if start >= at:
            kept.append(text[at:start].removesuffix("#"))
        at = max(at, end)
    return BLANK.join([*kept, text[at:]]) if kept else text


def _find_codes(text: str, codes: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each run of whole words or numbers that spells a code. The codes are sorted, so many cost no more than few."""
    pieces = list(_PIECE.finditer(text))
    for first in range(len(pieces)):
        spelt = ""
        for last in range(first, len(pieces)):
            spelt += _folded(pieces[last][0])
            if (at := bisect_left(codes, spelt)) == len(codes) or not codes[at].startswith(spelt):
                break
            if codes[at] == spelt:
                yield pieces[first].start(), pieces[last].end()
