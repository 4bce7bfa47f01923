"""IATA bar-coded boarding passes (Resolution 792). They give a day of the year, and no time."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from domain.bookings.extraction.date_resolution import DateResolver
from domain.bookings.extraction.draft import BookingDraft, Point, Source, WrittenDate
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.extraction.text.clues import flight_number
from domain.geo import Place
from domain.i18n import Notice
from domain.itinerary.stops import BookingKind

_HEAD = re.compile(r"M([1-9]).{21}")
_LEG = re.compile(
    r"(?P<code>[A-Z\d ]{7})(?P<from>[A-Z]{3})(?P<to>[A-Z]{3})(?P<airline>[A-Z\d]{2}[A-Z ])(?P<number>[\d ]{4}[A-Z ])"
    r"(?P<day>[\d ]{3})(?:.{11}(?P<more>[\dA-Fa-f]{2}))?"
)
_ISSUED = re.compile(r">.(?:0[7-9A-F]|[1-9A-F][\dA-F])...(?P<year>\d)(?P<day>\d{3})")


def is_boarding_pass(text: str) -> bool:
    return bool((head := _HEAD.match(text)) and _LEG.match(text.ljust(60), head.end()))


def boarding_pass_drafts(barcode: str, page: int, dating: DateResolver, gazetteer: Gazetteer) -> Iterator[BookingDraft]:
    if not (head := _HEAD.match(barcode)):
        return
    padded, position = barcode + " " * 40, head.end()  # editors trim the spaces that end it
    issued = _ISSUED.match(padded, 60) if padded[58:60] != "00" else None
    for _ in range(int(head[1])):
        if not (leg := _LEG.match(padded, position)) or not leg["day"].strip().isdigit():
            return
        position = leg.end() + int(leg["more"] or "0", 16)
        day, doubts = _day(int(leg["day"]), issued, dating)
        yield BookingDraft(
            kind=BookingKind.FLIGHT,
            source=Source.STANDARD,
            code=leg["code"].strip() or None,
            service=flight_number(leg["airline"].strip(), leg["number"].strip()),
            start=Point(day, place=gazetteer.airport(leg["from"]) or Place(leg["from"])),
            end=Point(place=gazetteer.airport(leg["to"]) or Place(leg["to"])),
            excerpt="".join(filter(str.isprintable, barcode)),
            page=page,
            notices=doubts,
        )


def _day(
    ordinal: int, issued: re.Match[str] | None, dating: DateResolver
) -> tuple[WrittenDate | None, tuple[Notice, ...]]:
    years = dating.years()
    dated = issued is not None and 1 <= int(issued["day"]) <= 366
    if issued and dated:  # it has the last digit of its year; the flight may lie past New Year
        year = years[-1] - (years[-1] - int(issued["year"])) % 10
        years = [year + (ordinal < int(issued["day"]) - 1)]
    days = [day for year in years if (day := date(year, 1, 1) + timedelta(ordinal - 1)).year == year]
    if not days:
        return None, ()
    day, doubts = dating.choose(days, year_given=dated)
    return WrittenDate.of(day), doubts
