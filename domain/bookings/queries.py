"""A trip's bookings, as its holder's role may see them."""

import base64
import re
from collections.abc import Iterable
from datetime import UTC, date

from domain.bookings.model import Booking, BookingStatus
from domain.bookings.ports import BookingRepositories
from domain.pagination import Page, PageRequest, bad_cursor, page_of_rest
from domain.trips.access import visible_to
from domain.trips.model import Trip


async def confirmed_bookings(repos: BookingRepositories, trip: Trip) -> list[Booking]:
    """In order of time. A viewer's have no code, price, excerpt or document."""
    bookings = sorted(await repos.bookings.of_trips([trip.id]), key=_position)
    return [visible_to(trip, booking) for booking in bookings if booking.status is BookingStatus.CONFIRMED]


def page_of(bookings: Iterable[Booking], request: PageRequest) -> Page[Booking]:
    """In order of time. A cursor is a place in that order, so it outlives its booking."""
    ordered = sorted(bookings, key=_position)
    after = _position_at(request.after) if request.after is not None else ""
    rest = [booking for booking in ordered if _position(booking) > after]
    return page_of_rest(rest, request, len(ordered), _cursor)


def _cursor(booking: Booking) -> str:
    return base64.urlsafe_b64encode(_position(booking).encode()).decode()


def _position(booking: Booking) -> str:
    """On one date, those without a time come last."""
    facts = booking.facts
    moment = facts.starts_at.astimezone(UTC).isoformat() if facts.starts_at else "late"
    return f"{facts.start_date or date.max} {moment} {booking.created_at.isoformat()} {booking.id}"


def _position_at(cursor: str) -> str:
    try:
        position = base64.urlsafe_b64decode(cursor).decode()
    except ValueError:
        position = ""
    if not re.fullmatch(r"\S+ \S+ \S+ booking_\w+", position):
        raise bad_cursor()
    return position
