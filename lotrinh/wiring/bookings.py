from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from adapters.documents.sandbox import SandboxedReader
from db.bookings.unit_of_work import SqlBookingUnitOfWork
from db.database import Database
from domain.bookings.documents import DocumentService
from domain.bookings.lifecycle import BookingService
from domain.bookings.proposals import Proposer
from domain.language_model import LanguageModel
from domain.retrieval.retriever import Retriever
from lotrinh.settings import Settings
from resolvers.bookings.services import BookingServices
from resolvers.trips.services import TripServices


@asynccontextmanager
async def open_bookings(
    settings: Settings, database: Database, trips: TripServices, retriever: Retriever, model: LanguageModel | None
) -> AsyncIterator[BookingServices]:
    uow, reader = SqlBookingUnitOfWork(database), SandboxedReader()
    document_service, booking_service = (
        DocumentService(uow, reader, model, retriever),
        BookingService(uow, reader.gazetteer),
    )
    yield BookingServices(uow, document_service, booking_service, Proposer(uow, trips.planner))
