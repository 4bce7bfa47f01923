"""The traveller's word on a booking: typing it in, correcting, confirming, rejecting and cancelling it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from domain.bookings.corrections import Correction, apply_correction, is_in_order
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.facts import BookingFacts
from domain.bookings.ledger import TripBookings
from domain.bookings.model import Booking, BookingStatus
from domain.bookings.overlaps import find_overlaps
from domain.bookings.ports import BookingUnitOfWork
from domain.errors import ErrorCode, Refusal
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
            blank = BookingFacts(kind=kind, title=required_name(title, "title"))
            return await trip_bookings.add(await self._amended(blank, given, await trip_bookings.plan()))

    async def correct(self, caller: Caller, id: str, given: Correction, allow_overlap: bool | None) -> Booking:
        """A confirmed booking stays confirmed, so it must still meet the rules."""
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(not old.status.is_closed, old, "corrected")
            return await self._save(trip_bookings, old, given, allow_overlap)

    async def confirm(self, caller: Caller, id: str, given: Correction, allow_overlap: bool | None) -> Booking:
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(old.status.is_open, old, "confirmed")
            return await self._save(trip_bookings, replace(old, status=BookingStatus.CONFIRMED), given, allow_overlap)

    async def reject(self, caller: Caller, id: str) -> Booking:
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(old.status.is_open, old, "rejected")
            return await trip_bookings.save(replace(old, status=BookingStatus.REJECTED))

    async def cancel(self, caller: Caller, id: str) -> Booking:
        async with self._opened(caller, id) as (trip_bookings, old):
            _require(old.status is BookingStatus.CONFIRMED, old, "cancelled")
            return await trip_bookings.save(replace(old, status=BookingStatus.CANCELLED))

    @asynccontextmanager
    async def _opened(self, caller: Caller, id: str) -> AsyncIterator[tuple[TripBookings, Booking]]:
        missing = Refusal(ErrorCode.NOT_FOUND, "No booking of yours has this ID.", "bookingId")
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
        facts = await asyncio.to_thread(apply_correction, facts, given, self.gazetteer, plan.days[0].time_zone)
        _check_order(facts, given)
        return facts


def _require(allowed: bool, booking: Booking, done: str) -> None:
    if not allowed:
        hints = {"rejected": " Cancel a confirmed one instead.", "cancelled": " Reject an unconfirmed one instead."}
        hint = "" if booking.status.is_closed else hints.get(done, "")
        message = f"This booking is {booking.status.name}, so it cannot be {done}.{hint}"
        raise Refusal(ErrorCode.INVALID, message, "bookingId")


def _check_order(facts: BookingFacts, given: Correction) -> None:
    if not is_in_order(facts):
        start, end = facts.starts_at or facts.start_date, facts.ends_at or facts.end_date
        field = "endDate" if given.end_date or not facts.ends_at else "endsAt"
        raise Refusal(ErrorCode.INVALID, f"The booking ends at {end}, before it starts at {start}.", field)


def _check_dates(facts: BookingFacts, plan: Plan, given: Correction) -> None:
    field = "startsAt" if given.starts_at else "startDate"
    if not facts.start_date:
        raise Refusal(ErrorCode.INVALID, "This booking has no date. Give `startDate` or `startsAt`.", field)
    start, end = sorted((facts.start_date, facts.end_date or facts.start_date))
    first, last = plan.days[0].date, plan.days[-1].date
    if (end - start).days > LONGEST_TRIP_DAYS:
        message = f"A booking lasts at most {LONGEST_TRIP_DAYS} days, and this runs from {start} to {end}."
        raise Refusal(ErrorCode.INVALID, message, "endDate")
    if not touches(facts.kind, facts.start_date, facts.starts_at, facts.end_date, first, last):
        dates = f"from {start} to {facts.end_date}" if facts.end_date and start != end else f"on {start}"
        message = f"This booking is {dates}, and the trip runs from {first} to {last}. Correct one or the other."
        raise Refusal(ErrorCode.INVALID, message, field)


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
            message = (
                f"This overlaps the confirmed booking “{other.facts.title}” of {other.facts.start_date}. Correct or "
                "cancel one of them, or set `allowOverlap` for a second room or a companion's ticket."
            )
            raise Refusal(ErrorCode.BOOKING_OVERLAP, message, "bookingId")
    return replace(booking, allow_overlap=False)
