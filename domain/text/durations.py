"""Lengths of time: "1h30", "1 tiếng rưỡi", "nửa tiếng", "an hour and a half", "1小时30分"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from domain.text.numbers import DIGITS, SMALL_WORDS, parse_number
from domain.text.vocabulary import LETTER, Span, look_up, lowercase, words_pattern

_HOURS, _MINUTES, _HALF = (words_pattern("units", unit) for unit in ("hours", "minutes", "half"))
_SHARE = rf"(?<!{LETTER}){words_pattern('shares')}"
_DURATION = re.compile(
    # A count in words needs its unit in full: "a m" is no minute.
    rf"(?:(?P<count>{DIGITS}|{SMALL_WORDS}(?=[ -]\w{{3}}))|(?P<share>{_SHARE})(?= \w{{3}})|\b(?=ti[ếe]ng {_HALF}))"
    rf"(?P<early_half> {_HALF})?[ -]?"
    rf"(?:{_MINUTES}|(?P<hours>{_HOURS})(?: ?(?P<half>{_HALF})"
    rf"|(?: and)? ?(?P<minutes>\d\d?|{SMALL_WORDS}) ?{_MINUTES}"
    rf"|(?: (?!\d+ ?{words_pattern('units', 'counted')}))?(?P<bare_minutes>[0-5]\d|\d(?! ?\w))(?![.,/:]?\d))?)"
)


def find_durations(text: str) -> Iterator[tuple[Span, int]]:
    """In minutes. "2h30" is a time of day too, and only the reader can tell which is meant."""
    for found in _DURATION.finditer(lowercase(text)):
        count = Decimal(look_up("shares", found["share"])[0]) if found["share"] else parse_number(found["count"] or "1")
        if count is not None and count < (100 if found["hours"] else 1000):
            count += Decimal("0.5") if found["half"] or found["early_half"] else 0
            minutes = parse_number(found["minutes"] or found["bare_minutes"] or "0") or 0
            yield found.span(), round(count * (60 if found["hours"] else 1) + minutes)
