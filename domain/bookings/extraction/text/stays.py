"""Bookings in one place: a stay or a rental has two labelled dates, and a ticket or a table has one."""

from datetime import time

from domain.bookings.extraction.draft import BookingDraft, Point, Source, WrittenDate
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.extraction.text.clues import Clue, Clues
from domain.bookings.extraction.text.words import kind_of, says
from domain.geo import Place
from domain.itinerary.stops import BookingKind

_PERIODS = [
    (BookingKind.LODGING, "check_in", "check_out"),
    (BookingKind.RENTAL, "pick_up", "drop_off"),
    (BookingKind.LODGING, "end", "start"),  # a guest's arrival and departure
]


def stays_in(clues: Clues, gazetteer: Gazetteer) -> list[tuple[int, BookingDraft]]:
    main_kind = kind_of(clues.text, BookingKind)
    for kind, opening, closing in _PERIODS:
        starts, ends = ([day for day in clues.dates if day.topic == topic] for topic in (opening, closing))
        if starts and ends and (opening == "check_in" or (main_kind is kind and starts[0].line <= ends[0].line)):
            drafts, floor = [], 0
            for index, (start, end) in enumerate(zip(starts, ends, strict=False)):
                last = index + 1 == min(len(starts), len(ends))
                lines = range(floor, len(clues.lines) if last else max(start.line, end.line) + 1)
                clocks = _clock(clues, opening, start, lines), _clock(clues, closing, end, lines)
                drafts.append((start.line, _draft(clues, kind, lines, [start, end], clocks, gazetteer)))
                floor = min(start.line, end.line) + 1
            return drafts
    return []


def ticket_in(clues: Clues, gazetteer: Gazetteer) -> list[tuple[int, BookingDraft]]:
    """Only with a code: a date and the word "tour" do not make a booking."""
    kind = kind_of(clues.text, BookingKind)
    dates = [day for day in clues.dates if day.topic not in ("aside", "issued")]
    if not (kind and dates and clues.codes):
        return []
    day = next((day for day in dates if day.topic in ("when", "start", "check_in", "pick_up")), dates[0])
    lines = range(len(clues.lines))
    clock = _clock(clues, "when", day, lines) or _clock(clues, "start", day, lines)
    days = [each for each in dates if each.line == day.line and each.column >= day.column][:2]  # it may be a range
    days += [each for each in dates if each.topic == "finish" and each is not day and len(days) == 1][:1]
    ends = next((each.value.clock for each in clues.times if each.topic == "finish"), None)
    return [(day.line, _draft(clues, kind, lines, days, (clock, ends), gazetteer))]


def _clock(clues: Clues, topic: str, day: Clue[WrittenDate], lines: range) -> time | None:
    times = [each for each in clues.times if each.line in lines]
    own = [each for each in times if each.topic == topic or (each.line, each.topic) == (day.line, day.topic)]
    own = own[::-1] if topic == "check_out" else own  # of "07:00 - 11:00", the time to be out by
    return min(own, key=lambda each: abs(each.line - day.line)).value.clock if own else None


def _draft(
    clues: Clues,
    kind: BookingKind,
    lines: range,
    days: list[Clue[WrittenDate]],
    clocks: tuple[time | None, time | None],
    gazetteer: Gazetteer,
) -> BookingDraft:
    named_on, name = _name(clues, kind, lines) or (days[0].line, None)
    addresses = [address for number in lines for address in clues.lines[number].values_of("address")]
    # The address before the name: a Paris Hotel may stand in Đà Nẵng.
    hints = [*addresses, ", ".join([name or "", *clues.wording[named_on + 1 : named_on + 4]])]
    zone = next((town.time_zone for hint in hints if (town := gazetteer.find(hint, kind))), None)
    place = Place(known, time_zone=zone) if (known := name or next(iter(addresses), None)) else None
    used = [day.line for day in days] + ([named_on] if abs(named_on - days[0].line) < 10 else [])
    last_day = days[1].value if days[1:] else None
    return BookingDraft(
        kind=kind,
        source=Source.RULES,
        name=name,
        start=Point(days[0].value, clocks[0], place),
        end=Point(last_day, clocks[1], place if last_day or clocks[1] else None),
        address=next(iter(addresses), None),
        excerpt=clues.excerpt(min(used), max(used)),
        page=clues.lines[min(used)].page,
    )


def _name(clues: Clues, kind: BookingKind, lines: range) -> tuple[int, str] | None:
    """A labelled name, or else a short line in capitals that has a word of the kind."""
    for number in lines:
        for name in clues.lines[number].values_of("name"):
            return number, name
    for number in lines:
        for cell in clues.lines[number].text.split("\t"):
            words = cell.split()
            like_name = 2 <= len(words) <= 9 and 2 * sum(word[0].isupper() for word in words) > len(words)
            if like_name and ":" not in cell and kind_of(cell, [kind]) and not says("heading", cell):
                return number, cell
    return None
