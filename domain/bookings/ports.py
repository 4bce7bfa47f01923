"""What bookings need of storage and of the retriever."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from domain.bookings.model import Booking, Document
from domain.trips.ports import Repositories


class Bookings(Protocol):
    async def save(self, booking: Booking) -> None:
        """Adds or replaces it. Raises BOOKING_OVERLAP rather than hold two confirmed ones that clash."""

    async def get(self, ids: Collection[str]) -> Mapping[str, Booking]: ...

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Booking]: ...

    async def remove(self, booking: Booking) -> None: ...


class Documents(Protocol):
    async def add(self, document: Document, content: bytes, pages: Sequence[str]) -> None: ...

    async def get(self, ids: Collection[str]) -> Mapping[str, Document]: ...

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Document]: ...

    async def content(self, document: Document) -> bytes | None: ...

    async def pages(self, ids: Collection[str]) -> Mapping[str, Sequence[str]]: ...

    async def remove(self, document: Document) -> None:
        """With the assistant's replies that cite it. Call it under the trip's lock."""


@dataclass(frozen=True, slots=True)
class BookingRepositories(Repositories):
    """A trip's repositories with ours, on one connection."""

    bookings: Bookings
    documents: Documents


class BookingUnitOfWork(Protocol):
    def reading(self) -> AbstractAsyncContextManager[BookingRepositories]: ...

    def transaction(self, subject: str | None = None) -> AbstractAsyncContextManager[BookingRepositories]: ...


class DocumentIndexer(Protocol):
    async def index_document(self, trip_id: str, document_id: str, pages: Sequence[str]) -> None: ...

    async def forget_document(self, trip_id: str, document_id: str) -> None: ...
