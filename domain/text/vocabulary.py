"""The finders' words, from data/vocabulary/quantities.toml, as patterns over lowercase text."""

import re
from functools import cache, lru_cache

import data
from domain.text.normalize import fold

Span = tuple[int, int]

LETTER = "[a-zà-öø-ɏḁ-ỹ]"  # Latin only, since Chinese and Japanese put no space between words


def lowercase(text: str) -> str:
    """Letter for letter, so that a match has the same span in the original."""
    return text.replace("İ", "i").replace("\xa0", " ").replace("\u202f", " ").lower()


def words_pattern(section: str, *meanings: str) -> str:
    """Matches a section's words, or only those with these meanings. An accent may be left out, but not be another."""
    entries = {entry for meaning, entry in _entries(section) if not meanings or meaning in meanings}
    choices = "|".join(map(_spell, sorted(entries, key=lambda entry: (-len(entry), entry))))
    return f"(?:{choices})(?!(?<={LETTER}){LETTER})"


def look_up(section: str, word: str) -> tuple[str, ...]:
    """The meanings of a word that `words_pattern` matched."""
    return tuple(dict.fromkeys(meaning for meaning, entry in _entries(section) if _key(entry) == _key(word)))


@cache
def _entries(section: str) -> list[tuple[str, str]]:
    lists = data.table("vocabulary/quantities")[section]
    return [(meaning, entry.strip()) for meaning, entries in lists.items() for entry in entries.split(",")]


@lru_cache(maxsize=1024)
def _key(word: str) -> str:
    return "".join(fold(letter) or letter for letter in word if letter not in " !")


def _spell(entry: str) -> str:
    word = re.escape(entry.removesuffix("!")).replace(r"\ ", " ?")
    return word if entry.endswith("!") else re.sub(f"(?![a-z]){LETTER}", lambda c: f"[{c[0]}{fold(c[0])}]", word)
