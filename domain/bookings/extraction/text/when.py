"""Dates and times of day, as people write them. Dates are found in `bare` text."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time

from domain.bookings.extraction.draft import WrittenDate
from domain.bookings.extraction.text.words import any_of, bare, vocabulary
from domain.text.times import find_times
from domain.text.vocabulary import Span

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_NAMED = rf"(?P<name>{'|'.join([*_MONTHS, 'sept', *(month[:3] for month in _MONTHS)])})(?![a-z])\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?![\d:h])"
_SHORT_YEAR = r"(?P<short>\d\d)(?![\dh]|[:.]\d| ?[ap]m)"
_DATES = [
    re.compile(r"(?<!\d)(?<!\d[.,/:])" + pattern)
    for pattern in (
        r"(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        rf"{_DAY},? (?:thang|thg|th)\.? ?(?P<month>\d\d?)(?!\d)(?:(?:,? (?:nam )?|[,/]){_YEAR})?",
        rf"\b{_DAY}(?P<gap>[-/]?){_NAMED}(?P=gap){_SHORT_YEAR}",
        rf"\b{_DAY}(?: of |\. |[-/ ]?){_NAMED}(?:(?:, ?|[-/ ]?){_YEAR}| '?{_SHORT_YEAR}(?= *(?:$|\t|\d\d?:)))?",
        rf"\b{_NAMED} ?{_DAY}(?![\d:a-z])(?:(?:, ?| ){_YEAR})?",
        rf"(?<![a-z])(?P<a>\d\d?) ?(?P<gap>[-/.]) ?(?P<b>\d\d?) ?(?P=gap) ?(?:{_YEAR}|{_SHORT_YEAR})",
        r"(?<![a-z])(?P<a>\d\d|(?<=ngay )\d)(?P<gap>/)(?P<b>\d\d|(?<!24/)\d)(?![\d/a-z])",
    )
]
_WEEKDAYS = {bare(word): int(number) for number, words in vocabulary()["weekdays"].items() for word in words}
_WEEKDAY = re.compile(rf"({any_of(_WEEKDAYS)})[., ]+(?:ngay )?$")
# On a ticket these are no parts of the day: the outward or return leg, "to" without its accents, and a town.
_NO_PERIOD = re.compile(r"(?i)\b(?:chi[ềe]u(?= (?:[đd]i|v[ềe]))|toi\b(?! *(?:$|[,.\t]|ngay))|sa(?= pa))")
# "2h10p" is how long a ride takes, and "Midnight Tour" is a name.
_NO_TIME = re.compile(r"(?i:\d+h ?\d+ ?p(?:h|h[úu]t)?\b(?! (?:s[áa]ng|chi[ềe]u|t[ốo]i)))|[A-Z][a-z]+ [A-Z]")
_DAYS_LATER = re.compile(r" ?\(?\+([12])(?![\d:])")


@dataclass(frozen=True, slots=True)
class WrittenTime:
    clock: time
    days_later: int | None = None
    spoken: bool = False  # "2h10" may as well be a duration


def dates_in(line: str) -> Iterator[tuple[Span, WrittenDate, bool | None]]:
    """With each, whether it shows that this writer puts the day first."""
    for pattern in _DATES:
        for found in pattern.finditer(line):
            if written := _date(found, line[max(0, found.start() - 20) : found.start()]):
                yield found.span(), *written
                line = blanked(line, found.span())


def times_in(line: str) -> Iterator[tuple[Span, WrittenTime]]:
    for (start, end), clock in find_times(_NO_PERIOD.sub(lambda word: "_" * len(word[0]), line)):
        if not _NO_TIME.match(line, start):
            later = _DAYS_LATER.match(line, end)
            written = WrittenTime(clock.time, int(later[1]) if later else None, clock.may_be_duration)
            yield (start, later.end() if later else end), written


def blanked(line: str, span: Span) -> str:
    return line[: span[0]] + " " * (span[1] - span[0]) + line[span[1] :]


def _date(found: re.Match[str], before: str) -> tuple[WrittenDate, bool | None] | None:
    parts = found.groupdict()
    year = int(parts["year"]) if parts.get("year") else 2000 + int(parts["short"]) if parts.get("short") else None
    two_ways, day_first = False, None
    if parts.get("a"):
        day, month = int(parts["a"]), int(parts["b"])
        if day > 12 or parts["gap"] == ".":
            day_first = True
        if month > 12:
            day, month, day_first = month, day, False
        two_ways = day_first is None and day != month
    else:
        day = int(parts["day"])
        month = int(parts.get("month") or 1 + [name[:3] for name in _MONTHS].index(parts["name"][:3]))
    if not (1 <= month <= 12 and 1 <= day <= monthrange(year or 2000, month)[1]):
        return None
    weekday = _WEEKDAY.search(before)
    return WrittenDate(day, month, year, two_ways, _WEEKDAYS.get(weekday[1]) if weekday else None), day_first
