"""Sums of money: "2tr5", "1,5 triệu", "500k", "$40", "1.234,50 €"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

import data
from domain.money import is_known_currency
from domain.text.numbers import DIGITS, SPACED_DIGITS, WORDS, parse_number
from domain.text.vocabulary import LETTER, Span, look_up, lowercase, words_pattern

_SIGN = rf"(?:{words_pattern('signs')}|(?:{'|'.join(data.table('currencies')['vnd']).lower()})(?!{LETTER}))"
_SIGN_BEFORE = re.compile(rf"(?<!{LETTER})(?<!\d)({_SIGN})\)?:?\s?$")
_CODE_OR_WORD = re.compile(r"\b(?:[Aa]ll|[Tt]ry|[Pp]en|[Gg]el|[Mm]ad|[Cc]op|[Rr]on|[Rr]ub|[Bb]am|ft)\b")
_STREET = re.compile(r"\d{1,3}(?: [A-ZĐ][^\W\dA-Z]+){2}")  # 20 Đồng Khởi, 12 Triệu Việt Vương


@dataclass(frozen=True, slots=True)
class WrittenMoney:
    amount: Decimal
    currencies: tuple[str, ...]  # none for "500k", and several for "$40", the likeliest first


def find_money(text: str, *, informal: bool = False) -> Iterator[tuple[Span, WrittenMoney]]:
    """Each number that has a currency or a multiple such as "k".

    `informal` is for what someone says that they can spend. It adds numbers in words, slang ("5 củ"), large round
    numbers with no unit, and ranges, which give their upper end.
    """
    lowered, taken = lowercase(_CODE_OR_WORD.sub(lambda word: "_" * len(word[0]), text)), 0
    for found in _pattern(informal).finditer(lowered):
        if (amount := _read_amount(found)) is None or (not informal and _STREET.match(text, found.start())):
            continue
        before = _SIGN_BEFORE.search(lowered, max(0, found.start() - 8), found.start())
        if before and before.start() < taken and (found["currency"] or len(found["number"]) < 3):
            before = None  # it is the last sum's, as in "200 usd 5 June" but not in "1 USD 120.00"
        sign = found["currency"] or (before[1] if before else "")
        if sign in ("đ", "d") and amount < 100 and (amount or informal):
            continue  # nights, as in "3N2Đ"
        is_round = amount >= 10_000 and (found["number"].endswith("000") or found["number"].count(".") > 1)
        if sign or found["multiple"] or (informal and is_round and not found["number"].startswith("0")):
            start, taken = max(taken, (before or found).start()), found.end()
            yield (start, taken), WrittenMoney(amount, currencies_of(sign))


def currencies_of(sign: str, *, informal: bool = True) -> tuple[str, ...]:
    """Those that a code, a sign or a name may stand for."""
    if is_known_currency(sign.upper()):
        return (sign.upper(),)
    sections = ("signs", "currencies", "informal_currencies") if informal else ("signs", "currencies")
    return next(filter(None, (look_up(section, lowercase(sign)) for section in sections)), ())


@cache
def _pattern(informal: bool) -> re.Pattern[str]:
    number, tail = rf"{SPACED_DIGITS}(?! ?k\b)|{DIGITS}", r"\d{1,3}"
    multiple, name, lower_end = words_pattern("multiples"), words_pattern("currencies"), ""
    if informal:
        multiple = f"(?:{multiple}|{words_pattern('informal_multiples')})"
        name = f"{words_pattern('informal_currencies')}|{name}"
        # In "tháng 5 500 usd" the space groups no thousands.
        number = rf"{WORDS}|{SPACED_DIGITS}(?:(?<=000)|(?<=[.,]\d\d))|{DIGITS}|\b(?:half a|n[ửu]a|a)(?= mill| tri| củ)"
        tail = rf"{WORDS}(?! (?!cho|m[ỗo]i|th[ôo]i|{multiple}|{name})\w)|{tail}"
        lower_end = rf"(?:(?<!/){DIGITS} ?(?:{multiple} ?)?(?:[-–~]|to|[đd][ếe]n|t[ớo]i) ?(?:{_SIGN} ?)?)?"
    # The tail is the 5 of "2tr5" and of "2 triệu 5", but not the 2 of "5 triệu 2 người".
    return re.compile(
        rf"{lower_end}(?P<number>{number})(?: ?(?P<multiple>{multiple})"
        rf"(?: ?(?P<half>{words_pattern('units', 'half')})"
        rf"|(?:(?<!k) (?!\w+ ?{words_pattern('units', 'counted', 'hours')}))?(?P<tail>{tail})(?![.,/:-]?\d)"
        rf"(?P<thousands> ?{words_pattern('multiples', '1000')})?)?)?"
        rf"(?:(?!\s{_SIGN}\d)\s?(?P<currency>{name}|{_SIGN}))?"
    )


def _read_amount(found: re.Match[str]) -> Decimal | None:
    written, multiple = found["number"], found["multiple"]
    number = parse_number({"a": "1", "half a": "0.5", "nửa": "0.5", "nua": "0.5"}.get(written, written))
    if number is None or not multiple:
        return number
    scale = int((look_up("multiples", multiple) or look_up("informal_multiples", multiple))[0])
    tail = "5" if found["half"] else found["tail"] or "0"
    tail = tail if tail.isdigit() else str(parse_number(tail))
    amount = number * scale + (int(tail) * 1000 if found["thousands"] else Decimal(f"0.{tail}") * scale)
    return Decimal(int(amount)) if amount == int(amount) else amount
