"""The entry point: a file's bytes in, its text and its bookings out."""

import asyncio
from dataclasses import replace

from domain.bookings.extraction import notices
from domain.bookings.extraction.grounding import ground
from domain.bookings.extraction.limits import MAX_BYTES, MAX_SECONDS, too_large, unreadable
from domain.bookings.extraction.merge import merge
from domain.bookings.extraction.normalize import normalize
from domain.bookings.extraction.ports import DocumentReader, Extraction, Gazetteer, TripDates
from domain.bookings.extraction.prompts import SuggestedBooking, suggestions_for
from domain.bookings.extraction.readers import dating_of
from domain.bookings.extraction.text.clues import clues_in
from domain.bookings.facts import BookingFacts
from domain.language_model import LanguageModel, ModelFailure

MODEL_CHARACTERS = 6000  # with the schema and the answer, about what a context of 4,000 tokens holds


async def read_document(
    content: bytes, trip: TripDates, reader: DocumentReader, model: LanguageModel | None = None
) -> Extraction:
    """Raises `Refusal` with UNREADABLE_DOCUMENT or TOO_LARGE, and no field."""
    if not content:
        raise unreadable("file_empty")
    if len(content) > MAX_BYTES:
        raise too_large("file_too_large", megabytes=MAX_BYTES >> 20)
    deadline = asyncio.get_running_loop().time() + MAX_SECONDS
    reading = await reader.read(content, trip)
    complete = reading.bookings and all(map(_is_complete, reading.bookings))
    if model is None or complete or not any(map(str.strip, reading.pages)):
        return reading
    pages = _opening(reading.pages)
    try:
        async with asyncio.timeout_at(deadline):
            suggestions = await suggestions_for("\n\n".join(pages), model)
    except (ModelFailure, TimeoutError):
        return replace(reading, notices=(*reading.notices, notices.MODEL_FAILED))
    suggested = await asyncio.to_thread(_checked, suggestions, pages, trip, reader.gazetteer)
    bookings = merge([*reading.bookings, *suggested])
    remarks = [remark for remark in reading.notices if not (bookings and remark == notices.NO_BOOKING)]
    remarks += [notices.MODEL_SAW_PART] if pages != reading.pages else []
    return replace(reading, bookings=bookings, notices=tuple(remarks))


def _is_complete(booking: BookingFacts) -> bool:
    placed = booking.start_place and (booking.end_place or not booking.kind.is_journey)
    return bool(booking.start_date and booking.confirmation_code and placed)


def _opening(pages: tuple[str, ...]) -> tuple[str, ...]:
    """Cut between lines, so that half a code does not pass for a whole one."""
    kept: list[str] = []
    room = MODEL_CHARACTERS
    for page in pages:
        if len(page) > room:
            return (*kept, page[:room].rpartition("\n")[0] or page[:room].rpartition(" ")[0])
        kept.append(page)
        room -= len(page)
    return pages


def _checked(
    suggestions: list[SuggestedBooking], pages: tuple[str, ...], trip: TripDates, gazetteer: Gazetteer
) -> list[BookingFacts]:
    clues = clues_in(list(enumerate(pages, 1)))
    dating = dating_of(clues, trip)
    return [normalize(draft, dating) for said in suggestions if (draft := ground(said, clues, gazetteer))]
