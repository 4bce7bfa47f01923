"""One booking per leg, however many readers, passengers and attachments told of it."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace

from domain.bookings.extraction import notices
from domain.bookings.extraction.limits import MAX_BOOKINGS, too_large
from domain.bookings.facts import BookingFacts
from domain.geo import Place
from domain.text.normalize import squeeze

_ABOUT_TIMES = {"TIME_ZONE_ASSUMED", "DATES_OUT_OF_ORDER", "TIMES_UNSURE"}


def merge(most_trusted_first: Iterable[BookingFacts]) -> tuple[BookingFacts, ...]:
    kept: list[BookingFacts] = []
    for booking in most_trusted_first:
        twin = next((index for index, other in enumerate(kept) if _same(other, booking)), None)
        if twin is not None:
            kept[twin] = _completed(kept[twin], booking)
        elif len(kept) == MAX_BOOKINGS:
            raise too_large("too_many_bookings", most=MAX_BOOKINGS)
        else:
            kept.append(booking)
    return tuple(_priced_once(kept))


def _priced_once(bookings: list[BookingFacts]) -> Iterator[BookingFacts]:
    """A document may repeat an order's total on each of its legs."""
    for booking in bookings:
        first, *others = [each for each in bookings if each is booking or _repeats_the_total(each, booking)]
        if booking is not first:
            yield replace(booking, price=None)
        else:
            shared = (notices.SHARED_PRICE,) * bool(others and notices.SHARED_PRICE not in booking.notices)
            yield replace(booking, notices=booking.notices + shared)


def _repeats_the_total(one: BookingFacts, other: BookingFacts) -> bool:
    are_legs = one.kind.is_journey and other.kind.is_journey
    is_one_order = one.confirmation_code and one.confirmation_code == other.confirmation_code
    return bool(are_legs and is_one_order and one.price and one.price == other.price)


def _same(one: BookingFacts, other: BookingFacts) -> bool:
    if _differ(one.start_date, other.start_date):
        return False
    if one.service_number and other.service_number:
        same_route = not _differ(_position(one.start_place), _position(other.start_place))
        return squeeze(one.service_number) == squeeze(other.service_number) and same_route
    if one.kind is not other.kind or _differ(one.confirmation_code, other.confirmation_code):
        return False
    if one.kind.is_journey:
        return not _differ(one.starts_at and one.starts_at.time(), other.starts_at and other.starts_at.time())
    return _one_told_twice(one, other)


def _one_told_twice(one: BookingFacts, other: BookingFacts) -> bool:
    if one.title == other.title or (one.confirmation_code and other.confirmation_code):
        return one.page == other.page or not _differ(one.starts_at, other.starts_at)
    return one.page == other.page or one.kind.value.capitalize() in (one.title, other.title)


def _completed(best: BookingFacts, other: BookingFacts) -> BookingFacts:
    """What is taken from the other comes with its doubts."""
    doubts = [each for each in best.notices if not (each == notices.NO_DATE and other.start_date)]
    lacking = (field.name for field in fields(best) if getattr(best, field.name) is None)
    whole = replace(best, **{name: getattr(other, name) for name in lacking})
    took_times = (whole.starts_at, whole.ends_at) != (best.starts_at, best.ends_at)
    for doubt in other.notices:
        if doubt == notices.SHARED_PRICE:
            applies = whole.price != best.price
        elif doubt in (notices.BY_MODEL, notices.UNGROUNDED):
            applies = whole != best
        else:
            applies = doubt == notices.CANCELLED or (took_times if doubt.code in _ABOUT_TIMES else not best.start_date)
        doubts += [doubt] * applies
    sure_of_zone = all(doubt.code not in _ABOUT_TIMES for doubt in other.notices)
    if best.kind.is_journey and sure_of_zone and _differ(best.starts_at, other.starts_at):
        doubts.append(notices.TIMES_DISAGREE)
    return replace(whole, notices=tuple(dict.fromkeys(doubts)))


def _differ(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


def _position(place: Place | None) -> object:
    return place and place.location
