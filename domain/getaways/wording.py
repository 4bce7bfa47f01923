from collections.abc import Sequence

import data
from domain.i18n import Language, Notice
from domain.itinerary.wording import listed
from domain.money import Money


def say(key: str, language: Language, **values: object) -> str:
    text: str = data.table("vocabulary/getaways")[key][language.lower()]
    return text.format(**values)


def notice(code: str, language: Language, **values: object) -> Notice:
    return Notice(code, say(code, language, **values))


def some(names: Sequence[str], language: Language, most: int = 3) -> str:
    return listed(list(names[:most]), language)


def duration(minutes: int, language: Language) -> str:
    hours, rest = divmod(minutes, 60)
    return say("hours_minutes" if hours and rest else "hours" if hours else "minutes", language, h=hours, m=rest)


def amount(money: Money, language: Language) -> str:
    digits = f"{money.amount:,.0f}" if money.amount % 1 == 0 else f"{money.amount:,.2f}"
    digits = digits.translate(str.maketrans(",.", ".,")) if language is Language.VI else digits
    return f"{digits}\u00a0{ {'VND': '₫', 'EUR': '€'}.get(money.currency, money.currency) }"
