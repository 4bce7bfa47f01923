"""Opening hours as a sentence."""

import re
from collections import defaultdict
from datetime import date, timedelta

from domain.catalog.hours import WHOLE_DAY, Window, published_windows
from domain.catalog.narration.wording import say
from domain.i18n import Language, format_list, weekday_name

_A_MONDAY = date(2024, 1, 8)
_SAME_EVERY_WEEK = re.compile(r"(?:Mo|Tu|We|Th|Fr|Sa|Su|off|closed|24/7|\d\d?:\d\d|[-,; ])+")
_MIDNIGHT = WHOLE_DAY[1]


def opening_sentence(expression: str, language: Language) -> str:
    """Empty for hours that change with the season, the sun or holidays: better unsaid than said wrongly."""
    if not _SAME_EVERY_WEEK.fullmatch(expression):
        return ""
    week = [published_windows(expression, _A_MONDAY + timedelta(day), "") for day in range(7)]
    if all(windows == (WHOLE_DAY,) for windows in week):
        return say("always_open", language)
    days_of: dict[tuple[Window, ...], list[int]] = defaultdict(list)
    for day in range(7):
        if windows := _through_the_night(week[day - 1], week[day], week[(day + 1) % 7]):
            days_of[windows].append(day)
    parts = [f"{_days(days, language)}, {_times(windows, language)}" for windows, days in days_of.items()]
    return say("open", language, times=f"; {say('and', language)} ".join(parts)) if parts else ""


def _through_the_night(
    before: tuple[Window, ...], day: tuple[Window, ...], after: tuple[Window, ...]
) -> tuple[Window, ...]:
    """The small hours belong to the evening before them."""
    windows = list(day[1:] if _runs_on(before, day) else day)
    if _runs_on(day, after):
        windows[-1] = (windows[-1][0], after[0][1])
    return tuple(windows)


def _runs_on(day: tuple[Window, ...], after: tuple[Window, ...]) -> bool:
    return bool(day and after) and day[-1][1] == _MIDNIGHT and after[0][0] == 0 and WHOLE_DAY not in (*day, *after)


def _days(days: list[int], language: Language) -> str:
    names = [weekday_name(day, language) for day in range(7)]
    if len(days) == 7:
        return say("every_day", language)
    firsts = [day for day in days if (day - 1) % 7 not in days]
    if len(firsts) == 1 and len(days) > 2:
        last = names[(firsts[0] + len(days) - 1) % 7]
        return say("run_of_days", language, first=names[firsts[0]], last=last)
    return say("on_days", language, days=[names[day] for day in days])


def _times(windows: tuple[Window, ...], language: Language) -> str:
    if windows == (WHOLE_DAY,):
        return say("all_day", language)
    spans = [say("from_to", language, start=_clock(start), end=_clock(end)) for start, end in windows]
    return format_list(spans, language, most=None)


def _clock(minute: int) -> str:
    return f"{minute // 60}:{minute % 60:02}"
