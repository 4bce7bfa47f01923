"""When a trip starts and ends: "12-14/6", "thứ 6 tuần sau", "mùng 2 Tết", "April 3 to 6"."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from domain.requests.text import calendar
from domain.requests.text.sentence import Found, Sentence

_COUNTED = r"(?!(?:DAY|NIGHT|WEEK|PERSON|ADULT|KINS?:\w+|COUPLE|AGE|MONEY|n|d) )"
_DAY = r"(\d\d?) (?:(?:st|nd|rd|th) )?"
_YEAR = r"(?:(?:, |YEAR |nam |PLAIN )?(20\d\d|NEXT_YEAR) )?"
_UNTIL = r"(?:-|>|TO|GO|RETURN|AND) (?:DAY |TITLE )?"
_MONTH = r"MONTH[ :](\d\d?) "
_LUNAR = r"(LUNAR )?"

Resolve = Callable[..., date]  # from the day to count from, and a pattern's groups


@dataclass(frozen=True, slots=True)
class _Form:
    pattern: str
    resolve: Resolve
    order: tuple[int, ...] = ()  # the groups to pass, when not all and in order
    until: tuple[int, ...] = ()  # those that give the end of a range
    exact: bool = True


# The more telling forms come first: they take their terms, and outrank a vaguer date beside them.
_FORMS = (
    _Form(r"(\d{4}) [-/] (\d\d?) [-/] (\d\d?) ", calendar.on, (2, 1, 0)),
    _Form(r"(\d\d?) - (\d\d?) - (\d{4}) |(\d\d?)\.(\d\d?)\.(\d{4}) ", calendar.on_first_given),
    _Form(
        rf"(?<!/ )(\d\d?) {_UNTIL}(\d\d?) / (\d\d?) (?:/ (\d{{4}}|\d\d) )?", calendar.before, (0, 1, 2, 3), (1, 2, 3)
    ),
    _Form(rf"(?!1 / 2 DAY)(\d\d?) / (\d\d?) (?:/ (\d{{4}}|\d\d) )?{_LUNAR}", calendar.on),
    _Form(rf"DAY (?<!\d DAY )(\d\d?)(?:\.| - )(\d\d?) {_COUNTED}(?!MONTH)", calendar.on),
    _Form(rf"(1[3-9]|[23]\d)(?:\.| - )(0?[1-9]|1[0-2]) {_COUNTED}(?!MONTH|/ )", calendar.on),
    _Form(r"(?:LUNAR_DAY (\d\d?)|(2\d|30)) MOON:1/1 |MOON:1/1 (?:[^ ]+ )?LUNAR_DAY (\d\d?) ", calendar.of_tet),
    _Form(rf"(?<!MONTH ){_DAY}{_UNTIL}{_DAY}(?:of )?{_MONTH}{_YEAR}", calendar.before, (0, 1, 2, 3), (1, 2, 3)),
    _Form(rf"MONTH:(\d+) {_DAY}{_UNTIL}{_DAY}{_COUNTED}(?!MONTH){_YEAR}", calendar.on, (1, 0, 3), (2, 0, 3)),
    _Form(rf"MONTH:(\d+) (?:TITLE )?{_DAY}{_COUNTED}{_YEAR}", calendar.on, (1, 0, 2)),
    _Form(rf"{_DAY}(?:of )?{_MONTH}{_YEAR}{_LUNAR}", calendar.on),
    _Form(r"(?:DAY (?<!\d DAY )|LUNAR_DAY )(\d\d?) MONTHS:(\d) ", calendar.in_month, (1, 0)),
    _Form(
        rf"DAY (?<!\d DAY )(\d\d?) {_COUNTED}(?![:h-] |MONTH)|TITLE (\d\d?) (?:st|nd|rd|th) {_COUNTED}",
        calendar.day_of_month,
    ),
    _Form(r"OFFSET:(\d) ", calendar.days_on),
    _Form(r"(\d\d?) (DAY|WEEK) LATER ", calendar.days_on),
    _Form(r"(?:^|FROM |starting |(?<=DAY ))IN (\d\d?) (WEEK) |IN (\d\d?) (DAY|WEEK) time ", calendar.days_on),
    _Form(r"WEEKDAY:(\d) (?=(?:[^ ]+ )?WEEKDAY:\d WEEK:(\d) )", calendar.weekday),
    _Form(r"WEEKDAY:(\d) (?:, |of )?WEEK(?:END)?:(\d) ", calendar.weekday),
    _Form(r"WEEK(?:END)?:(\d) (?:[^ ]+ ){0,2}?WEEKDAY:(\d) ", calendar.weekday, (1, 0)),
    _Form(r"(NEXT) WEEKDAY:(\d) ", calendar.weekday, (1, 0), exact=False),
    _Form(r"WEEKDAY:(\d) ", calendar.weekday),
    _Form(r"(SOLAR|MOON):(\d+)/(\d+) (?:(20\d\d) )?", calendar.holiday, exact=False),
    _Form(r"WEEKEND:(\d) ", calendar.weekend, exact=False),
    _Form(r"WEEK:(\d) ", calendar.week, exact=False),
    _Form(rf"(?:PART:(\d+) (?:- )?)?{_MONTH}(?:/ (?=20))?{_YEAR}", calendar.month, exact=False),
    _Form(r"(?:PART:(\d+) )?MONTHS:(\d) ", calendar.in_month, (1, 0), exact=False),
)


@dataclass(frozen=True, slots=True)
class Dates:
    start: date | None = None
    end: date | None = None
    impossible: str | None = None  # as typed: "31/2"


@dataclass(frozen=True, slots=True)
class _Mention:
    form: _Form
    found: Found

    def day(self, since: date) -> date:
        groups = self.found.groups
        return self.form.resolve(since, *(groups[at] for at in self.form.order or range(len(groups))))


def read_dates(sentence: Sentence, today: date) -> Dates:
    mentions = [_Mention(form, found) for form in _FORMS for found in sentence.take(form.pattern, "DATE")]
    if not mentions:
        return Dates()
    first, last = _ends(sentence, mentions)
    try:
        start = first.day(today)
        if first.form.until:
            return Dates(start, calendar.on(start, *(first.found.groups[at] for at in first.form.until)))
        if last is None and _is_return(sentence, first.found.start):
            return Dates(end=start)
        if first.form.resolve in (calendar.month, calendar.in_month) and not first.form.exact:
            start = calendar.saturday(start) if any(sentence.each("WEEKEND", "LONG_WEEKEND")) else start
        if not first.form.exact:
            sentence.guess("date", "start_date", typed=first.found.typed, date=f"{start:%d/%m/%Y}")
        if last is None:
            return Dates(start)
        end = last.day(today)
        # "30/12 - 2/1" runs into the next year, but "20/4 - 18/4" is a slip, not a trip of 364 days.
        return Dates(start, last.day(start) if end < start and (last.day(start) - start).days < 180 else end)
    except (ValueError, OverflowError):
        return Dates(impossible=sentence.typed(first.found.start, (last or first).found.end))


def _ends(sentence: Sentence, mentions: list[_Mention]) -> tuple[_Mention, _Mention | None]:
    """Two dates with "to" or "back" between them, or else the most telling one."""
    kept: list[_Mention] = []
    for mention in mentions[:8]:  # "Friday 20/3" is one date
        if not any(_touch(sentence, mention.found, other.found) for other in kept):
            kept.append(mention)
    ordered = sorted(kept, key=lambda mention: mention.found.start)
    for first, last in pairwise(ordered):
        between = {sentence.kind(at) for at in range(first.found.end, last.found.start)} - {"DATE", "DAY", "TITLE"}
        joined = len(between) == 1 and between <= {"-", ">", "TO", "GO", "AND", "+"}
        weekdays = first.form.resolve is last.form.resolve is calendar.weekday and between <= {","}
        leaves = sentence.kind(last.found.end) == "RETURN" or _is_until(sentence, last.found.start)
        if last.form.exact and (joined or weekdays or leaves or _is_return(sentence, last.found.start)):
            return first, last
    return kept[0], None


def _touch(sentence: Sentence, one: Found, other: Found) -> bool:
    if sentence.terms[one.start].phrases and sentence.terms[other.start].phrases:
        return False
    gap = range(min(one.end, other.end), max(one.start, other.start))
    return len(gap) < 2 and all(sentence.kind(at) in (",", "DAY", "TITLE") for at in gap)


def _is_until(sentence: Sentence, at: int) -> bool:
    lead = at - 1 - (sentence.kind(at - 1) in ("DAY", "on"))
    return sentence.kind(lead) in ("TO", "FROM") or sentence.terms[lead].words[0].bare in ("den", "toi")


def _is_return(sentence: Sentence, at: int) -> bool:
    before = (sentence.kind(at - step) for step in (1, 2, 3))
    return next((kind for kind in before if kind not in ("DAY", "on", "by", "TITLE", "DATE", "home")), "") == "RETURN"
