"""Of a model's suggestion, only what the document contains is kept."""

import re
from collections.abc import Callable, Iterable
from datetime import time
from typing import TypeVar

from domain.bookings.extraction import notices
from domain.bookings.extraction.draft import BookingDraft, Point, Source, WrittenDate
from domain.bookings.extraction.ports import Gazetteer, place_named
from domain.bookings.extraction.prompts import SuggestedBooking
from domain.bookings.extraction.text.clues import Clue, Clues
from domain.bookings.extraction.text.when import dates_in, times_in
from domain.bookings.extraction.text.words import bare
from domain.money import Money
from domain.text.normalize import squeeze

T = TypeVar("T")


def ground(said: SuggestedBooking, clues: Clues, gazetteer: Gazetteer) -> BookingDraft | None:
    """None unless a date, a code or a number of it is in the document."""
    evidence = _Evidence(clues)
    code, service = evidence.words(said.confirmation_code), evidence.words(said.service_number)
    start_day, end_day = evidence.day(said.start_date), evidence.day(said.end_date)
    if not (code or service or start_day):
        return None
    name = evidence.words(said.name)
    origin = place_named(evidence.words(said.start_place) or name, said.kind, gazetteer)
    destination = place_named(evidence.words(said.end_place), said.kind, gazetteer)
    start = Point(start_day, evidence.clock(said.start_time), origin)
    end = Point(end_day, evidence.clock(said.end_time), destination)
    price = evidence.price(said.price)
    first = min(evidence.lines)
    return BookingDraft(
        kind=said.kind,
        source=Source.MODEL,
        name=name,
        code=code,
        service=service,
        start=start,
        end=end,
        price=price,
        excerpt=clues.excerpt(first, max(evidence.lines)),
        page=clues.lines[first].page,
        notices=(notices.BY_MODEL, notices.UNGROUNDED)[: 1 + evidence.dropped],
    )


class _Evidence:
    """Gives the document's own form of a value, and notes where it stands or that it does not."""

    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        self.lines: list[int] = []
        self.dropped = False

    def words(self, said: str | None) -> str | None:
        """As whole tokens: G92 is not in G921."""
        letters = squeeze(said or "")
        pattern = re.compile(rf"(?<!\w){'[^a-z0-9]{0,2}'.join(map(re.escape, letters))}(?!\w)")
        found = (
            Clue(line.original[match.start() : match.end()], number, match.start(), None)
            for number, line in enumerate(self._clues.lines)
            if letters and (match := pattern.search(bare(line.original)))
        )
        return self._first(said, found, bool)

    def day(self, said: str | None) -> WrittenDate | None:
        """The date as written, so that code and not the model decides what "08/05" means."""
        days = [day for _, day, _ in dates_in(bare(said or ""))]

        def meant(written: WrittenDate) -> bool:
            orders = [(written.day, written.month), (written.month, written.day)][: 1 + written.two_ways]
            return any(
                (day.day, day.month) in orders and written.year in (None, day.year or written.year) for day in days
            )

        return self._first(said, self._clues.dates, meant)

    def clock(self, said: str | None) -> time | None:
        clocks = [each.clock for _, each in times_in(said or "")]
        written = self._first(said, self._clues.times, lambda each: each.clock in clocks)
        return written.clock if written else None

    def price(self, said: float | None) -> Money | None:
        return self._first(said, self._clues.prices, lambda money: float(money.amount) == said)

    def _first(self, said: object, among: Iterable[Clue[T]], fits: Callable[[T], bool]) -> T | None:
        if not said:
            return None
        for clue in among:
            if fits(clue.value):
                self.lines.append(clue.line)
                return clue.value
        self.dropped = True
        return None
