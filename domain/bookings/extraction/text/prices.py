import re
from collections.abc import Iterator
from decimal import Decimal

from domain.bookings.extraction.text.when import Span
from domain.bookings.extraction.text.words import bare, vocabulary
from domain.money import Money, is_known_currency

_SIGNS = {bare(sign): code for code, signs in vocabulary()["currency_signs"].items() for sign in signs}
_CURRENCY = "|".join([*map(re.escape, sorted(_SIGNS, key=len, reverse=True)), "[a-z]{3}"])
_AMOUNT = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[.,' ]\d{3}){1,4}|\d{1,12})(?:[.,]\d\d?)?(?!\d)")
_BEFORE = re.compile(rf"(?<![a-z])({_CURRENCY})\)?:?\s?$")
_AFTER = re.compile(rf"\s?({_CURRENCY})(?![a-z])")


def prices_in(line: str) -> Iterator[tuple[Span, Money]]:
    for found in _AMOUNT.finditer(line):
        beside = [_AFTER.match(line, found.end()), _BEFORE.search(line[max(0, found.start() - 8) : found.start()])]
        currencies = (_SIGNS.get(sign[1], sign[1].upper()) for sign in beside if sign)
        if currency := next(filter(is_known_currency, currencies), None):
            yield found.span(), Money(_amount(found[0]), currency)


def _amount(written: str) -> Decimal:
    """A mark before the last one or two digits is the decimal one. Any other groups thousands."""
    cents = re.search(r"[.,](\d\d?)$", written)
    whole = re.sub(r"\D", "", written[: cents.start()] if cents else written)
    return Decimal(f"{whole}.{cents[1]}" if cents else whole)
