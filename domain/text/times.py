"""Times of day: "19:30", "7h30 tối", "7 rưỡi", "8 giờ kém 15", "half past seven", "7.30pm", "noon"."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

from domain.text.numbers import SMALL_WORDS, parse_number
from domain.text.vocabulary import LETTER, Span, look_up, lowercase, words_pattern

_NUMBER = rf"(?:\d\d?(?!\d)|{SMALL_WORDS})"
_PERIOD = words_pattern("periods")
_TIME = re.compile(
    # The "t" is that of 2027-05-08T19:30, and the "+" begins an offset from UTC.
    r"(?<![\d+a-su-z])(?<!\d[.:])(?:(?<!\d,)|(?<=[:.h]\d\d,))"
    rf"(?:(?<!{LETTER})(?:(?:12 ?)?(?P<named>{words_pattern('times')}))|"
    rf"(?:(?:(?P<fraction>half(?= past)|(?:a )?quarter)|(?P<past>{_NUMBER})(?= past)) (?P<side>past|to) )?"
    rf"(?P<hour>{_NUMBER})"
    r"(?:(?P<colon>:| : )(?P<minute>[0-5]\d)(?::[0-5]\d)?|\.(?P<dotted>[0-5]\d)(?!\.\d)|(?P<oclock> ?o['’ ]?clock)"
    rf"|(?P<unit>(?<=\d) ?h|(?<=\d)g(?=\d)| ?gi[ờo])(?!{LETTER})"
    rf"(?: ?(?P<spoken>[0-5]\d(?![/:]?\d)|{_NUMBER}(?= ?ph[úu]t)|{SMALL_WORDS}(?= {_PERIOD}))"
    rf"(?: ?(?:ph[úu]t|ph|p(?!\.m))(?!{LETTER}))?)?"
    rf"|(?<=[a-z])[ -](?P<worded>{SMALL_WORDS})(?= ?[ap]\.?m\b)|g\b|(?![.,:]\d))"
    rf"(?: ?(?P<half>r[ưu][ỡởo]i)\b| k[ée]m (?P<before>{_NUMBER})(?: ph[úu]t)?)?(?!:?\d))"
)
# In "sáng 8h chiều 5h" and "7h toi 9h", the word between the two times is not the first one's.
_AFTER = re.compile(rf" ?(?!\w{{3,5}} \d\d? ?(?:h|gi[ờo]|:)(?!{LETTER}))({_PERIOD})")
_MINUTES_LONG = re.compile(r" ?(?:m|mins?|minutes)\b")
_LEAD = re.compile(r"(?:^|\b(?:at|by|to|from|until|till|before|after|around|l[úu]c) |: )$")
# The first hour of the twelve that each period covers: "1 giờ trưa" is 13:00, and "1 giờ đêm" 01:00.
_FIRST_HOUR = {"am": 0, "midday": 6, "pm": 12, "evening": 13, "night": 17}


@dataclass(frozen=True, slots=True)
class ClockTime:
    time: datetime.time
    is_exact: bool  # "5pm" and "05:00" are, and "5h" may be in either half of the day
    has_period: bool = False  # such as "pm" or "tối"
    may_be_duration: bool = False  # "2h10"
    is_bare: bool = False  # "7" or "7.30", which only its context makes a time

    def not_before(self, hour: int) -> datetime.time:
        """After noon, if it may be in either half of the day and would otherwise come before this hour."""
        is_later = not self.is_exact and self.time.hour < min(hour, 12)
        return self.time.replace(hour=self.time.hour + 12 * is_later)


def find_times(text: str, *, bare: bool = False) -> Iterator[tuple[Span, ClockTime]]:
    """With `bare`, also each number that could be a time."""
    text = lowercase(text)
    for found in _TIME.finditer(text):
        if found["named"]:
            yield found.span(), ClockTime(datetime.time(int(look_up("times", found["named"])[0])), True, True)
            continue
        is_bare = not any(found[mark] for mark in ("side", "colon", "oclock", "unit", "half", "before"))
        after = _AFTER.match(text, found.end())
        if after and is_bare:
            after = after if _makes_a_time(after[1], text[max(0, found.start() - 8) : found.start()]) else None
            is_bare = not after
        is_length = found["spoken"] and _MINUTES_LONG.match(text, found.end())
        if (bare or not is_bare) and not is_length and (clock := _read_clock(found, after and after[1], is_bare)):
            yield (found.start(), (after or found).end()), clock


def _makes_a_time(period: str, before: str) -> bool:
    """ "7pm" and "at 7 in the evening" are times. "2 đêm", "2 chiều" and "day 2 in the morning" are not."""
    is_english_phrase = period.startswith(("in", "at", "this", "tonight"))
    return bool(re.fullmatch(r"[ap]\.?m\.?", period) or (is_english_phrase and _LEAD.search(before)))


def _read_clock(found: re.Match[str], period: str | None, is_bare: bool) -> ClockTime | None:
    def number(*groups: str) -> int:
        return int(parse_number(next(filter(None, map(found.group, groups)), "0")) or 0)

    hour, minute = number("hour"), number("minute", "dotted", "spoken", "worded", "past")
    if found["half"] or found["fraction"]:
        minute = 15 if "quarter" in (found["fraction"] or "") else 30
    if hour > 23 or minute > 59:
        return None
    is_exact = bool(period) or hour > 12 or found["hour"].startswith("0")
    if period and 0 < hour <= 12:
        first = _FIRST_HOUR[look_up("periods", period)[0]]
        hour = first + (hour - first) % 12
    hour, minute = divmod(hour * 60 + (-minute if found["side"] == "to" else minute) - number("before"), 60)
    may_be_duration = bool(found["unit"]) and not (period or found["before"])
    return ClockTime(datetime.time(hour % 24, minute), is_exact, bool(period), may_be_duration, is_bare)
