from datetime import date, datetime
from typing import Annotated, Self

import strawberry

from domain.bookings import model
from domain.itinerary import stops
from schema.basics import Money, Node, Notice, Place
from schema.context import Info

BookingKind = stops.BookingKind
strawberry.enum(BookingKind, description="What was booked. A RENTAL is a vehicle, and an ACTIVITY a tour or a ticket.")
BookingStatus = model.BookingStatus
strawberry.enum(
    BookingStatus,
    description="A new booking is EXTRACTED, or CONFLICT while it repeats another. Either can be CONFIRMED or "
    "REJECTED, and a confirmed one CANCELLED. Only a confirmed booking is planned around.",
)

PRIVATE = "Null for a VIEWER."


@strawberry.type(description="One leg, stay or ticket. What is not known is null.")
class Booking(Node):
    kind: BookingKind = strawberry.field(description="What was booked.")
    status: BookingStatus = strawberry.field(description="Whether the traveller has confirmed it.")
    title: str = strawberry.field(description="The hotel, the activity, or the service and its route.")
    confirmation_code: str | None = strawberry.field(description=f"The seller's code. {PRIVATE}")
    service_number: str | None = strawberry.field(description="A flight's or train's number.")
    start_date: date | None = strawberry.field(description="The local date, known even when the time is not.")
    end_date: date | None = strawberry.field(description="The local date of arrival or check-out.")
    starts_at: datetime | None = strawberry.field(description="Departure or check-in, with its place's offset.")
    ends_at: datetime | None = strawberry.field(description="Arrival or check-out, with its place's offset.")
    start_place: Place | None = strawberry.field(description="Where it leaves from, or where it is.")
    end_place: Place | None = strawberry.field(description="Where it arrives.")
    address: str | None = strawberry.field(description="Of a stay, a table or a ticket, as its document gives it.")
    price: Money | None = strawberry.field(description=f"What it cost. {PRIVATE}")
    excerpt: str | None = strawberry.field(description=f"The document's own words that it was read from. {PRIVATE}")
    page: int | None = strawberry.field(description=f"The excerpt's page, from 1. {PRIVATE}")
    confidence: float | None = strawberry.field(description="A rank from 0 to 1, not a probability. Null if typed in.")
    allow_overlap: bool = strawberry.field(description="Whether it was confirmed with `allowOverlap`.")
    notices: list[Notice] = strawberry.field(description="What to check before confirming it.")
    held: strawberry.Private[model.Booking]

    @classmethod
    def of(cls, booking: model.Booking) -> Self:
        facts = booking.facts
        return cls(
            id=strawberry.ID(booking.id),
            kind=facts.kind,
            status=booking.status,
            title=facts.title,
            confirmation_code=facts.confirmation_code,
            service_number=facts.service_number,
            start_date=facts.start_date,
            end_date=facts.end_date,
            starts_at=facts.starts_at,
            ends_at=facts.ends_at,
            start_place=Place.of(facts.start_place) if facts.start_place else None,
            end_place=Place.of(facts.end_place) if facts.end_place else None,
            address=facts.address,
            price=Money.of(facts.price) if facts.price else None,
            excerpt=facts.excerpt,
            page=facts.page,
            confidence=facts.confidence,
            allow_overlap=booking.allow_overlap,
            notices=[Notice.of(notice) for notice in facts.notices],
            held=booking,
        )

    @strawberry.field(description=f"What it was read from. Null if it was typed in, or that was deleted. {PRIVATE}")
    async def document(self, info: Info) -> "Document | None":
        return await document_with(info, self.held.document_id)

    @strawberry.field(description="The booking that it repeats, while it is in CONFLICT.")
    async def duplicate_of(self, info: Info) -> "Booking | None":
        return await booking_with(info, self.held.duplicate_of)


@strawberry.type(description="An uploaded file. Only a trip's owner and editors see it.")
class Document(Node):
    filename: str = strawberry.field(description="The name that it was uploaded under, without any folder.")
    media_type: str = strawberry.field(description="Its type, as told from its content.")
    size: int = strawberry.field(description="In bytes.")
    page_count: int = strawberry.field(description="How many pages were read. A mail's attachments follow its body.")
    notices: list[Notice] = strawberry.field(description="Such as that it holds no booking, or is a scan.")
    created_at: datetime = strawberry.field(description="When it was uploaded, in UTC.")
    held: strawberry.Private[model.Document]

    @classmethod
    def of(cls, document: model.Document) -> Self:
        return cls(
            id=strawberry.ID(document.id),
            filename=document.filename,
            media_type=document.media_type,
            size=document.size,
            page_count=document.page_count,
            notices=[Notice.of(notice) for notice in document.notices],
            created_at=document.created_at,
            held=document,
        )

    @strawberry.field(description="A link to the original. It needs no token, and works for 15 minutes.")
    async def download_url(self, info: Info) -> str:
        return await info.context.bookings.download_url(self.held)

    @strawberry.field(description="One page's text, as it was read. Null when there is no such page.")
    async def text(
        self, info: Info, page: Annotated[int, strawberry.argument(description="Counts from 1.")] = 1
    ) -> str | None:
        return await info.context.bookings.text(self.held, page)

    @strawberry.field(description="The bookings that were read from it, as they are now.")
    async def bookings(self, info: Info) -> list[Booking]:
        return [Booking.of(booking) for booking in await info.context.bookings.read_from(self.held)]


async def booking_with(info: Info, id: str | None) -> Booking | None:
    booking = await info.context.bookings.booking(id) if id else None
    return Booking.of(booking) if booking else None


async def document_with(info: Info, id: str | None) -> Document | None:
    document = await info.context.bookings.document(id) if id else None
    return Document.of(document) if document else None
