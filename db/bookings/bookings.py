from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.dialects.postgresql import Range, insert
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from db.bookings.tables import NO_OVERLAP, bookings
from db.codec import decode, encode
from db.trips.arrays import one_of
from domain.bookings.facts import BookingFacts
from domain.bookings.model import Booking, BookingStatus
from domain.bookings.overlaps import claim_of
from domain.errors import ErrorCode, Refusal

_PLAIN = ("id", "trip_id", "document_id", "status", "duplicate_of", "allow_overlap", "created_at")


@dataclass(frozen=True)
class SqlBookings:
    connection: AsyncConnection

    async def save(self, booking: Booking) -> None:
        claim = claim_of(booking.facts) if booking.status is BookingStatus.CONFIRMED else None
        row = {name: getattr(booking, name) for name in _PLAIN} | {
            "facts": encode(booking.facts, zone_names=False),
            "claim_on": claim and claim.on,
            "claim": claim and Range(claim.start, claim.end, bounds="[)"),
        }
        try:
            await self.connection.execute(
                insert(bookings).values(row).on_conflict_do_update(bookings.primary_key, set_=row)
            )
        except IntegrityError as error:
            if NO_OVERLAP not in str(error.orig):
                raise
            raise Refusal(ErrorCode.BOOKING_OVERLAP, "booking_overlaps_another", "bookingId") from None

    async def get(self, ids: Collection[str]) -> Mapping[str, Booking]:
        return {booking.id: booking for booking in await self._read(one_of(bookings.c.id, ids))}

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Booking]:
        return await self._read(one_of(bookings.c.trip_id, trip_ids))

    async def remove(self, booking: Booking) -> None:
        await self.connection.execute(delete(bookings).where(bookings.c.id == booking.id))

    async def _read(self, wanted: ColumnElement[bool]) -> list[Booking]:
        query = select(*bookings.c[(*_PLAIN, "facts")]).where(wanted).order_by(bookings.c.created_at)
        rows = (await self.connection.execute(query)).mappings()
        return [Booking(**{**row, "facts": decode(BookingFacts, row["facts"])}) for row in rows]
