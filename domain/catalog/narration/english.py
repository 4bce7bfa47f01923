"""Figures as they are said in English."""

import re

from domain.catalog.narration.wording import with_units_in_full
from domain.i18n import Language, month_name

_ONES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SMALL = [*_ONES, "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_ORDINALS |= {"twelve": "twelfth"}
_ALONE = r"(?<!\w)(?<![A-Z]-)(?<!\d[.,])"  # so not the figure in "A1" or "B-52"


def spell_out(text: str) -> str:
    months = "|".join(month_name(month, Language.EN) for month in range(1, 13))
    text = re.sub(r"\b(\d\d)(\d\d)[-–](\d\d)\b", r"\1\2–\1\3", text)
    text = re.sub(r"\b([Ii]n) (\d+)[-–](?=\d)", lambda m: f"{'From' if m[1] == 'In' else 'from'} {m[2]} to ", text)
    text = re.sub(r"(?<=\d)[-–](?=\d)", " to ", text)
    text = with_units_in_full(text, Language.EN)
    text = re.sub(r"\b([01]?\d|2[0-4]):([0-5]\d)\b", lambda m: _time(int(m[1]), int(m[2])), text)
    text = re.sub(rf"\b(?:the )?(\d\d?) ({months})\b", r"the \1th of \2", text)
    text = re.sub(r"\b(\d{1,9})(?:st|nd|rd|th)\b", lambda m: _ordinal(int(m[1])), text)
    text = re.sub(r"\b(\d{3}0)s\b", lambda m: re.sub("y$", "ie", _year(int(m[1]))) + "s", text)
    text = re.sub(rf"{_ALONE}(1\d|20)\d\d\b(?![.,]\d)", lambda m: _year(int(m[0])), text)
    text = re.sub(rf"{_ALONE}(\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,9}})(?:\.(\d+))?\b(?![.,]\d)", _figure, text)
    return text.replace(" & ", " and ")


def number(n: int) -> str:
    if n < 20:
        return _SMALL[n]
    if n < 100:
        return _TENS[n // 10 - 2] + (f"-{_SMALL[n % 10]}" if n % 10 else "")
    size, name = next(scale for scale in _SCALES if n >= scale[0])
    count, rest = divmod(n, size)
    return f"{number(count)} {name}" + (f"{' and' if rest < 100 else ''} {number(rest)}" if rest else "")


def _figure(found: re.Match[str]) -> str:
    whole = number(int(found[1].replace(",", "")))
    return f"{whole} point {' '.join(number(int(digit)) for digit in found[2])}" if found[2] else whole


def _ordinal(n: int) -> str:
    return re.sub(r"\w+$", lambda last: _ORDINALS.get(last[0], re.sub("y$", "ie", last[0]) + "th"), number(n))


def _year(year: int) -> str:
    century, rest = divmod(year, 100)
    if year % 1000 < 10:
        return number(year)
    return f"{number(century)} {_pair(rest) if rest else 'hundred'}"


def _pair(n: int) -> str:
    return f"oh {number(n)}" if n < 10 else number(n)


def _time(hour: int, minute: int) -> str:
    hour %= 24
    if minute == 0 and hour in (0, 12):
        return "noon" if hour else "midnight"
    part = "in the morning" if hour < 12 else "in the afternoon" if hour < 18 else "in the evening"
    return " ".join(filter(None, (number(hour % 12 or 12), _pair(minute) if minute else "", part)))
