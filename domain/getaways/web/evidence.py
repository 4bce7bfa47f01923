"""Whether a claim stands in a text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from typing import Any

import data
from domain.money import Money
from domain.text.normalize import fold

_UNSPACED = re.compile("[\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff]")  # Thai, Korean, Japanese and Chinese
_TRAIN_NUMBER = re.compile(r"([A-Z]{1,4})[ -]?(\d{1,5})")
_NUMBER = r"(?<![\d.,])\d+(?:[.,]\d+| \d{3}(?!\d))*"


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


def durations_in(text: str) -> Iterator[int]:
    """In minutes: "2h30", "1,5 giờ", "1小时30分", "45 min"."""
    hour, minute, half = (_any_of(_words()[unit]) for unit in ("hours", "minutes", "half"))
    hours = rf"(\d{{1,2}}(?:[.,]\d+)?) ?{hour}(?: ?({half})|(?: and)? ?(\d{{1,2}}) ?{minute}|(\d\d)(?!\d))?"
    for found in re.finditer(rf"(?<![\d.,])(?:{hours}|(\d{{1,3}}) ?{minute})", _plain(text)):
        whole, and_a_half, *minutes = found.groups()
        rest = 30 if and_a_half else sum(int(part) for part in minutes if part)
        yield round(float(whole.replace(",", ".")) * 60 if whole else 0) + rest


def has_price(text: str, price: Money) -> bool:
    """Beside its currency, and not as a bound such as "under 500.000đ", which is someone's budget."""
    words, text = _words(), _plain(text)
    sign = _any_of([price.currency.lower(), *words["currencies"].get(price.currency, ())])
    pattern = rf"(?:(?<![a-z])({sign}) ?)?({_NUMBER}) ?({_any_of(words['multiples'])})? ?({sign})?"
    for found in re.finditer(pattern, text):
        before, digits, multiple, after = found.groups()
        is_money = before or after or (multiple and price.currency == "VND")
        is_bound = re.search(rf"{_any_of(words['bounds_before'])} ?$", text[: found.start()]) or re.match(
            rf" ?{_any_of(words['bounds_after'])}", text[found.end() :]
        )
        if is_money and not is_bound and _number(digits) * words["multiples"].get(multiple, 1) == price.amount:
            return True
    return False


def passage_on(name: str, text: str, others: Iterable[str]) -> str:
    """From a name to the next of the others, or else to the end of its line or list item."""
    text = _plain(text)
    letters = "".join(fold(letter)[:1] or " " for letter in text)  # folded, and still in step with the text

    def find(words: str, start: int) -> re.Match[str] | None:
        return re.compile(" +".join(map(re.escape, fold(words).split()))).search(letters, start)

    if not (found := find(name, 0)):
        return ""
    ends = (after.start() for other in others if not names(name, other) and (after := find(other, found.end())))
    return re.split(r"[;|\n。]|\. \d+[.)] ", text[found.end() : min(ends, default=None)])[0][:200]


def _number(digits: str) -> Decimal:
    """A mark before exactly three digits parts thousands."""
    whole = re.sub(r"[., ](?=\d{3}(?!\d))", "", digits).replace(",", ".")
    return Decimal(whole) if whole.count(".") <= 1 else Decimal(0)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _any_of(words: Iterable[str]) -> str:
    """A word in letters must end there."""
    ordered = sorted(words, key=len, reverse=True)
    is_lettered = {word: word[-1].isalpha() and not _UNSPACED.search(word) for word in ordered}
    return "(?:{})".format("|".join(re.escape(word) + r"(?![^\W\d])" * is_lettered[word] for word in ordered))


@cache
def _words() -> dict[str, Any]:
    words: dict[str, Any] = data.table("vocabulary/getaways_search")["words"]
    return words
