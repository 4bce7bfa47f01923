"""The most that a trip may cost: "2tr5", "500k mỗi người", "$40 a day"."""

from dataclasses import dataclass
from functools import partial

from domain.money import Money
from domain.requests.text.cues import cues_in
from domain.requests.text.sentence import Found, Sentence
from domain.text.money import WrittenMoney, find_money

_NEAR = 5


@dataclass(frozen=True, slots=True)
class CostLimit:
    money: Money
    per_person: bool
    per_day: bool
    leaves_out: str | None  # PART: all but tickets and meals. FARES: the flights from home

    def is_whole(self, *, is_from_home: bool) -> bool:
        """Whether it covers all that the budget counts."""
        return not self.leaves_out or (self.leaves_out == "FARES" and not is_from_home)


def read_cost(sentence: Sentence) -> CostLimit | None:
    """The sum that is called the total, or else the first. A room's price for a night is not the trip's."""
    sums = find_sums(sentence)
    for found, _ in sums:
        sentence.mark(found.start, found.end, "SUM")
    costs = [(found, _cost(sentence, found, money)) for found, money in sums if not _is_nightly(sentence, found)]
    totals = (cost for found, cost in costs if "TOTAL" in _around(sentence, found))
    return next(totals, costs[0][1] if costs else None)


def _is_nightly(sentence: Sentence, found: Found) -> bool:
    """Only after a sum are "a night" and "một đêm" rates, and not lengths."""
    for rate in sentence.find(r"(?<=SUM )(?:(?:a|1) NIGHT|SPAN:2) "):
        if rate.end - rate.start > 1 or rate.typed.lower() == "a night":
            sentence.mark(rate.start, rate.end, "NIGHTLY")
    return sentence.kind(found.end) == "NIGHTLY"


def find_sums(sentence: Sentence) -> list[tuple[Found, WrittenMoney]]:
    return sentence.scan(partial(find_money, informal=True))


def _cost(sentence: Sentence, found: Found, written: WrittenMoney) -> CostLimit:
    _mark_rates(sentence, found.end)
    around = _around(sentence, found)
    is_for_two = sentence.kind(found.end) in ("per", "/", "moi") and sentence.kind(found.end + 1) == "COUPLE"
    if is_for_two:
        sentence.mark(found.end, found.end + 2, "EACH")
    money = Money(written.amount / (1 + is_for_two), (*written.currencies, "VND")[0])
    parts = cues_in(sentence, "part_sums", range(found.end, min(found.end + 2 * _NEAR, len(sentence.terms))))
    parts = parts or cues_in(sentence, "part_sums", sentence.clause(found.start))
    return CostLimit(money, is_for_two or "EACH" in around, "DAILY" in around, parts[0].kind if parts else None)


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
