"""Tells a site's tag or category from a word for it, in Vietnamese or English."""

from functools import cache

import data
from domain.catalog.site import Category
from domain.text.normalize import fold

RESTAURANT = "restaurant"
NEITHER = "neither"  # a café or a hotel


def kind_called(word: str) -> str | None:
    return _kinds().get(fold(word)) or _kinds().get(fold(word).removesuffix("s"))


def kind_in_name(name: str) -> str | None:
    """Vietnamese puts the kind first, and English last. Accents count here: "làng" is no "lăng"."""
    name = name.casefold()
    for word, kind in _words():
        if name.endswith(f" {word}") if word.isascii() and word != "hang" else name.startswith(f"{word} "):
            return kind
    return None


def category_called(word: str) -> Category | None:
    words = data.table("importing")["categories"]
    return next((Category(key) for key in words if fold(word) in map(fold, (key, *words[key]))), None)


@cache
def _words() -> list[tuple[str, str]]:
    others = data.table("importing")["kinds"]
    words = [(kind.replace("_", " "), kind) for kind in (*data.table("catalog/tags"), RESTAURANT)]
    words += [(word.casefold(), kind) for kind in others for word in others[kind]]
    return sorted(words, key=lambda pair: -len(pair[0]))


@cache
def _kinds() -> dict[str, str]:
    return {fold(word): kind for word, kind in _words()}
