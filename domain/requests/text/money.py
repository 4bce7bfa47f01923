"""Sums of money: "2tr5", "1,5 triệu", "500k mỗi người", "$40 a day"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from domain.money import Money, is_known_currency
from domain.requests.text.sentence import Found, Sentence

_NUMBER = r"\d[\d.,]*"
_RANGE = rf"(?:{_NUMBER} (?:TIMES:\d+ )?(?:-|TO|GO) )?"
_COUNTED = r"(?:DAY|NIGHT|WEEK|MONTH|PERSON|ADULT|KIN|COUPLE|AGE|[nd/-] )"
_SCALED = rf"({_NUMBER}) TIMES:(\d+) (?:(HALF|\d{{1,3}}) (?!{_COUNTED})(?:TIMES:1000 )?)?"
_CURRENCY = r"CURRENCY:(\w+) "
# Each has five groups: a currency before, the number, its scale, its fraction, a currency after.
_PATTERNS = (
    rf"{_CURRENCY}{_RANGE}(?:CURRENCY:\w+ )?({_NUMBER}) (?:TIMES:(\d+) )?()(?!{_COUNTED})(?:{_CURRENCY})?",
    rf"(){_RANGE}{_SCALED}(?:CURRENCY:(\w+) |d )?",
    rf"(){_RANGE}({_NUMBER}) ()()CURRENCY:(\w+) ",
    r"()(\d{1,3}(?:[.,]\d{3}){2,}|\d{2,3}[.,]000|\d{5,}(?<=000)) ()()()(?:d )?",
)
_NEAR = 5


@dataclass(frozen=True, slots=True)
class CostLimit:
    money: Money
    per_person: bool
    per_day: bool


def read_cost(sentence: Sentence) -> CostLimit | None:
    """The sum that is called the total, or else the first. A room's price for a night is not the trip's."""
    for at, term in enumerate(sentence.terms):
        if sentence.kind(at - 1)[0].isdigit() and term.typed.isupper() and is_known_currency(term.typed):
            sentence.mark(at, at + 1, f"CURRENCY:{term.typed}")
    sums = sorted((found for pattern in _PATTERNS for found in sentence.take(pattern, "SUM")), key=lambda s: s.start)
    costs = [(found, _cost(sentence, found)) for found in sums if sentence.kind(found.end) != "NIGHTLY"]
    totals = (cost for found, cost in costs if "TOTAL" in _around(sentence, found))
    return next(totals, costs[0][1] if costs else None)


def _cost(sentence: Sentence, found: Found) -> CostLimit:
    sign, number, times, fraction, currency = found.groups
    amount = _decimal(number)
    if fraction:
        amount += Decimal("0.5" if fraction == "HALF" else f"0.{fraction}")
    amount *= int(times or 1)
    amount = Decimal(int(amount)) if amount == int(amount) else amount
    _mark_rates(sentence, found.end)
    around = _around(sentence, found)
    return CostLimit(Money(amount, currency or sign or "VND"), "EACH" in around, "DAILY" in around)


def _mark_rates(sentence: Sentence, at: int) -> None:
    """After a sum, "một người" and "a day" are rates, not the party and the length."""
    for _ in range(2):
        at += sentence.kind(at) in ("EACH", "DAILY")
        symbols = [term.symbol for term in sentence.terms[at : at + 2]]
        if symbols[:1] == ["SPAN:1"] and sentence.terms[at].typed.lower() == "a day":
            sentence.mark(at, at + 1, "DAILY")
        elif symbols == ["1", "PERSON"]:
            sentence.mark(at, at + 2, "EACH")
            at += 1
        elif symbols == ["1", "DAY"] and len(sentence.find(r"\d+ (?:DAY|NIGHT|WEEK|n) ")) > 1:
            sentence.mark(at, at + 2, "DAILY")
            at += 1


def _around(sentence: Sentence, found: Found) -> set[str]:
    kinds = set()
    for nearby in (range(found.start - 1, found.start - _NEAR - 1, -1), range(found.end, found.end + _NEAR - 1)):
        for at in nearby:
            if sentence.kind(at) in (",", ".", "SUM"):
                break
            kinds.add(sentence.kind(at))
    return kinds


def _decimal(number: str) -> Decimal:
    """A point or a comma before three digits groups thousands. Any other is the decimal sign."""
    whole, *fractions = re.split("[.,]", re.sub(r"[.,](?=\d{3}(?!\d))", "", number))
    return Decimal(f"{whole}.{fractions[0]}" if fractions else whole)
