"""The prices of a trip's confirmed bookings, for its budget."""

from collections.abc import Iterable
from decimal import Decimal

from domain.bookings.extraction.notices import SHARED_PRICE
from domain.bookings.model import Booking, BookingStatus
from domain.bookings.ports import BookingUnitOfWork
from domain.money import Money, is_known_currency
from domain.trips.access import visible_to
from domain.trips.model import Trip


def prices_for(trip: Trip, bookings: Iterable[Booking]) -> dict[str, Money]:
    """By booking, and none for a viewer. One that another's price covers, such as a flight back, costs nothing more."""
    confirmed = [visible_to(trip, each) for each in bookings if each.status is BookingStatus.CONFIRMED]
    prices = {each.id: price for each in confirmed if (price := each.facts.price) and is_known_currency(price.currency)}
    for payer in (each for each in confirmed if each.id in prices and SHARED_PRICE in each.facts.notices):
        covered = (each for each in confirmed if not each.facts.price and _are_one_order(each, payer))
        prices |= {each.id: Money(Decimal(0), prices[payer.id].currency) for each in covered}
    return prices


async def load_prices(uow: BookingUnitOfWork, trip: Trip) -> dict[str, Money]:
    async with uow.reading() as repos:
        return prices_for(trip, await repos.bookings.of_trips([trip.id]))


def _are_one_order(one: Booking, other: Booking) -> bool:
    marks = ((one.document_id, other.document_id), (one.facts.confirmation_code, other.facts.confirmation_code))
    return any(ours and ours == theirs for ours, theirs in marks)
