"""Where a leg starts and ends."""

import re
from collections.abc import Iterator
from dataclasses import replace

from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.extraction.text.clues import Clues
from domain.geo import Place
from domain.itinerary.stops import BookingKind

_NAME = r"[^\W\d_][^\t:→>➞]{1,60}?"
_ROUTE = re.compile(
    rf"(?:^|[\t:]|  |\b(?i:from|từ|tu) ) ?(?!.*\b(?i:from|từ|tu) )({_NAME})"
    r"(?:\s?(?:→|➞|->|=>|✈)\s?| (?:[-–—]|(?i:to|đến|den|đi)) )"
    rf"({_NAME})(?= *(?:$|\t|  |[.;]| \d|,? (?:on|ngày|ngay|lúc|luc|dep)\b))"
)
_AIRPORT_CODE = re.compile(
    r"\(([A-Z]{3})\)|(?:^|\t|: |  |[-–→>] ?| to )([A-Z]{3})(?= *(?:$|\t|  |[-–→]|to [A-Z]{3}\b))"
    r"|\b([A-Z]{3})(?= ?(?:[-–→]|to) ?[A-Z]{3}\b(?! [A-Z]))"
)
_FILLER = re.compile(r"^(?:[^:]{0,30}:|\W|(?i:at|on|lúc|ngày|from|to|dep|arr|departs?|arrives?)\b)+|[\s,;:(–-]+$")


def ends_of(
    clues: Clues, lines: range, time_lines: tuple[int | None, int | None], kind: BookingKind, gazetteer: Gazetteer
) -> tuple[Place | None, Place | None]:
    """For each end: an airport's code, a labelled name, the words beside its time, or its side of a route."""
    codes = _airports(clues, lines, gazetteer) if kind is BookingKind.FLIGHT else []
    nearest_first = sorted(lines, key=lambda number: abs(number - (time_lines[0] or lines.start)))
    routes = [found for number in nearest_first if (found := _ROUTE.search(clues.wording[number]))]
    ends: list[Place | None] = []
    for side, topic in enumerate(("start", "end")):
        own = time_lines[side] if time_lines[0] != time_lines[1] else None
        labelled = [name for number in lines for name in _labelled(clues, number, topic)]
        beside = _names(clues.wording[own]) if own is not None and None not in time_lines else []
        routed = [route[side + 1].strip() for route in routes]
        coded = [place for number, place in codes if number == own][:1]
        distinct = list(dict.fromkeys(place for _, place in codes))
        ordered = distinct[side : side + 1] if len(distinct) == 2 else []
        named = (gazetteer.find(name, kind) for name in labelled)
        hinted = (gazetteer.find(name, kind) for name in [*beside, *routed])
        unknown = (Place(name) for name in labelled)
        ranked = (each for group in (coded, named, ordered, hinted, unknown) for each in group)
        ends.append(next(filter(None, ranked), None))
    return ends[0], ends[1] if ends[1] != ends[0] else None


def _airports(clues: Clues, lines: range, gazetteer: Gazetteer) -> list[tuple[int, Place]]:
    codes = ((n, found[1] or found[2] or found[3]) for n in lines for found in _AIRPORT_CODE.finditer(clues.wording[n]))
    return [(number, place) for number, code in codes if (place := gazetteer.airport(code))]


def _labelled(clues: Clues, number: int, topic: str) -> Iterator[str]:
    line = clues.lines[number]
    for value in replace(line, text=clues.wording[number]).values_of(topic):
        yield from _names(value)[:1]


def _names(wording: str) -> list[str]:
    cells = (" ".join(_FILLER.sub("", cell).split()) for cell in wording.split("\t"))
    return [cell for cell in cells if len(cell) >= 3 and cell[0].isupper()]
