"""The assistant's sentences, and how it writes dates, sums and lengths of time."""

from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal

from domain.assistant.regions import regions
from domain.assistant.state import Facet, Wish
from domain.i18n import (
    Language,
    Messages,
    Notice,
    Text,
    format_date,
    format_duration,
    format_list,
    format_money,
    format_number,
    month_name,
    weekday_name,
)
from domain.money import Money
from domain.travel.estimates import TravelEstimate

_MESSAGES = Messages("assistant")
_DAY_AND_MONTH = Text(vi="d/M", en="d MMMM")


class Translator:
    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, key: str, **values: object) -> str:
        return _MESSAGES.say(key, self.language, **values)

    def notice(self, code: str, **values: object) -> Notice:
        return _MESSAGES.notice(code, self.language, **values)

    def join(self, names: Iterable[str]) -> str:
        return format_list(names, self.language, most=8)

    def month(self, number: int) -> str:
        return month_name(number, self.language)

    def day(self, day: date) -> str:
        return f"{weekday_name(day.weekday(), self.language)} {format_date(day, self.language, _DAY_AND_MONTH)}"

    def when(self, moment: date | datetime) -> str:
        if isinstance(moment, datetime):
            return self("at_time", time=moment, date=self.day(moment.date()))
        return self.day(moment)

    def number(self, value: Decimal | float, places: int = 0) -> str:
        return format_number(value, self.language, places, trim=True)

    def money(self, money: Money) -> str:
        return format_money(money, self.language)

    def minutes(self, minutes: int) -> str:
        """An estimate of some hours is given to the quarter."""
        return format_duration(minutes if minutes < 120 else round(minutes / 15) * 15, self.language)

    def distance(self, km: float) -> str:
        return f"{max(50, round(km * 20) * 50)} m" if km < 0.95 else f"{self.number(km, 1 if km < 10 else 0)} km"

    def way(self, way: TravelEstimate) -> str:
        time, cost, co2 = self.minutes(way.minutes), self.money(way.cost), self.number(max(1, way.co2_kg))
        return self("way", mode=self(f"by_{way.mode}"), time=time, cost=cost, co2=co2)

    def wish(self, wish: Wish) -> str:
        if wish.facet is Facet.REGION:
            name = regions()[wish.value].name.of(self.language)
            return name if wish.wanted else self("outside", name=name)
        if wish.value.isdigit():
            return self("within", time=self.minutes(int(wish.value)))
        return self(f"wish_{wish.value}") if wish.wanted else self("without", name=self(f"wish_{wish.value}"))


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def bullet_list(heading: str, lines: Iterable[str]) -> str:
    return "\n".join((heading, *(f"- {capitalise(line)}" for line in lines)))


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))
