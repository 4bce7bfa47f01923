from functools import cache

import data
from domain.text.normalize import fold


def meaning_of(name: str, table: str) -> str | None:
    """The key of the line in one of the vocabulary's tables that lists this name."""
    return next((key for key, names in _folded(table).items() if fold(name) in names), None)


def is_among(name: str, line: str) -> bool:
    return fold(name) in _folded("names")[line]


def tag_in(name: str) -> str | None:
    words = f" {fold(name)} "
    return next((tag for tag, kinds in _folded("kinds").items() if any(f" {kind} " in words for kind in kinds)), None)


@cache
def _folded(table: str) -> dict[str, frozenset[str]]:
    lines = data.table("vocabulary/wikivoyage")[table]
    return {key: frozenset(map(fold, line.split(","))) for key, line in lines.items()}
