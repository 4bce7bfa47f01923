"""What the readers found, taken together."""

from datetime import date
from decimal import Decimal

from domain.bookings.extraction.merge import merge
from domain.bookings.facts import BookingFacts
from domain.itinerary.stops import BookingKind
from domain.money import Money

TOTAL = Money(Decimal(3_480_000), "VND")


def leg(number, day, code="KQ7M2X"):
    when = date(2027, 5, day)
    return BookingFacts(
        kind=BookingKind.FLIGHT,
        title=number,
        service_number=number,
        confirmation_code=code,
        start_date=when,
        price=TOTAL,
    )


def test_a_total_that_each_leg_repeats_is_kept_once():
    out, back, other = merge([leg("VN1543", 8), leg("VN1544", 12), leg("VJ120", 14, "ZZ9PLZ")])
    assert (out.price, back.price, other.price) == (TOTAL, None, TOTAL)
    assert [notice.code for notice in out.notices] == ["PRICE_COVERS_SEVERAL"]
