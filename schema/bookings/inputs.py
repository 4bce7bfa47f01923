from dataclasses import replace
from datetime import date, datetime

import strawberry
from strawberry.file_uploads import Upload

from domain import geo
from domain.bookings import corrections
from schema.basics import CoordinatesInput, MoneyInput
from schema.bookings.booking import BookingKind

BookingValue = corrections.BookingValue
strawberry.enum(BookingValue, description="A value that a booking can do without. END_DATE takes ENDS_AT with it.")

ALLOW_OVERLAP = "Admits it though it overlaps a confirmed booking: for a second room, or a companion's flight."


@strawberry.input(description="A named place. A known airport, station or town needs only its name.")
class PlaceInput:
    name: str = strawberry.field(description="Such as `HAN`, `Ga Huế` or a hotel's address.")
    location: CoordinatesInput | None = strawberry.field(default=None, description="Where exactly it is.")
    time_zone: str | None = strawberry.field(default=None, description="An IANA name. By default, the place's own.")

    def value(self) -> geo.Place:
        return geo.Place(self.name, self.location.value() if self.location else None, self.time_zone)


@strawberry.input
class WhenAndWhere:
    start_date: date | None = strawberry.field(default=None, description="The local date. A known time moves with it.")
    end_date: date | None = strawberry.field(default=None, description="The local date of arrival or check-out.")
    starts_at: datetime | None = strawberry.field(default=None, description="Without an offset, it is local time.")
    ends_at: datetime | None = strawberry.field(default=None, description="Without an offset, it is local time.")
    start_place: PlaceInput | None = strawberry.field(default=None, description="Where it leaves from, or where it is.")
    end_place: PlaceInput | None = strawberry.field(default=None, description="Where it arrives.")

    def value(self) -> corrections.Correction:
        return corrections.Correction(
            start_date=self.start_date,
            end_date=self.end_date,
            starts_at=self.starts_at,
            ends_at=self.ends_at,
            start_place=self.start_place.value() if self.start_place else None,
            end_place=self.end_place.value() if self.end_place else None,
        )


@strawberry.input
class Particulars(WhenAndWhere):
    confirmation_code: str | None = strawberry.field(default=None, description="The seller's code.")
    service_number: str | None = strawberry.field(default=None, description="A flight's or train's number.")
    price: MoneyInput | None = strawberry.field(default=None, description="What it cost.")

    def value(self) -> corrections.Correction:
        return replace(
            super().value(),
            confirmation_code=self.confirmation_code,
            service_number=self.service_number,
            price=self.price.value() if self.price else None,
        )


@strawberry.input(description="A booking to type in.")
class AddBookingInput(Particulars):
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")
    kind: BookingKind = strawberry.field(description="What was booked.")
    title: str = strawberry.field(description="200 characters at most.")


@strawberry.input(description="Values to correct. Those left out, or null, stay as they are.")
class CorrectBookingInput(Particulars):
    booking_id: strawberry.ID = strawberry.field(description="Any booking that is not rejected or cancelled.")
    kind: BookingKind | None = strawberry.field(default=None, description="What was booked.")
    title: str | None = strawberry.field(default=None, description="200 characters at most.")
    clear: list[BookingValue] | None = strawberry.field(default=None, description="Values that are in truth unknown.")
    allow_overlap: bool | None = strawberry.field(default=None, description=ALLOW_OVERLAP)

    def value(self) -> corrections.Correction:
        return replace(super().value(), kind=self.kind, title=self.title, clear=frozenset(self.clear or ()))


@strawberry.input(description="A booking to plan around. Values given here correct what was read.")
class ConfirmBookingInput(WhenAndWhere):
    booking_id: strawberry.ID = strawberry.field(description="A booking that is EXTRACTED or in CONFLICT.")
    allow_overlap: bool | None = strawberry.field(default=None, description=ALLOW_OVERLAP)


@strawberry.input(description="A booking that was misread, or is not yours.")
class RejectBookingInput:
    booking_id: strawberry.ID = strawberry.field(description="A booking that is EXTRACTED or in CONFLICT.")


@strawberry.input(description="A booking that no longer stands.")
class CancelBookingInput:
    booking_id: strawberry.ID = strawberry.field(description="A CONFIRMED booking.")


@strawberry.input(description="A trip to plan around its confirmed bookings.")
class ProposeBookingsInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")


@strawberry.input(description="A file to read, sent as a GraphQL multipart request.")
class UploadDocumentInput:
    trip_id: strawberry.ID = strawberry.field(description="A trip that you own or edit.")
    file: Upload = strawberry.field(description="PDF, EML, HTML, text, ICS or pkpass, of 20 MB and 100 pages at most.")
    idempotency_key: str | None = strawberry.field(
        default=None, description="A random string by which `progress` follows this call. A file is kept once anyway."
    )


@strawberry.input(description="A document to delete for good.")
class DeleteDocumentInput:
    document_id: strawberry.ID = strawberry.field(description="A document of a trip that you own or edit.")
