"""The day that each way of saying a date means. Parts come as typed, "" when left out; a bad one is a ValueError."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from domain.catalog.lunar_calendar import solar_date

_SATURDAY = 5


def on(since: date, day: str, month: str, year: str = "", lunar: str = "") -> date:
    """Day first, unless that cannot be. Without a year, the next time that it comes round."""
    if int(month) > 12:
        day, month = month, day
    if not (1 <= int(month) <= 12 and 1 <= int(day) <= 31):
        raise ValueError(day, month)
    date_in = solar_date if lunar else date
    if year:
        return date_in(_year(since, year), int(month), int(day))
    for candidate in range(since.year - 1, since.year + 2):
        with suppress(ValueError):
            if (found := date_in(candidate, int(month), int(day))) >= since:
                return found
    raise ValueError(day, month)


def on_first_given(since: date, *parts: str) -> date:
    return on(since, *_given(parts))


def before(since: date, day: str, last_day: str, month: str, year: str) -> date:
    """The start of a range that gives only its end's month: "12-14/6", "30-2/5"."""
    end = on(since, last_day, month, year)
    return (end if int(day) <= end.day else end.replace(day=1) - timedelta(1)).replace(day=int(day))


def day_of_month(since: date, *parts: str) -> date:
    day = int(_given(parts)[0])
    return _first_of_month(since, day < since.day).replace(day=day)


def days_on(since: date, *parts: str) -> date:
    return since + timedelta(int(_given(parts)[0]) * (7 if "WEEK" in parts else 1))


def weekday(since: date, day: str, weeks: str = "") -> date:
    if not weeks:
        return since + timedelta((int(day) - since.weekday()) % 7)
    return since + timedelta(int(day) - since.weekday() + 7 * (1 if weeks == "NEXT" else int(weeks)))


def weekend(since: date, weeks: str = "0") -> date:
    return max(since, weekday(since, str(_SATURDAY), weeks))


def saturday(since: date) -> date:
    return weekday(since, str(_SATURDAY))


def season(since: date, first_month: str, year: str = "", *, is_next: bool) -> date:
    """Its first day, or tomorrow while it lasts."""
    if year:
        return max(since + timedelta(1), on(since, "1", first_month, year))
    tomorrow = since + timedelta(1)
    return tomorrow if (tomorrow.month - int(first_month)) % 12 < 3 and not is_next else on(tomorrow, "1", first_month)


def week(since: date, weeks: str) -> date:
    return max(since + timedelta(1), weekday(since, "0", weeks))


def month(since: date, day: str, number: str, year: str) -> date:
    if not year and int(number) == since.month:
        return in_month(since, "0", day)
    if int(number) > 12:
        raise ValueError(number)
    return on(since, day or "1", number, year)


def in_month(since: date, months: str, day: str) -> date:
    return max(since + timedelta(1), _first_of_month(since, int(months)).replace(day=int(day or 1)))


def holiday(since: date, kind: str, day: str, month: str, year: str) -> date:
    return on(since, day, month, year, "lunar" if kind == "MOON" else "")


def of_tet(since: date, *parts: str) -> date:
    """The new year holds "mùng 2 Tết", and the old one "28 Tết"."""
    day = _given(parts)[0]
    return on(since, day, "12" if int(day) > 20 else "1", lunar="lunar")


def _first_of_month(since: date, months: int) -> date:
    year, index = divmod(since.year * 12 + since.month - 1 + months, 12)
    return date(year, index + 1, 1)


def _year(since: date, year: str) -> int:
    return since.year + 1 if year == "NEXT_YEAR" else int(year) + (2000 if len(year) == 2 else 0)


def _given(parts: Iterable[str]) -> list[str]:
    return [part for part in parts if part]
