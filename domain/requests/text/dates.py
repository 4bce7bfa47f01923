"""When a trip starts and ends: "12-14/6", "thứ 6 tuần sau", "mùng 2 Tết", "April 3 to 6"."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from domain.requests.text import calendar
from domain.requests.text.sentence import Found, Sentence

_COUNTED = r"(?!(?:DAY|NIGHT|WEEK|PERSON|ADULT|KINS?:\w+|COUPLE|AGE|MONEY|n|d) )"
_DAY = r"(\d\d?) (?:(?:st|nd|rd|th) )?"
_YEAR = r"(?:(?:, |YEAR |nam |PLAIN )?(20\d\d|NEXT_YEAR) )?"
_UNTIL = r"(?:-|>|TO|GO|RETURN|AND) (?:WEEKDAY:\d )?(?:DAY |TITLE )?"
_MONTH = r"MONTH[ :](\d\d?) "
_GOING_TO = ("về", "ve")  # before a place, it need not mean going home
_LUNAR = r"(LUNAR )?"
_BEFORE_THE_LAST_DAY = {"DAY", "TITLE", "DATE", "PLACE", "HUB", "IN", "CLOCK", "on", "by", "of", "home", "before"}
_BEFORE_THE_LAST_DAY |= {"morning", "afternoon", "evening", "NIGHT", "sang", "chieu", "toi", "luc", "truoc"}

Resolve = Callable[..., date]  # from the day to count from, and a pattern's groups


@dataclass(frozen=True, slots=True)
class _Form:
    pattern: str
    resolve: Resolve
    order: tuple[int, ...] = ()  # the groups to pass, when not all and in order
    until: tuple[int, ...] = ()  # those that give the end of a range
    exact: bool = True
    at_tet: bool = False  # only in a text that names Tết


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
    _Form(r"LUNAR_DAY (\d\d?) (?!MONTH|/ )|(2\d|30) (?=MOON:1/1 )", calendar.of_tet, at_tet=True),
    _Form(rf"(?:(?<=DATE - )|(?<=DATE GO )|(?<=DATE TO ))(\d\d?) {_COUNTED}(?!MONTH|/ )", calendar.of_tet, at_tet=True),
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
    is_return_dated: bool = False  # the end is the date of the way home


@dataclass(frozen=True, slots=True)
class _Mention:
    form: _Form
    found: Found

    def day(self, since: date) -> date:
        groups = self.found.groups
        return self.form.resolve(since, *(groups[at] for at in self.form.order or range(len(groups))))


def read_dates(sentence: Sentence, today: date) -> Dates:
    is_tet = bool(sentence.find("MOON:1/1 ")) and bool(sentence.find(r"LUNAR_DAY |(?:2\d|30) MOON:1/1 "))
    forms = (form for form in _FORMS if is_tet or not form.at_tet)
    mentions = [_Mention(form, found) for form in forms for found in sentence.take(form.pattern, "DATE")]
    if not mentions:
        return Dates()
    week = next((each for each in mentions if each.form.resolve in (calendar.weekend, calendar.week)), None)
    if week and sum(map(_is_a_bare_weekday, mentions)) > 1:  # "next weekend, up on Friday and back on Sunday"
        mentions.remove(week)
        today = max(today, week.day(today) - timedelta(week.day(today).weekday()))
    month = next((each for each in mentions if each.form.resolve is calendar.month), None)
    is_numbered = all(each is month or each.form.resolve is calendar.day_of_month for each in mentions)
    if (
        month
        and len(mentions) > 1
        and (is_numbered or all(each is month or _is_a_bare_weekday(each) for each in mentions))
    ):
        with suppress(ValueError, OverflowError):  # "in August, Friday to Sunday" and "in late May, from the 20th"
            today = max(today, month.day(today).replace(day=1) if is_numbered else month.day(today))
            mentions.remove(month)
    first, last = _ends(sentence, mentions)
    dated = next((each for each in mentions if each.form.resolve in (calendar.on, calendar.before)), None)
    if dated and dated not in (first, last) and _is_a_bare_weekday(first):
        with suppress(ValueError, OverflowError):  # "6-7/11, in on Saturday and home on Sunday"
            today = max(today, dated.day(today) - timedelta(1))
    try:
        start = first.day(today)
        if last and last.found.start < first.found.start and first.form.resolve is calendar.day_of_month:
            start = first.day(last.day(today) - timedelta(28))  # "home on 20 June, arriving on the 6th"
        if last and {first.form.resolve, last.form.resolve} == {calendar.on} and (last.day(today) - start).days > 365:
            start = first.day(last.day(today) - timedelta(364))  # "from 14/12 to 29/12/2027" has one year for both
        if last and _is_a_bare_weekday(first) and last.form.resolve is calendar.on:
            start = first.day(last.day(today) - timedelta(6))  # "Friday to Sunday 16 May"
        is_return_dated = _leg(sentence, last.found) == "RETURN" if last else _is_return(sentence, first.found.start)
        if first.form.until and not (last and is_return_dated):
            return Dates(start, calendar.on(start, *(first.found.groups[at] for at in first.form.until)))
        if last is None and is_return_dated:
            return Dates(end=start, is_return_dated=True)
        if first.form.resolve in (calendar.month, calendar.in_month) and not first.form.exact:
            start = calendar.saturday(start) if any(sentence.each("WEEKEND", "LONG_WEEKEND")) else start
        if not first.form.exact:
            sentence.guess("date", "start_date", typed=first.found.typed, date=f"{start:%d/%m/%Y}")
        if last is None:
            return Dates(start)
        end = last.day(today)
        # "30/12 - 2/1" runs into the next year, but "20/4 - 18/4" is a slip, not a trip of 364 days.
        end = last.day(start) if end < start and (last.day(start) - start).days < 180 else end
        return Dates(start, end, is_return_dated=is_return_dated)
    except (ValueError, OverflowError):
        return Dates(impossible=sentence.typed(first.found.start, (last or first).found.end))


def _is_a_bare_weekday(mention: _Mention) -> bool:
    return mention.form.resolve is calendar.weekday and len(mention.found.groups) == 1


def _ends(sentence: Sentence, mentions: list[_Mention]) -> tuple[_Mention, _Mention | None]:
    """Two dates with "to" or "back" between them, or else the most telling one."""
    kept: list[_Mention] = []
    for mention in mentions[:8]:  # "Friday 20/3" is one date
        if not any(_touch(sentence, mention.found, other.found) for other in kept):
            kept.append(mention)
    ordered = sorted(kept, key=lambda mention: mention.found.start)
    homeward = [each for each in ordered if each.form.exact and _leg(sentence, each.found) == "RETURN"]
    is_dated = any(each.form.exact and each.form.resolve is not calendar.weekday for each in kept)
    for first, last in pairwise(ordered):
        between = {sentence.kind(at) for at in range(first.found.end, last.found.start)} - {"DATE", "DAY", "TITLE"}
        joined = len(between) == 1 and between <= {"-", ">", "TO", "GO", "AND", "+"}
        weekdays = first.form.resolve is last.form.resolve is calendar.weekday
        leaves = sentence.kind(last.found.end) == "RETURN" or _is_until(sentence, last.found.start)
        if not first.form.exact and first.form.resolve is not calendar.weekday and not _leg(sentence, first.found):
            leaves = leaves and "FROM" not in between  # "Tết, khởi hành 7/2" only tells the occasion first
        gap = [sentence.kind(at) for at in range(first.found.end, last.found.start)]
        joined |= gap[:2] in (["TO", "PLACE"], [">", "PLACE"]) and len(gap) < 4  # "Hanoi 6 March to Saigon 15 March"
        if is_dated and (weekdays or (first.form.resolve is calendar.weekday and last.form.until)):
            continue
        if last.form.exact and (joined or leaves or last in homeward or (weekdays and between <= {","})):
            # The way home settles the end, whatever dates come between.
            return first, max([last, *homeward], key=ordered.index)
    if homeward and (outward := [each for each in ordered if _leg(sentence, each.found) == "ARRIVE"]):
        return outward[0], homeward[0]  # the way home was told first
    return next((each for each in kept if sentence.kind(each.found.start - 1) != "TO"), kept[0]), None


def _leg(sentence: Sentence, found: Found) -> str:
    """ARRIVE or RETURN, by the nearest such word before a date in its clause, or else after it."""
    clause = sentence.clause(found.start)
    start = clause.start
    while sentence.typed(start - 1, start) in ("(", ")"):
        start = sentence.clause(start - 1).start
    for side in (range(found.start - 1, start - 1, -1), range(found.end, clause.stop)):
        for at in side:
            if sentence.kind(at) in ("ARRIVE", "RETURN"):
                is_the_way_there = sentence.kind(at + 1) == "PLACE" and sentence.typed(at, at + 1).lower() in _GOING_TO
                return "" if is_the_way_there else sentence.kind(at)
            if sentence.kind(at) in ("ALREADY", "AND"):
                break
    return ""


def _touch(sentence: Sentence, one: Found, other: Found) -> bool:
    if sentence.terms[one.start].phrases and sentence.terms[other.start].phrases:
        return False
    if one.start > other.start and sentence.kind(one.end) == "RETURN" and sentence.kind(one.start - 1) == ",":
        return False  # "16/1, Chủ nhật về"
    gap = range(min(one.end, other.end), max(one.start, other.start))
    return len(gap) < 2 and all(sentence.kind(at) in (",", "DAY", "TITLE") for at in gap)


def _is_until(sentence: Sentence, at: int) -> bool:
    lead = at - 1 - (sentence.kind(at - 1) in ("DAY", "on"))
    words = [word.bare for word in sentence.terms[lead].words]
    leaves = sentence.kind(lead) == "FROM" and words[-1] not in ("from", "tu")
    return leaves or sentence.kind(lead) == "TO" or words[0] in ("den", "toi")


def _is_return(sentence: Sentence, at: int) -> bool:
    """As in "back by 5 May" and "fly out of Saigon on the evening of 5 May". "Về Huế ngày 5/5" is the way there."""
    before = [sentence.kind(at - step) for step in range(1, 10)]
    lead = next((step for step, kind in enumerate(before) if kind not in _BEFORE_THE_LAST_DAY), 0)
    is_the_way_there = "PLACE" in before[:lead] and sentence.typed(at - lead - 1, at - lead).lower() in _GOING_TO
    return before[lead] == "RETURN" and not is_the_way_there
