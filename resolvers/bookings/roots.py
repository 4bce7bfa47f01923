from collections.abc import Awaitable
from typing import Annotated

import strawberry

from domain import i18n
from domain.bookings import model
from domain.bookings.model import File
from domain.errors import ErrorCode, Refusal
from resolvers.context import Info
from resolvers.guards.work import EDIT, PLAN, UPLOAD, WRITE, costs
from resolvers.trips.payloads import errors_of
from schema.basics import Node, Notice
from schema.bookings.booking import Booking, Document
from schema.bookings.inputs import (
    AddBookingInput,
    CancelBookingInput,
    ConfirmBookingInput,
    CorrectBookingInput,
    DeleteDocumentInput,
    ProposeBookingsInput,
    RejectBookingInput,
    UploadDocumentInput,
)
from schema.bookings.payloads import BookingPayload, DeleteDocumentPayload, UploadDocumentPayload
from schema.trips.proposal import Proposal, ProposalPayload


@strawberry.type
class BookingMutation:
    @costs(UPLOAD)
    @strawberry.mutation(description="Keeps a confirmation and reads its bookings. None counts until you confirm it.")
    async def upload_document(
        self, info: Info, input: Annotated[UploadDocumentInput, strawberry.argument(description="The trip and file.")]
    ) -> UploadDocumentPayload:
        document_service, caller = info.context.bookings.services.document_service, await info.context.trips.signed_in()
        try:
            async with info.context.trips.services.progress.reporting(caller, input.idempotency_key) as report:
                upload = await document_service.upload(caller, input.trip_id, _file(input.file), report)
        except Refusal as refusal:
            return UploadDocumentPayload(errors=errors_of(refusal))
        info.context.refresh()
        return UploadDocumentPayload(
            document=Document.of(upload.document),
            bookings=[Booking.of(booking) for booking in upload.bookings],
            already_uploaded=upload.is_repeat,
        )

    @costs(WRITE)
    @strawberry.mutation(description="Deletes a document with its unconfirmed bookings. The rest lose their excerpts.")
    async def delete_document(
        self, info: Info, input: Annotated[DeleteDocumentInput, strawberry.argument(description="Which document.")]
    ) -> DeleteDocumentPayload:
        document_service, caller = info.context.bookings.services.document_service, await info.context.trips.signed_in()
        try:
            await document_service.delete(caller, input.document_id)
        except Refusal as refusal:
            return DeleteDocumentPayload(errors=errors_of(refusal))
        info.context.refresh()
        return DeleteDocumentPayload(deleted_document_id=input.document_id)

    @costs(EDIT)
    @strawberry.mutation(description="Types in a booking that has no document. Confirm it to plan around it.")
    async def add_booking(
        self, info: Info, input: Annotated[AddBookingInput, strawberry.argument(description="What was booked.")]
    ) -> BookingPayload:
        booking_service, caller = info.context.bookings.services.booking_service, await info.context.trips.signed_in()
        return await _payload(info, booking_service.add(caller, input.trip_id, input.kind, input.title, input.value()))

    @costs(EDIT)
    @strawberry.mutation(description="Corrects a booking. A confirmed one is checked again, and gives a proposal.")
    async def correct_booking(
        self, info: Info, input: Annotated[CorrectBookingInput, strawberry.argument(description="The right values.")]
    ) -> BookingPayload:
        booking_service, caller = info.context.bookings.services.booking_service, await info.context.trips.signed_in()
        return await _payload(
            info, booking_service.correct(caller, input.booking_id, input.value(), input.allow_overlap)
        )

    @costs(PLAN)
    @strawberry.mutation(description="Makes a booking a fact, and proposes an itinerary that is planned around it.")
    async def confirm_booking(
        self, info: Info, input: Annotated[ConfirmBookingInput, strawberry.argument(description="Which booking.")]
    ) -> BookingPayload:
        booking_service, caller = info.context.bookings.services.booking_service, await info.context.trips.signed_in()
        return await _payload(
            info, booking_service.confirm(caller, input.booking_id, input.value(), input.allow_overlap)
        )

    @costs(WRITE)
    @strawberry.mutation(description="Sets aside a booking that was never confirmed.")
    async def reject_booking(
        self, info: Info, input: Annotated[RejectBookingInput, strawberry.argument(description="Which booking.")]
    ) -> BookingPayload:
        booking_service, caller = info.context.bookings.services.booking_service, await info.context.trips.signed_in()
        return await _payload(info, booking_service.reject(caller, input.booking_id))

    @costs(EDIT)
    @strawberry.mutation(description="Marks a booking as cancelled, and proposes its removal. The seller is not told.")
    async def cancel_booking(
        self, info: Info, input: Annotated[CancelBookingInput, strawberry.argument(description="Which booking.")]
    ) -> BookingPayload:
        booking_service, caller = info.context.bookings.services.booking_service, await info.context.trips.signed_in()
        return await _payload(info, booking_service.cancel(caller, input.booking_id))

    @costs(PLAN)
    @strawberry.mutation(description="Plans around the confirmed bookings again. No proposal comes if nothing is due.")
    async def propose_bookings(
        self, info: Info, input: Annotated[ProposeBookingsInput, strawberry.argument(description="Which trip.")]
    ) -> ProposalPayload:
        proposer, caller = info.context.bookings.services.proposer, await info.context.trips.signed_in()
        try:
            filed = await proposer.propose(caller, input.trip_id)
        except Refusal as refusal:
            return ProposalPayload(errors=errors_of(refusal.at("tripId")))
        info.context.refresh()
        return ProposalPayload(proposal=Proposal.of(*filed) if filed else None)


async def find_booking_node(info: Info, id: strawberry.ID) -> Node | None:
    if booking := await info.context.bookings.booking(id):
        return Booking.of(booking)
    document = await info.context.bookings.document(id)
    return Document.of(document) if document else None


async def _payload(info: Info, decision: Awaitable[model.Booking]) -> BookingPayload:
    try:
        booking = await decision
    except Refusal as refusal:
        return BookingPayload(errors=errors_of(refusal))
    proposer, caller = info.context.bookings.services.proposer, await info.context.trips.signed_in()
    filed = await proposer.after(caller, booking)
    info.context.refresh()
    if isinstance(filed, i18n.Notice):
        return BookingPayload(booking=Booking.of(booking), notices=[Notice.of(filed)])
    return BookingPayload(booking=Booking.of(booking), proposal=Proposal.of(*filed) if filed else None)


def _file(value: object) -> File:
    if isinstance(value, File):
        return value
    raise Refusal(ErrorCode.INVALID, "file_missing", "file")
