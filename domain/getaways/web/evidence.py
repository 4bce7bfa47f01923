"""Whether a claim stands in a text."""

import re
import unicodedata
from collections.abc import Iterable

import data
from domain.money import Money
from domain.text.durations import find_durations
from domain.text.money import find_money
from domain.text.normalize import fold

_UNSPACED = re.compile("[\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff]")  # Thai, Korean, Japanese and Chinese
_TRAIN_NUMBER = re.compile(r"([A-Z]{1,4})[ -]?(\d{1,5})")


def names(text: str, name: str) -> bool:
    """As whole words, with or without accents."""
    words, name = fold(text), fold(name)
    if len(name) < 2:
        return False
    if _UNSPACED.search(name):
        return name.replace(" ", "") in words.replace(" ", "")
    return f" {name} " in f" {_UNSPACED.sub(' ', words)} "


def names_any(text: str, spellings: Iterable[str]) -> bool:
    return any(names(text, name) for name in spellings)


def has_train_number(text: str, number: str) -> bool:
    """As a whole token: G92 is not in G921, but it is in 乘坐G92次."""
    parts = _TRAIN_NUMBER.fullmatch(number.upper())
    pattern = parts and rf"(?<![A-Za-z0-9]){parts[1]}[ -]?{parts[2]}(?![A-Za-z0-9]|[.,:]\d)"
    return bool(pattern and re.search(pattern, unicodedata.normalize("NFKC", text)))


def has_price(text: str, price: Money) -> bool:
    """Beside its currency, and not as a bound such as "under 500.000đ", which is someone's budget."""
    text, bounds = unicodedata.normalize("NFKC", text), data.table("vocabulary/getaways_search")["bounds"]
    return any(
        written.amount == price.amount
        and price.currency in (written.currencies or ("VND",))
        and not text[:start].casefold().rstrip().endswith(tuple(bounds["before"]))
        and not text[end:].casefold().lstrip().startswith(tuple(bounds["after"]))
        for (start, end), written in find_money(text)
    )


def has_duration(text: str, minutes: int) -> bool:
    return any(found == minutes for _, found in find_durations(unicodedata.normalize("NFKC", text)))


def passage_on(name: str, text: str, others: Iterable[str]) -> str:
    """From a name to the next of the others, or else to the end of its line or list item."""
    text = unicodedata.normalize("NFKC", text).casefold()
    letters = "".join(fold(letter)[:1] or " " for letter in text)  # folded, and still in step with the text

    def find(words: str, start: int) -> re.Match[str] | None:
        return re.compile(" +".join(map(re.escape, fold(words).split()))).search(letters, start)

    if not (found := find(name, 0)):
        return ""
    ends = (after.start() for other in others if not names(name, other) and (after := find(other, found.end())))
    return re.split(r"[;|\n。]|\. \d+[.)] ", text[found.end() : min(ends, default=None)])[0][:200]
