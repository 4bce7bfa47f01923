from datetime import date

import data
from domain.i18n import Language, Notice


def say(key: str, language: Language, **values: object) -> str:
    text: str = data.table("vocabulary/edits")[key][language.lower()]
    dates = {name: _date(value, language) for name, value in values.items() if isinstance(value, date)}
    return text.format(**values | dates)


def notice(code: str, language: Language, **values: object) -> Notice:
    return Notice(code, say(code, language, **values))


def _date(day: date, language: Language) -> str:
    return f"{day.day}/{day.month}" if language is Language.VI else f"{day.day} {day:%b}"
