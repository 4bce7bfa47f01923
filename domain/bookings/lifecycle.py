"""The traveller's word on a booking: typing it in, correcting, confirming, rejecting and cancelling it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from domain.bookings.corrections import Correction, apply_correction
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.facts import BookingFacts
from domain.bookings.ledger import TripBookings
from domain.bookings.model import Booking, BookingStatus
from domain.bookings.overlaps import find_overlaps
from domain.bookings.ports import BookingUnitOfWork
from domain.errors import ErrorCode, Refusal, Refusals
from domain.ids import is_id
from domain.itinerary.empty_plan import LONGEST_TRIP_DAYS
from domain.itinerary.plan import Plan
from domain.itinerary.stops import BookingKind, touches
from domain.text.names import required_name
from domain.trips.access import find_trip, permitted
from domain.trips.callers import Caller
from domain.trips.model import Role


@dataclass(frozen=True)
class BookingService:
    uow: BookingUnitOfWork
    gazetteer: Gazetteer

    async def add(self, caller: Caller, trip_id: str, kind: BookingKind, title: str, given: Correction) -> Booking:
        async with self.uow.transaction(trip_id) as repos:
            trip_bookings = await TripBookings.open(repos, caller, trip_id)
            with Refusals() as found:
                with found.caught():
                    title = required_name(title, "title")
                facts = await self._amended(BookingFacts(kind=kind, title=title), given, await trip_bookings.plan())
            return await trip_bookings.add(facts)

    async def correct(self, caller: Caller, id: str, given: Correction, allow_overlap: bool | None) -> Booking:
        """A confirmed booking stays confirmed, so it must still meet the rules."""
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(not old.status.is_closed, old)
            return await self._save(trip_bookings, old, given, allow_overlap)

    async def confirm(self, caller: Caller, id: str, given: Correction, allow_overlap: bool | None) -> Booking:
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(old.status.is_open, old)
            return await self._save(trip_bookings, replace(old, status=BookingStatus.CONFIRMED), given, allow_overlap)

    async def reject(self, caller: Caller, id: str) -> Booking:
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(old.status.is_open, old)
            return await trip_bookings.save(replace(old, status=BookingStatus.REJECTED))

    async def cancel(self, caller: Caller, id: str) -> Booking:
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(old.status is BookingStatus.CONFIRMED, old)
            return await trip_bookings.save(replace(old, status=BookingStatus.CANCELLED))

    @asynccontextmanager
    async def _opened(self, caller: Caller, id: str) -> AsyncIterator[tuple[TripBookings, Booking]]:
        missing = Refusal(ErrorCode.NOT_FOUND, "booking_not_found", "bookingId")
        async with self.uow.transaction(id) as repos:
            booking = (await repos.bookings.get([id])).get(id) if is_id("booking", id) else None
            if not (booking and (trip := await find_trip(repos, caller, booking.trip_id))):
                raise missing
            trip_bookings = await TripBookings.open(repos, caller, permitted(trip, Role.EDITOR, "bookingId").id)
            if id not in trip_bookings.bookings:  # deleted while we waited for the lock
                raise missing
            yield trip_bookings, trip_bookings.bookings[id]

    async def _save(
        self, trip_bookings: TripBookings, booking: Booking, given: Correction, allow_overlap: bool | None
    ) -> Booking:
        plan = await trip_bookings.plan()
        booking = replace(booking, facts=await self._amended(booking.facts, given, plan))
        if booking.status is BookingStatus.CONFIRMED:
            _check_dates(booking.facts, plan, given)
            booking = _admitted(booking, trip_bookings, allow_overlap)
        return await trip_bookings.save(booking)

    async def _amended(self, facts: BookingFacts, given: Correction, plan: Plan) -> BookingFacts:
        return await asyncio.to_thread(apply_correction, facts, given, self.gazetteer, plan.days[0].time_zone)


def _require(allowed: bool, booking: Booking) -> None:
    if allowed:
        return
    match booking.status:
        case BookingStatus.CONFIRMED:
            raise Refusal(ErrorCode.INVALID, "booking_confirmed", "bookingId")
        case BookingStatus.REJECTED:
            raise Refusal(ErrorCode.INVALID, "booking_rejected", "bookingId")
        case BookingStatus.CANCELLED:
            raise Refusal(ErrorCode.INVALID, "booking_cancelled", "bookingId")
    raise Refusal(ErrorCode.INVALID, "booking_unconfirmed", "bookingId")


def _check_dates(facts: BookingFacts, plan: Plan, given: Correction) -> None:
    field = "startsAt" if given.starts_at else "startDate"
    if not facts.start_date:
        raise Refusal(ErrorCode.INVALID, "booking_date_needed", field)
    start, end = sorted((facts.start_date, facts.end_date or facts.start_date))
    first, last = plan.days[0].date, plan.days[-1].date
    if (end - start).days > LONGEST_TRIP_DAYS:
        raise Refusal(ErrorCode.INVALID, "booking_length", "endDate", most=LONGEST_TRIP_DAYS, start=start, end=end)
    if not touches(facts.kind, facts.start_date, facts.starts_at, facts.end_date, first, last):
        raise Refusal(ErrorCode.INVALID, "booking_outside_trip", field, date=start, first=first, last=last)


def _admitted(booking: Booking, trip_bookings: TripBookings, allow_overlap: bool | None) -> Booking:
    """Names the clash for the traveller. The store refuses one too, whoever writes to it."""
    if allow_overlap or (allow_overlap is None and booking.allow_overlap):
        return replace(booking, allow_overlap=True)
    old = trip_bookings.bookings[booking.id]
    others = [other for other in trip_bookings.bookings.values() if other.id != booking.id]
    was_confirmed = old.status is BookingStatus.CONFIRMED
    admitted = [other for other in find_overlaps(old.facts, others) if was_confirmed and other.allow_overlap]
    for other in find_overlaps(booking.facts, others):
        if other not in admitted:
            raise Refusal(
                ErrorCode.BOOKING_OVERLAP,
                "booking_overlaps",
                "bookingId",
                name=other.facts.title,
                date=other.facts.start_date,
            )
    return replace(booking, allow_overlap=False)
