"""The one-line flight segments that travel agents' reservation systems print: VN 213 Y 09JAN HANSGN HK1 0505 0700."""

import re
from collections.abc import Iterator
from datetime import time

from domain.bookings.extraction.draft import BookingDraft, Point, Source
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.extraction.text.clues import Clues, flight_number
from domain.itinerary.stops import BookingKind

_CLOCK = r"(?:[01]\d|2[0-3])[0-5]\d"
_SEGMENT = re.compile(
    r"\b(?P<airline>[A-Z][A-Z\d]|\d[A-Z])\s?(?P<number>\d{1,4})\s?[A-Z]?\s\d\d[A-Z]{3}(?:\d\d)?\s(?:\w[\s*])?"
    rf"(?P<from>[A-Z]{{3}})\s?(?P<to>[A-Z]{{3}})\s?[A-Z]{{2}}\d+\s(?P<leaves>{_CLOCK})\s#?(?P<arrives>{_CLOCK})\b"
)


def segments_in(clues: Clues, gazetteer: Gazetteer) -> Iterator[tuple[int, BookingDraft]]:
    days = {day.line: day.value for day in reversed(clues.dates)}
    for number, line in enumerate(clues.lines):
        if found := _SEGMENT.search(line.text):
            draft = BookingDraft(
                kind=BookingKind.FLIGHT,
                source=Source.RULES,
                service=flight_number(found["airline"], found["number"]),
                start=Point(days.get(number), _clock(found["leaves"]), gazetteer.airport(found["from"])),
                end=Point(None, _clock(found["arrives"]), gazetteer.airport(found["to"])),
                excerpt=line.original,
                page=line.page,
            )
            yield number, draft


def _clock(digits: str) -> time:
    return time(int(digits[:2]), int(digits[2:]))
