from datetime import datetime

import data
from domain.i18n import Language, Notice
from domain.itinerary.stops import Reservation

PREFIX = "BOOKING_"


def say(key: str, language: Language, **values: object) -> str:
    text: str = data.table("vocabulary/booked_plans")[key][language.lower()]
    return text.format(**values)


def about(booked: Reservation, code: str, language: Language, at: datetime | None = None, **values: str) -> Notice:
    day = at or booked.start_date
    date = f"{day.day}/{day.month}" if language is Language.VI else f"{day.day} {day:%b}"
    return Notice(code, say(code, language, name=booked.title, date=date, time=at and f"{at:%H:%M}", **values))
