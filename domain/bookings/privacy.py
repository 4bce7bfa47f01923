"""A booking as anyone on the trip may see it."""

import re
from dataclasses import replace

from domain.bookings.facts import BookingFacts
from domain.geo import Place

_CURRENCY = r"(?:[$€£¥₫]|(?<![^\W\d])(?:VND|VNĐ|USD|EUR|GBP|JPY|THB|SGD|AUD|CHF|đồng|đ)(?![^\W\d]))"
_PRICE = rf"{_CURRENCY} ?\d[\d.,]*|\d[\d.,]* ?{_CURRENCY}"


def public_facts(facts: BookingFacts) -> BookingFacts:
    """Sellers put the code and the price in titles too, so names are cleaned of both."""
    code = re.escape(facts.confirmation_code or "")
    secret = re.compile(rf"#?(?<!\w){code}(?!\w)|{_PRICE}" if code else _PRICE, re.IGNORECASE)

    def cleaned(name: str) -> str:
        return secret.sub("…", name)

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
