"""One caller's bookings and documents for one result: batched, cached, and stripped for the caller's role."""

import asyncio
from collections.abc import Collection, Sequence

from strawberry.dataloader import DataLoader

from domain.bookings.model import Booking, BookingStatus, Document
from domain.bookings.originals import download_url
from domain.bookings.prices import prices_for
from domain.bookings.queries import page_of
from domain.catalog.atlas import Atlas
from domain.ids import is_id
from domain.itinerary.budget import with_any_budget, with_prices
from domain.itinerary.plan import Plan
from domain.pagination import Page, PageRequest
from domain.trips.access import visible_to
from domain.trips.cursors import page_among
from domain.trips.model import Role, Trip
from resolvers.bookings.services import BookingServices
from resolvers.trips.loaders import TripLoaders


class BookingLoaders:
    def __init__(self, services: BookingServices, trips: TripLoaders) -> None:
        self.services = services
        self._trips = trips
        self._bookings = DataLoader(self._load_bookings)
        self._trip_bookings = DataLoader(self._load_trip_bookings)
        self._documents = DataLoader(self._load_documents)
        self._trip_documents = DataLoader(self._load_trip_documents)
        self._pages = DataLoader(self._load_pages)
        self._atlas = DataLoader(self._load_atlas)

    async def booking(self, id: str) -> Booking | None:
        booking = await self._bookings.load(id) if is_id("booking", id) and await self._trips.caller() else None
        trip = await self._trips.trip(booking.trip_id) if booking else None
        return visible_to(trip, booking) if booking and trip else None

    async def bookings_of(
        self, trip: Trip, statuses: Collection[BookingStatus] | None, request: PageRequest
    ) -> Page[Booking]:
        bookings = await self._trip_bookings.load(trip.id)
        wanted = (booking for booking in bookings if statuses is None or booking.status in statuses)
        return page_of((visible_to(trip, booking) for booking in wanted), request)

    async def priced(self, trip: Trip, plan: Plan) -> Plan:
        if not plan.budget:
            plan = await asyncio.to_thread(with_any_budget, plan, await self._atlas.load(None))
        bookings = await self._trip_bookings.load(trip.id) if plan.reservations else ()
        return with_prices(plan, prices_for(trip, bookings))

    async def read_from(self, document: Document) -> list[Booking]:
        """Having the document in hand means that the caller may see all of them."""
        return [each for each in await self._trip_bookings.load(document.trip_id) if each.document_id == document.id]

    async def document(self, id: str) -> Document | None:
        document = await self._documents.load(id) if is_id("document", id) and await self._trips.caller() else None
        trip = await self._trips.trip(document.trip_id) if document else None
        return document if trip and trip.role.covers(Role.EDITOR) else None

    async def documents_of(self, trip: Trip, request: PageRequest) -> Page[Document] | None:
        if not trip.role.covers(Role.EDITOR):
            return None
        return page_among(await self._trip_documents.load(trip.id), request, "document")

    async def text(self, document: Document, page: int) -> str | None:
        pages = await self._pages.load(document.id)
        return pages[page - 1] if 1 <= page <= len(pages) else None

    async def download_url(self, document: Document) -> str:
        caller = await self._trips.signed_in()
        return download_url(self._trips.origin, document, caller, self._trips.services.signing_key)

    async def _load_atlas(self, _: list[None]) -> list[Atlas]:
        return [await self._trips.services.planner.catalog.atlas()]

    async def _load_bookings(self, ids: list[str]) -> list[Booking | None]:
        async with self.services.uow.reading() as repos:
            return list(map((await repos.bookings.get(ids)).get, ids))

    async def _load_trip_bookings(self, trip_ids: list[str]) -> list[list[Booking]]:
        async with self.services.uow.reading() as repos:
            found = await repos.bookings.of_trips(trip_ids)
        return [[booking for booking in found if booking.trip_id == id] for id in trip_ids]

    async def _load_documents(self, ids: list[str]) -> list[Document | None]:
        async with self.services.uow.reading() as repos:
            return list(map((await repos.documents.get(ids)).get, ids))

    async def _load_trip_documents(self, trip_ids: list[str]) -> list[list[Document]]:
        async with self.services.uow.reading() as repos:
            found = await repos.documents.of_trips(trip_ids)
        return [[document for document in found if document.trip_id == id] for id in trip_ids]

    async def _load_pages(self, ids: list[str]) -> list[Sequence[str]]:
        async with self.services.uow.reading() as repos:
            found = await repos.documents.pages(ids)
        return [found.get(id, ()) for id in ids]
