"""Everything in a text that may belong to a booking, and where it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from domain.bookings.extraction.draft import WrittenDate
from domain.bookings.extraction.text.lines import Line, lines_of
from domain.bookings.extraction.text.when import WrittenTime, blanked, dates_in, times_in
from domain.bookings.extraction.text.words import bare, vocabulary
from domain.itinerary.stops import BookingKind
from domain.money import Money
from domain.text.money import find_money

T = TypeVar("T")

_AIRLINES = frozenset(vocabulary()["airlines"].split())
_TRAINS = frozenset(vocabulary()["trains"].split())
_SERVICE = re.compile(r"(?<![\w/.-])(?:([A-Z]{1,3}(?=[\t -]?\d)|[A-Z]\d|\d[A-Z])[\t -]?)?(\d{1,5})(?![\w/:]|[.,-]\d)")
_FLIGHT = re.compile(r"(?<![\w/.-])([A-Z][A-Z\d]|\d[A-Z])[\t -]?(\d{1,4})(?![\w/:]|[.,-]\d)")
_CODE = re.compile(
    r"(?:/[^:\t]{1,30}(?=[:\t])| ?\([^:\t]{1,30}\))?(?i: (?:is|là|la|của bạn|của quý khách))*(?P<mark>[\s:#.]*)"
    r"(?:[A-Z\d]{2}/)?(?P<code>[A-Z\d]+(?:[-.][A-Z\d]+)*)(?![\w/])"
)


@dataclass(frozen=True, slots=True)
class Clue(Generic[T]):
    value: T
    line: int
    column: int
    topic: str | None  # of the label that it follows


@dataclass(frozen=True, slots=True)
class ServiceNumber:
    kind: BookingKind
    number: str


@dataclass(slots=True)
class Clues:
    lines: list[Line]
    wording: list[str] = field(default_factory=list)  # each line without its dates and times
    dates: list[Clue[WrittenDate]] = field(default_factory=list)
    times: list[Clue[WrittenTime]] = field(default_factory=list)
    services: list[Clue[ServiceNumber]] = field(default_factory=list)
    codes: list[Clue[str]] = field(default_factory=list)
    prices: list[Clue[Money]] = field(default_factory=list)
    day_first: set[bool] = field(default_factory=set)

    @property
    def text(self) -> str:
        return "\n".join(line.original for line in self.lines)

    def excerpt(self, first: int, last: int) -> str:
        """As far as it lies on the first line's page."""
        return "\n".join(line.original for line in self.lines[first : last + 1] if line.page == self.lines[first].page)


def clues_in(pages: Sequence[tuple[int, str]]) -> Clues:
    clues = Clues(lines_of(pages))
    for number, line in enumerate(clues.lines):
        text = line.text
        for span, day, day_first in sorted(dates_in(bare(text)), key=lambda found: found[0]):
            clues.dates.append(Clue(day, number, span[0], line.topic_at(span[0])))
            clues.day_first |= {day_first} if day_first is not None and day.year else set()
            text = blanked(text, span)
        for span, clock in times_in(text):
            clues.times.append(Clue(clock, number, span[0], line.topic_at(span[0])))
            text = blanked(text, span)
        clues.wording.append(text)
        clues.prices += _prices(line, text, number)
        codes = list(_codes(line, text, number))
        clues.codes += codes
        in_codes = {code.column for code in codes}
        clues.services += (service for service in _services(line, text, number) if service.column not in in_codes)
    return clues


def flight_number(airline: str, number: str) -> str:
    return f"{airline}{number.lstrip('0') or 0}"


def _prices(line: Line, text: str, number: int) -> Iterator[Clue[Money]]:
    """ "$" does not say which dollar. "500k" is in đồng under a price's label, and elsewhere may be a seat."""
    for (at, end), written in find_money(text):
        topic = line.topic_at(at)
        is_dong = topic in ("total", "price") and written.amount >= 100_000 and "illion" not in text[at:end]
        if len(currencies := written.currencies or ("VND",) * is_dong) == 1:
            yield Clue(Money(written.amount, currencies[0]), number, at, topic)


def _codes(line: Line, text: str, number: int) -> Iterator[Clue[str]]:
    for label in line.labels:
        if label.topic in ("code", "ticket") and (found := _CODE.match(text, label.end)):
            code = found["code"]
            # Without a digit, a code can only be told from a word in capitals by its length and its colon.
            marked = label.topic == "code" and (found["mark"] != " " or not text.isupper())
            if (2 if marked and ":" in found["mark"] else 4) <= len(code) <= 30 and (
                re.search(r"\d", code) or (marked and len(code) in (5, 6, 7, 8))
            ):
                yield Clue(code, number, found.start("code"), label.topic)


def _services(line: Line, text: str, number: int) -> Iterator[Clue[ServiceNumber]]:
    seen: set[int] = set()
    for pattern in (_FLIGHT, _SERVICE):
        for found in pattern.finditer(text):
            prefix, digits, column = found[1] or "", found[2], found.start()
            topic = line.topic_at(column)
            before = (label for label in line.labels if label.end <= column)
            named = [label.topic for label in before if not text[label.end : column].strip(":\t .#")]
            if found.end() in seen or topic == "aside":
                continue
            if "train" in named or (prefix in _TRAINS and "flight" not in named):
                service = ServiceNumber(BookingKind.TRAIN, found[0].replace("\t", " "))
            elif pattern is _FLIGHT and ("flight" in named or (prefix in _AIRLINES and len(digits) > 1)):
                service = ServiceNumber(BookingKind.FLIGHT, flight_number(prefix, digits))
            else:
                continue
            seen.add(found.end())
            yield Clue(service, number, column, topic)
