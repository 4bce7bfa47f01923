"""The two languages: sentences from data/vocabulary, and the way that each writes numbers, money, dates and lists."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from functools import cached_property, reduce
from operator import getitem
from typing import Any, Literal

from babel import Locale, dates, lists, numbers

import data
from domain.money import Money


class Language(StrEnum):
    VI = "VI"
    EN = "EN"


@dataclass(frozen=True, slots=True)
class Text:
    """The same words in both languages."""

    vi: str
    en: str

    def of(self, language: Language) -> str:
        return self.vi if language is Language.VI else self.en


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the traveller should know: a fallback taken, a guess made, a wish not met."""

    code: str
    message: str
    day: int | None = None  # the one that it is about, counted from 1
    stop_key: str | None = None

    def at(self, day: int | None, stop_key: str | None = None) -> "Notice":
        return Notice(self.code, self.message, day, stop_key)


_LOCALES = {Language.VI: Locale("vi"), Language.EN: Locale("en")}
_LIST_LOCALES = _LOCALES | {Language.EN: Locale("en", "GB")}  # no comma before "and"
_SIGNS = {"VND": "₫", "EUR": "€"}  # others, such as $, stand for several currencies
SHORT_DATE = Text(vi="d/M", en="d MMM")
FULL_DATE = Text(vi="d/M/y", en="d MMM y")


class Messages:
    """The templates of some files in data/vocabulary, such as "plans", or of a table in one: "knowledge.wording".

    The first source that has a key wins. A bar parts a template's singular from its plural, and `count` chooses.
    A date, a time, `Money`, a `Text` or a list is written the language's way, and a `datetime` as its time of day.
    Besides Python's formats, a placeholder may ask for a number (`:n`), a date with its year (`:date`), a `:weekday`,
    a `:duration` of so many minutes, or a list of alternatives (`:or`).
    """

    def __init__(self, *sources: str) -> None:
        self._sources = sources

    @cached_property
    def entries(self) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for file, *tables in (source.split(".") for source in self._sources):
            merged = reduce(getitem, tables, data.table(f"vocabulary/{file}")) | merged
        return merged

    def say(self, key: str, language: Language, /, **values: object) -> str:
        template: str = self.entries[key][language.lower()]
        if "|" in template and isinstance(count := values.get("count"), int):
            template = template.split("|")[0 if _LOCALES[language].plural_form(count) == "one" else -1]
        return template.format_map({name: _Localized(value, language) for name, value in values.items()})

    def text(self, key: str) -> Text:
        return Text(vi=self.say(key, Language.VI), en=self.say(key, Language.EN))

    def counted(self, key: str, count: int, language: Language) -> str:
        return self.say(key, language, count=count)

    def notice(self, key: str, language: Language, /, **values: object) -> Notice:
        """The key is the notice's code, unless its entry has a `code`."""
        return Notice(self.entries[key].get("code", key), self.say(key, language, **values))


@dataclass(slots=True)
class _Localized:
    value: object
    language: Language

    def __format__(self, spec: str) -> str:
        language = self.language
        match self.value, spec:
            case datetime() | time(), "":
                return f"{self.value:%H:%M}"
            case date() as day, "" | "date":
                return format_date(day, language, FULL_DATE if spec else SHORT_DATE)
            case date() as day, "weekday":
                return weekday_name(day.weekday(), language)
            case Money() as money, "":
                return format_money(money, language)
            case Text() as text, "":
                return text.of(language)
            case list() | tuple() as items, "" | "or":
                names = (format(_Localized(item, language)) for item in items)
                return format_list(names, language, style="or" if spec else "standard")
            case int() as minutes, "duration":
                return format_duration(minutes, language)
            case int() | float() as number, "n":  # a mistyped one may be infinite, or have hundreds of digits
                return format_number(number, language, 6, trim=True) if abs(number) < 1e16 else f"{number:g}"
        return format(self.value, spec)


_COMMON = Messages("common")


def format_number(value: Decimal | float, language: Language, places: int = 0, *, trim: bool = False) -> str:
    """With `trim`, zeros at the end of the fraction are left out."""
    pattern = f"#,##0.{('#' if trim else '0') * places}".rstrip(".")
    return numbers.format_decimal(Decimal(value), pattern, _LOCALES[language])


def format_money(money: Money, language: Language, pattern: str = "{amount} {code}") -> str:
    """As in "70,000 VND" and "12.50 EUR". A pattern may use `sign`, which is the code where no sign is unambiguous."""
    amount = format_number(money.amount, language, 2 if round(money.amount, 2) % 1 else 0)
    return pattern.format(amount=amount, code=money.currency, sign=_SIGNS.get(money.currency, money.currency))


def format_duration(minutes: int, language: Language) -> str:
    """As in "2 h 30 min", "2 h" and "0 min"."""
    hours, rest = divmod(minutes, 60)
    parts = [_COMMON.counted(unit, count, language) for unit, count in (("hours", hours), ("minutes", rest)) if count]
    return " ".join(parts) or _COMMON.counted("minutes", 0, language)


def format_list(
    names: Iterable[str], language: Language, most: int | None = 5, style: Literal["standard", "or"] = "standard"
) -> str:
    """Each name once. Those past `most` are counted, as in "A, B and 3 others", if there are at least two."""
    shown = list(dict.fromkeys(names))
    if most is not None and len(shown) > most + 1:
        shown[most:] = [_COMMON.counted("others", len(shown) - most, language)]
    return lists.format_list(shown, style, locale=_LIST_LOCALES[language])


def format_date(day: date, language: Language, pattern: Text = SHORT_DATE) -> str:
    """By a CLDR date pattern for each language."""
    return dates.format_date(day, pattern.of(language), _LOCALES[language])


def format_dates(days: Iterable[date], language: Language) -> str:
    """Runs of days are given by their ends: "3/1–5/1 và 8/1"."""
    runs: list[list[date]] = []
    for day in days:
        if runs and (day - runs[-1][-1]).days == 1:
            runs[-1][1:] = [day]
        else:
            runs.append([day])
    return format_list(("–".join(format_date(day, language) for day in run) for run in runs), language, 30)


def month_name(month: int, language: Language) -> str:
    return str(dates.get_month_names("wide", locale=_LOCALES[language])[month])


def weekday_name(weekday: int, language: Language) -> str:
    """As it is written inside a sentence; CLDR capitalises the Vietnamese as for a heading. Monday is 0."""
    name = str(dates.get_day_names("wide", locale=_LOCALES[language])[weekday])
    return name.replace("Thứ", "thứ").replace("Nhật", "nhật")
