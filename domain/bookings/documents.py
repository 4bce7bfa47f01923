"""Uploading and deleting documents."""

import hashlib
import logging
import re
import unicodedata
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from domain.bookings.extraction.document import read_document
from domain.bookings.extraction.ports import DocumentReader, Extraction, TripDates
from domain.bookings.ledger import TripBookings
from domain.bookings.model import Booking, BookingStatus, Document, File
from domain.bookings.ports import BookingRepositories, BookingUnitOfWork, DocumentIndexer
from domain.errors import ErrorCode, Refusal
from domain.ids import is_id, new_id
from domain.itinerary.plan import Plan
from domain.language_model import LanguageModel
from domain.text.names import LONGEST_NAME
from domain.trips.access import find_trip, permitted
from domain.trips.callers import Caller
from domain.trips.history import plan_of
from domain.trips.model import Role, Trip
from domain.trips.progress import Report
from domain.trips.quotas import store

MOST_DOCUMENTS = 200

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Upload:
    document: Document
    bookings: list[Booking]
    is_repeat: bool


@dataclass(frozen=True)
class DocumentService:
    uow: BookingUnitOfWork
    reader: DocumentReader
    model: LanguageModel | None
    index: DocumentIndexer

    async def upload(self, caller: Caller, trip_id: str, file: File, report: Report) -> Upload:
        """Reads the file before it takes the trip's lock, then saves all of it or nothing."""
        digest = hashlib.sha256(file.content).digest()
        async with self.uow.reading() as repos:
            trip = permitted(await find_trip(repos, caller, trip_id), Role.EDITOR)
            plan = await plan_of(repos, trip, trip.version)
            report("received", plan.language)
            if earlier := await _earlier_upload(repos, trip, digest):
                return earlier
        try:
            reading = await read_document(file.content, dates_of(plan), self.reader, self.model)
        except Refusal as refusal:
            raise refusal.under("file") from None
        report("read", plan.language, count=len(reading.bookings))
        document = _document(trip, file, digest, reading)
        async with self.uow.transaction(trip_id) as repos:
            trip_bookings = await TripBookings.open(repos, caller, trip_id)
            if earlier := await _earlier_upload(repos, trip_bookings.trip, digest):
                return earlier
            await store(repos, trip_id, document.size)
            await repos.documents.add(document, file.content, reading.pages)
            bookings = [await trip_bookings.add(facts, document.id) for facts in reading.bookings]
        report("saved", plan.language)
        await _if_possible(self._index(document, reading.pages))
        return Upload(document, bookings, is_repeat=False)

    async def delete(self, caller: Caller, document_id: str) -> None:
        """With the bookings that were only read from it. Those that were confirmed stay, without its words."""
        async with self.uow.transaction(document_id) as repos:
            document = await own_document(repos, caller, document_id)
            trip_bookings = await TripBookings.open(repos, caller, document.trip_id)
            for id in [booking.id for booking in _read_from(document, [*trip_bookings.bookings.values()])][::-1]:
                booking = trip_bookings.bookings[id]
                if booking.status in (BookingStatus.CONFIRMED, BookingStatus.CANCELLED):
                    facts = replace(booking.facts, excerpt=None, page=None)
                    await trip_bookings.save(replace(booking, document_id=None, facts=facts))
                else:
                    await trip_bookings.remove(booking)
            await repos.documents.remove(document)
            await store(repos, document.trip_id, -document.size)
        await _if_possible(self.index.forget_document(document.trip_id, document.id))

    async def _index(self, document: Document, pages: Sequence[str]) -> None:
        await self.index.index_document(document.trip_id, document.id, pages)
        async with self.uow.reading() as repos:
            is_kept = bool(await repos.documents.get([document.id]))
        if not is_kept:  # deleted while it was being indexed
            await self.index.forget_document(document.trip_id, document.id)


def dates_of(plan: Plan) -> TripDates:
    first, last = plan.days[0], plan.days[-1]
    return TripDates(start=first.date, end=last.date, time_zone=first.time_zone, today=datetime.now(UTC).date())


async def _earlier_upload(repos: BookingRepositories, trip: Trip, digest: bytes) -> Upload | None:
    """The same file's first upload. If it is a new file, the trip must have room for it."""
    documents = await repos.documents.of_trips([trip.id])
    if same := next((document for document in documents if document.digest == digest), None):
        return Upload(same, _read_from(same, await repos.bookings.of_trips([trip.id])), is_repeat=True)
    if len(documents) >= MOST_DOCUMENTS:
        raise Refusal(ErrorCode.TOO_LARGE, "document_quota", "file", most=MOST_DOCUMENTS)
    return None


async def own_document(repos: BookingRepositories, caller: Caller, id: str) -> Document:
    document = (await repos.documents.get([id])).get(id) if is_id("document", id) else None
    trip = await find_trip(repos, caller, document.trip_id) if document else None
    if not (document and trip and trip.role.covers(Role.EDITOR)):
        raise Refusal(ErrorCode.NOT_FOUND, "document_not_found", "documentId")
    return document


def _read_from(document: Document, bookings: Sequence[Booking]) -> list[Booking]:
    return [booking for booking in bookings if booking.document_id == document.id]


def _document(trip: Trip, file: File, digest: bytes, reading: Extraction) -> Document:
    return Document(
        id=new_id("document"),
        trip_id=trip.id,
        filename=_label(file.name),
        media_type=reading.media_type,
        size=len(file.content),
        digest=digest,
        page_count=len(reading.pages),
        notices=reading.notices,
        created_at=datetime.now(UTC),
    )


def _label(filename: str) -> str:
    """A name to show and to save under. It is never a path, and nothing invisible stays in it."""
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", filename)[-1])
    name = "".join(letter for letter in name if unicodedata.category(letter)[0] != "C").strip(" .")
    return (name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 11]}…{name[-10:]}") or "document"


async def _if_possible(indexing: Awaitable[None]) -> None:
    try:
        await indexing
    except Exception as failure:  # only its type is logged, since its message may quote the document
        log.warning("Could not update the index of a trip's documents: %s", type(failure).__name__)
