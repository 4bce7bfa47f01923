"""The assistant's sentences, and how it writes dates, sums and lengths of time."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

import data
from domain.assistant.regions import regions
from domain.assistant.state import Facet, Wish
from domain.i18n import Language, Notice
from domain.itinerary.wording import listed
from domain.money import Money
from domain.travel.estimates import TravelEstimate


class Translator:
    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, key: str, **values: object) -> str:
        text: str = data.table("vocabulary/assistant")[key][self.language.lower()]
        return text.format(**values)

    def notice(self, code: str, **values: object) -> Notice:
        return Notice(code, self(code, **values))

    def listed(self, names: Iterable[str]) -> str:
        return listed(list(names), self.language, most=8)

    def month(self, number: int) -> str:
        return self("months").split(", ")[number - 1]

    def day(self, day: date) -> str:
        weekday = self("weekdays").split(", ")[day.weekday()]
        return self("date", weekday=weekday, day=day.day, month=self.month(day.month), number=day.month)

    def number(self, value: Decimal | float, places: int = 0) -> str:
        text = f"{value:,.{places}f}"
        text = text.rstrip("0").rstrip(".") if places else text
        return text.translate(str.maketrans(",.", ".,")) if self.language is Language.VI else text

    def money(self, money: Money) -> str:
        amount = f"{money.amount:,.2f}".removesuffix(".00")
        amount = amount.translate(str.maketrans(",.", ".,")) if self.language is Language.VI else amount
        return f"{amount} {money.currency}"

    def minutes(self, minutes: int) -> str:
        """An estimate of some hours is given to the quarter."""
        hours, rest = divmod(minutes if minutes < 120 else round(minutes / 15) * 15, 60)
        return " ".join(self(unit, count=count) for unit, count in (("hours", hours), ("minutes", rest)) if count)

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


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def bulleted(heading: str, lines: Iterable[str]) -> str:
    return "\n".join((heading, *(f"- {capitalised(line)}" for line in lines)))


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))
