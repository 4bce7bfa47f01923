"""One trip's bookings, under the trip's lock. Each change to one of them is saved with its event."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from domain.bookings.facts import BookingFacts
from domain.bookings.model import Booking, BookingStatus
from domain.bookings.overlaps import is_same
from domain.bookings.ports import BookingRepositories
from domain.errors import ErrorCode, Refusal
from domain.ids import new_id
from domain.itinerary.plan import Plan
from domain.trips.access import lock_trip
from domain.trips.callers import Caller
from domain.trips.history import plan_of
from domain.trips.model import EventKind, Role, Trip
from domain.trips.versions import record

MOST_BOOKINGS = 1000
MOST_CODES = 2000


@dataclass(slots=True)
class TripBookings:
    repos: BookingRepositories
    trip: Trip
    bookings: dict[str, Booking]  # oldest first

    @classmethod
    async def open(cls, repos: BookingRepositories, caller: Caller, trip_id: str) -> "TripBookings":
        trip = await lock_trip(repos, caller, trip_id, Role.EDITOR)
        return cls(repos, trip, {booking.id: booking for booking in await repos.bookings.of_trips([trip.id])})

    async def plan(self) -> Plan:
        return await plan_of(self.repos, self.trip, self.trip.version)

    async def add(self, facts: BookingFacts, document_id: str | None = None) -> Booking:
        if len(self.bookings) >= MOST_BOOKINGS:
            raise Refusal(ErrorCode.TOO_LARGE, "booking_quota", "tripId", most=MOST_BOOKINGS)
        after_the_rest = [booking.created_at + timedelta(microseconds=1) for booking in self.bookings.values()]
        booking = Booking(
            id=new_id("booking"),
            trip_id=self.trip.id,
            status=BookingStatus.EXTRACTED,
            facts=facts,
            document_id=document_id,
            created_at=max([datetime.now(UTC), *after_the_rest]),
        )
        return await self._write(self._judged(booking))

    async def save(self, booking: Booking) -> Booking:
        booking = await self._write(self._judged(booking))
        await self._judge_again(booking)
        return booking

    async def remove(self, booking: Booking) -> None:
        await self.repos.bookings.remove(self.bookings.pop(booking.id))
        await self._announce(booking)
        await self._judge_again(booking)

    def _judged(self, booking: Booking) -> Booking:
        """An open booking is in CONFLICT while it repeats a confirmed one, or an earlier open one."""
        if not booking.status.is_open:
            return replace(booking, duplicate_of=None)
        rivals = (
            other
            for other in self.bookings.values()
            if other.status is BookingStatus.CONFIRMED
            or (other.status.is_open and other.created_at < booking.created_at)
        )
        first = next((other.id for other in rivals if is_same(booking.facts, other.facts)), None)
        return replace(booking, status=BookingStatus.CONFLICT if first else BookingStatus.EXTRACTED, duplicate_of=first)

    async def _judge_again(self, changed: Booking) -> None:
        for other in list(self.bookings.values()):
            if other.status.is_open and (other.duplicate_of == changed.id or is_same(other.facts, changed.facts)):
                await self._write(self._judged(other))

    async def _write(self, booking: Booking) -> Booking:
        if booking != self.bookings.get(booking.id):
            await self._remember_code(booking)
            await self.repos.bookings.save(booking)
            self.bookings[booking.id] = booking
            await self._announce(booking)
        return booking

    async def _remember_code(self, booking: Booking) -> None:
        """For as long as the trip lasts, since its saved versions outlast a correction and the booking itself."""
        old, code = self.bookings.get(booking.id), booking.facts.confirmation_code
        is_new = not old or old.facts.confirmation_code != code
        if code and is_new and await self.repos.trips.add_code(self.trip, code) > MOST_CODES:
            raise Refusal(ErrorCode.TOO_LARGE, "code_quota", "tripId", most=MOST_CODES)

    async def _announce(self, booking: Booking) -> None:
        self.trip = await record(self.repos, self.trip, EventKind.BOOKING_CHANGED, booking_id=booking.id)
