"""How long a trip is: "3N2Đ", "hai đêm", "a week", "Huế 2 ngày, Hội An 3 ngày"."""

import math
from dataclasses import dataclass

from domain.i18n import Language
from domain.requests.model import Stay
from domain.requests.text.sentence import Found, Sentence

_COUNT = r"(?:\d+ (?:-|TO|OR|AND|GO) )?(\d+(?:[.,]5)?) (?:- |HALF )?"
_UNIT_DAYS = {"DAY": 1, "SPAN:1": 1, "WEEK": 7, "SPAN:7": 7, "MONTH": 30}


@dataclass(frozen=True, slots=True)
class _Span:
    found: Found
    days: int
    in_nights: bool = False


def read_length(sentence: Sentence, places: dict[int, str]) -> tuple[int | None, tuple[Stay, ...]]:
    """The days, and the stays when each of `places` (destinations by their position) has a length of its own."""
    spans = sorted(_counted(sentence), key=lambda span: span.found.start)
    worded = [_Span(found, int(found.groups[0])) for found in sentence.take(r"SPAN:(\d+) ", "LENGTH")]
    owners = _owners(spans, places) if not any(sentence.each("TOTAL")) else []
    if len(spans) > 1 and len(set(owners)) == len(spans):
        nights = [span.days - span.in_nights for span in spans]
        # Who counts days in each place has no night after the last.
        days = sum(nights) + spans[-1].in_nights
        return days, tuple(Stay(id, count) for id, count in zip(owners[:-1], nights, strict=False))
    if not spans + worded:
        return None, ()
    in_days = [span for span in spans if not span.in_nights]
    longest = max(
        [*(in_days or spans), *(span for span in worded if not spans or span.days >= 7)], key=lambda span: span.days
    )
    if longest.in_nights:
        sentence.guess("length", "days", typed=longest.found.typed, days=str(longest.days))
    return longest.days, ()


def _counted(sentence: Sentence) -> list[_Span]:
    spans = []
    # In "3N2Đ" and "3D2N" the letters swap meanings, but the days are never the fewer.
    for found in sentence.take(r"(\d+) (?:n (?:/ |- )?(\d+) (?:d|NIGHT)|d (?:/ |- )?(\d+) n) ", "LENGTH"):
        spans.append(_Span(found, max(int(count) for count in found.groups if count)))
    for found in sentence.take(
        r"(\d+) DAY (?:[,/+-] |AND )?\d+ (?:NIGHT|d) |\d+ NIGHT (?:[,/+-] |AND )?(\d+) DAY ", "LENGTH"
    ):
        spans.append(_Span(found, int(found.groups[0] or found.groups[1])))
    for found in sentence.take(
        rf"{_COUNT}(DAY|SPAN:[17]|WEEK|MONTH|NIGHT|n|d) (HALF )?(?!old |ago |AGE |truoc )", "LENGTH"
    ):
        count, unit, half = found.groups
        if unit in ("n", "d"):
            vietnamese = unit == "n" and sentence.language is not Language.EN
            unit = "DAY" if vietnamese or (unit == "d" and not sentence.terms[found.end - 1].accented) else "NIGHT"
        days = math.ceil((float(count.replace(",", ".")) + 0.5 * bool(half)) * _UNIT_DAYS.get(unit, 1))
        spans.append(_Span(found, days + (unit == "NIGHT"), unit == "NIGHT"))
    return spans


def _owners(spans: list[_Span], places: dict[int, str]) -> list[str]:
    """The place before each length, or the one after it when the text starts with a length."""
    if not spans or not places:
        return []
    if min(places) < spans[0].found.start:
        owners = [max(at for at in places if at < span.found.start) for span in spans]
    else:
        owners = [min((at for at in places if at > span.found.start), default=-1) for span in spans]
    return [places[at] for at in owners if at in places]
