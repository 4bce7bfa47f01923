"""A booking as anyone on the trip may see it."""

from dataclasses import replace

from domain.bookings.facts import BookingFacts
from domain.geo import Place
from domain.text.money import find_money
from domain.trips.redaction import BLANK, without_codes

_LEAST_PRICE = 100_000  # with no currency: "12K" is a seat or a house number


def public_facts(facts: BookingFacts) -> BookingFacts:
    """Sellers put the code and the price in titles too, so names are cleaned of both."""

    def cleaned(name: str) -> str:
        if code := facts.confirmation_code:
            name = without_codes(name, (code,), shortest=1)
        for (start, end), money in reversed(list(find_money(name))):
            if money.currencies or money.amount >= _LEAST_PRICE:
                name = f"{name[:start]}{BLANK}{name[end:]}"
        return name

    def cleaned_place(place: Place | None) -> Place | None:
        return place and replace(place, name=cleaned(place.name))

    return replace(
        facts,
        title=cleaned(facts.title),
        service_number=facts.service_number and cleaned(facts.service_number),
        address=facts.address and cleaned(facts.address),
        start_place=cleaned_place(facts.start_place),
        end_place=cleaned_place(facts.end_place),
        confirmation_code=None,
        price=None,
        excerpt=None,
        page=None,
    )
