from dataclasses import dataclass

from domain.bookings.documents import DocumentService
from domain.bookings.lifecycle import BookingService
from domain.bookings.ports import BookingUnitOfWork
from domain.bookings.proposals import Proposer


@dataclass(frozen=True)
class BookingServices:
    uow: BookingUnitOfWork
    document_service: DocumentService
    booking_service: BookingService
    proposer: Proposer
