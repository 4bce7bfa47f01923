"""Numbers in digits and in words: "1.234,50", "1,234.50", "hai mươi lăm", "two hundred"."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from domain.text.vocabulary import LETTER, Span, look_up, lowercase, words_pattern


def _numerals(values: Iterable[int]) -> str:
    return words_pattern("numerals", *map(str, values))


_ONES, _TEN, _HUNDRED = _numerals(range(1, 10)), _numerals([10]), _numerals([100])
_TENS = rf"(?:(?:{_ONES} |\d )?{_TEN}|{_numerals(range(20, 100, 10))})(?:[ -]{_ONES})?"
# Without accents, "bay gio" is "now" and "sau gio" is "after hours", unless the rest of a time follows.
_IDIOM = r"(?:bay|sau) gi[oờ](?! (?:ruoi|kem|sang|chieu|toi(?! \w)))"
SMALL_WORDS = rf"(?<!{LETTER})(?!{_IDIOM})(?:{_TENS}|{_numerals(range(11, 20))}|{_ONES})"
WORDS = rf"(?:(?<!{LETTER})(?:{_ONES} |\d )?{_HUNDRED}(?:(?: and| linh| l[ẻe])? {SMALL_WORDS})?|{SMALL_WORDS})"
DIGITS = r"(?<!\d)(?<!\d[.,])\d{1,18}(?:[.,'’]\d{1,18}){0,6}(?![.,]?\d)"
SPACED_DIGITS = r"(?<![\d/:.,-])[1-9]\d{0,2}(?: \d{3}){1,4}(?:[.,]\d\d?)?(?![.,]?\d)"

_NUMERAL = re.compile(rf"\d|(?<!{LETTER}){words_pattern('numerals')}")
_GROUPED = re.compile(r"([1-9]\d*([.,'’ ])(?:\d{2,3}\2)*\d{3}|\d+)(?:(?!\2)[.,](\d+))?")


def find_numbers(text: str) -> Iterator[tuple[Span, Decimal]]:
    """Those in digits. A numeral in words is an everyday word too, so it counts only beside a unit."""
    for found in re.finditer(DIGITS, text):
        if (number := parse_number(found[0])) is not None:
            yield found.span(), number


def parse_number(text: str) -> Decimal | None:
    """A mark before exactly three digits groups thousands. Any other is the decimal sign."""
    if digits := _GROUPED.fullmatch(text):
        return Decimal(re.sub(r"\D", "", digits[1]) + (f".{digits[3]}" if digits[3] else ""))
    if not re.fullmatch(WORDS, text := lowercase(text)):
        return None
    words = _NUMERAL.findall(text)
    return Decimal(join_numerals(int(word if word.isdigit() else look_up("numerals", word)[0]) for word in words))


def join_numerals(values: Iterable[int]) -> int:
    """2, 10, 5 ("hai mươi lăm") is 25, and 2, 100 is 200. Of "hai ba", two or three, the last stands."""
    hundreds = rest = 0
    for value in values:
        if value == 100:
            hundreds, rest = (rest or 1) * 100, 0
        elif value == 10 and 1 < rest < 10:
            rest *= 10
        else:
            rest = rest + value if rest % 10 == 0 and value < 10 else value
    return hundreds + rest
