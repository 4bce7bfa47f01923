"""The readers that need no model, most trusted first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from domain.bookings.extraction import notices
from domain.bookings.extraction.contents import DocumentContents, DocumentPage, Json
from domain.bookings.extraction.date_resolution import DateResolver
from domain.bookings.extraction.draft import BookingDraft, Source
from domain.bookings.extraction.merge import merge
from domain.bookings.extraction.normalize import normalize
from domain.bookings.extraction.ports import Extraction, Gazetteer, TripDates
from domain.bookings.extraction.standards.boarding_pass import boarding_pass_drafts
from domain.bookings.extraction.standards.calendar import event_drafts
from domain.bookings.extraction.standards.schema_org import barcode_in, schema_org_drafts
from domain.bookings.extraction.standards.values import point, words
from domain.bookings.extraction.standards.wallet import wallet_drafts
from domain.bookings.extraction.text.clues import Clues, clues_in
from domain.bookings.extraction.text.rules import drafts_in
from domain.bookings.extraction.text.words import says


def interpret(media_type: str, contents: DocumentContents, trip: TripDates, gazetteer: Gazetteer) -> Extraction:
    found = []
    for part in _parts(contents.pages):
        clues = clues_in([(number, page.text) for number, page in part])
        dating = dating_of(clues, trip, contents.written_on)
        dating = _knowing_tokens(dating, [item for _, page in part for item in page.items], gazetteer)
        found += [(draft.source, normalize(draft, dating)) for draft in _drafts(part, clues, dating, gazetteer)]
    bookings = merge(facts for source in Source for by, facts in found if by is source)
    pages = tuple(page.text for page in contents.pages)
    nothing = () if bookings else (notices.NO_BOOKING if any(map(str.strip, pages)) else notices.NO_TEXT,)
    return Extraction(media_type, pages, bookings, (*dict.fromkeys(contents.notices), *nothing))


def dating_of(clues: Clues, trip: TripDates, written_on: date | None = None) -> DateResolver:
    """Day comes first if other dates in the text show it, or if the text is Vietnamese."""
    orders = clues.day_first or ({True} if says("vietnamese", clues.text) else set())
    dating = DateResolver(trip, next(iter(orders)) if len(orders) == 1 else None)
    plain = [
        (clue.topic, day)
        for clue in clues.dates
        if clue.value.year and clue.topic != "aside" and not (clue.value.two_ways and dating.day_first is None)
        if (day := dating.settle(clue.value)[0])
    ]
    issued = next((day for topic, day in plain if topic == "issued"), written_on)
    return replace(dating, written_on=issued, full_dates={day for topic, day in plain if topic != "issued"})


def _knowing_tokens(dating: DateResolver, items: list[Json], gazetteer: Gazetteer) -> DateResolver:
    """A barcode's day reads one way only, so it settles a date beside it that reads two."""
    legs = [leg for item in items for leg in boarding_pass_drafts(barcode_in(item), 1, dating, gazetteer)]
    days = {day for leg in legs if leg.start.day and not leg.notices and (day := dating.settle(leg.start.day)[0])}
    return replace(dating, full_dates={*dating.full_dates, *days})


def _parts(pages: Sequence[DocumentPage]) -> list[list[tuple[int, DocumentPage]]]:
    """A mail's body and each of its attachments are read apart: each has its own layout."""
    parts: list[list[tuple[int, DocumentPage]]] = []
    for number, page in enumerate(pages, 1):
        if not (page.continues and parts):
            parts.append([])
        parts[-1].append((number, page))
    return parts


def _drafts(
    part: list[tuple[int, DocumentPage]], clues: Clues, dating: DateResolver, gazetteer: Gazetteer
) -> Iterator[BookingDraft]:
    scanned: dict[str | None, BookingDraft] = {}
    for number, page in part:
        for item in page.items:
            yield from schema_org_drafts(item, number, gazetteer)
        if relevant := point(words(page.wallet_pass or {}, "relevantDate"), None).day:
            dating = replace(dating, written_on=dating.settle(relevant)[0])
        legs = [leg for code in page.barcodes for leg in boarding_pass_drafts(code, number, dating, gazetteer)]
        scanned |= {leg.service: leg for leg in legs}
        yield from legs
        if page.wallet_pass:
            for draft in wallet_drafts(page.wallet_pass, number, clues, gazetteer):
                # The barcode has the local day, which the pass's own date, in any zone, may miss.
                yield replace(draft, start=replace(draft.start, day=None)) if legs and not draft.start.clock else draft
        if page.event:
            yield from event_drafts(page.event, number, clues, gazetteer)
            return
    for draft in drafts_in(clues, gazetteer):
        yield _as_scanned(draft, scanned[draft.service]) if draft.service in scanned else draft


def _as_scanned(told: BookingDraft, scanned: BookingDraft) -> BookingDraft:
    """The text gives the times, and the barcode their airports and, where the text falls short, their day."""
    day = (
        told.start.day if told.start.day and told.start.day.year and not told.start.day.two_ways else scanned.start.day
    )
    start, end = replace(told.start, day=day, place=scanned.start.place), replace(told.end, place=scanned.end.place)
    return replace(told, start=start, end=end)
