"""Values in JSON that someone else wrote: any of them may be missing, or of the wrong type."""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

from domain.bookings.extraction.contents import Json
from domain.bookings.extraction.draft import Point
from domain.bookings.extraction.text.when import blanked, dates_in, times_in
from domain.bookings.extraction.text.words import bare
from domain.geo import Coordinates, Place
from domain.money import Money, is_known_currency


def objects(value: object) -> list[Json]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def part(item: Json, *keys: str) -> Json:
    return next((found for key in keys for found in objects(item.get(key))), {})


def words(item: Json, *keys: str) -> str | None:
    """The text under the first of these keys that has any."""
    for key in keys:
        value = item.get(key)
        value = value[0] if isinstance(value, list) and value else value
        value = value.get("@value") or value.get("name") if isinstance(value, dict) else value
        if isinstance(value, str | int | float) and (text := " ".join(str(value).split())):
            return "".join(filter(str.isprintable, text))
    return None


def point(written: str | None, place: Place | None) -> Point:
    if written is None:
        return Point(place=place)
    with suppress(ValueError):
        iso = re.sub(r"([+-])(\d:\d\d)$", r"\g<1>0\2", written)
        return Point.at(datetime.fromisoformat(iso) if len(iso) > 10 else date.fromisoformat(iso), place)
    for span, day, _ in dates_in(bare(text := written[:100])):
        return Point(day, next((found.clock for _, found in times_in(blanked(text, span))), None), place)
    return Point(place=place)


def coordinates(item: Json) -> Coordinates | None:
    with suppress(ValueError):
        lat, lng = float(words(item, "latitude") or ""), float(words(item, "longitude") or "")
        if abs(lat) <= 90 and abs(lng) <= 180 and (lat or lng):
            return Coordinates(lat, lng)
    return None


def money(amount: str | None, currency: str | None) -> Money | None:
    """Three digits after a point would be thousands to one sender and a fraction to another, so they are not read."""
    if amount and currency and is_known_currency(currency) and re.fullmatch(r"\d{1,12}(\.\d\d?)?", amount):
        return Money(Decimal(amount), currency)
    return None
