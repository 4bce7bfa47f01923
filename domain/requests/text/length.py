"""How long a trip is: "3N2Đ", "hai đêm", "a week", "Huế 2 ngày, Hội An 3 ngày"."""

import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from domain.catalog.atlas import Atlas
from domain.i18n import Language
from domain.requests.model import RequestFields, Stay
from domain.requests.text.cues import cues_in
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Found, Sentence

_COUNT = r"(?:\d+ (?:-|TO|OR|AND|GO) )?(\d+(?:[.,]5)?) (?:- |(HALF ))?"
_ADJECTIVE = r"(?:PACE:\w+|LIKE:beach|lovely|short|quiet|clear|spare) "
_MORE = ("thêm", "them", "plus", "another", "extra")
_WHICH_WEEK = ("first", "second", "third", "last", "final", "other")
_WEEK_STARTS = {"first": 1, "second": 8, "third": 15, "last": 22}
_ROUGHLY = re.compile(r"days|week|ngày|tuần|(nights)", re.IGNORECASE)  # "a couple of days", but not "overnight"
_AT_LEISURE = r"PLACE\S* (?:(?:GO|nghi|LIKE:beach|PACE:relaxed) ){1,2}"  # "Đà Nẵng nghỉ biển 4 ngày"
_ON_A_BEACH = r"(?:LENGTH )+(?:(?:[a-z]+|IN|GO|TO|WANT|TITLE|PACE:relaxed) ){0,4}LIKE:beach (?!(?:IN )?PLACE)"
_UNIT_DAYS = {"DAY": 1, "SPAN:1": 1, "WEEK": 7, "SPAN:7": 7, "MONTH": 30}


@dataclass(frozen=True, slots=True)
class _Span:
    found: Found
    days: int
    in_nights: bool = False

    @property
    def nights(self) -> int:
        """As a part of a trip, in which each day in a place is followed by a night there."""
        return self.days - self.in_nights


class Length(NamedTuple):
    days: int | None = None
    stays: tuple[Stay, ...] = ()
    beach_days: int | None = None  # among the days


def read_length(sentence: Sentence, places: dict[int, str], dated_days: int = 0) -> Length:
    """The days, and the stays of those `places` (destinations by their position) that have a length of their own.

    `dated_days` is the length of a range of dates. A shorter length beside it is that of a part of the trip.
    """
    spans = sorted(_counted(sentence), key=lambda span: span.found.start)
    worded = [_Span(found, int(found.groups[0])) for found in sentence.take(r"SPAN:(\d+) ", "LENGTH")]
    in_days = [span for span in spans if not span.in_nights]
    wholes = [*(in_days or spans), *(span for span in worded if not spans or span.days >= 7)]
    longest = max(wholes, key=lambda span: span.days, default=None)
    rough = [replace(span, in_nights=bool(unit[1])) for span in worded if (unit := _ROUGHLY.search(span.found.typed))]
    whole = max(dated_days, longest.days if longest else 0)
    on_a_beach = {found.start for found in sentence.find(_ON_A_BEACH)}
    beach = [span for span in (*spans, *rough) if span.found.start in on_a_beach and 1 < span.days < whole]
    beach_days = sum(span.nights for span in beach) or None
    if longest is None or dated_days > longest.days:
        return Length(dated_days if dated_days > 0 else None, _parts(sentence, [*spans, *rough], places), beach_days)
    others = [span for span in spans if span is not longest]
    since = max((span.found.end for span in others if span.found.end <= longest.found.start), default=None)
    follows_on = since is not None and cues_in(sentence, "sequence", range(since, longest.found.start))
    is_of_no_place = longest not in spans or not (follows_on or _parts(sentence, [longest], places))
    is_total = any(sentence.each("TOTAL")) or (
        is_of_no_place
        and longest.nights > sum(span.nights for span in others)
        and (len({*places.values()}) > len(others) or bool(beach))
    )
    is_total = is_total or _holds_the_rest(sentence, longest, others)
    owners = _owners(spans, places)
    if 1 < len(spans) == len(owners) and not is_total and all(one != other for one, other in pairwise(owners)):
        # Who counts days in each place has no night after the last.
        days = sum(span.nights for span in spans) + spans[-1].in_nights
        stays = (Stay(id, span.nights) for id, span in zip(owners[:-1], spans, strict=False) if owners.count(id) == 1)
        return Length(days, tuple(stays))
    added = [span for span in spans[1:] if sentence.typed(span.found.start - 1, span.found.start).lower() in _MORE]
    if added and added == spans[1:] and not any(sentence.each("TOTAL")):
        return Length(spans[0].days + sum(span.nights for span in added))
    if longest.in_nights:
        sentence.guess("length", "days", typed=longest.found.typed, days=str(longest.days))
    others += [span for span in rough if span.days < longest.days]
    return Length(longest.days, _parts(sentence, others, places), beach_days)


def _holds_the_rest(sentence: Sentence, whole: _Span, others: list[_Span]) -> bool:
    """The days of "Hà Nội 5 ngày, muốn đi Hạ Long 1 đêm" hold the night. A plain list, or one with "then", adds up."""
    if not others or whole.in_nights or not all(span.in_nights or span.days == 1 for span in others):
        return False
    between = range(whole.found.end, others[0].found.start)
    is_an_outing = any(sentence.kind(at) in ("GO", "WANT", "WITH") for at in between)
    is_added = cues_in(sentence, "sequence", between) or any(sentence.typed(at, at + 1) in _MORE for at in between)
    return is_an_outing and not is_added and sum(span.nights for span in others) < whole.days - 2


def _parts(sentence: Sentence, spans: list[_Span], places: dict[int, str]) -> tuple[Stay, ...]:
    """Those of "3 nights in Hội An" and "Hội An 3 đêm", inside a longer trip."""
    nights = {}
    for span in spans:
        after = span.found.end
        after += 2 * (sentence.typed(after, after + 2) in ("of it", "of them", "of that"))
        after += sentence.typed(after, after + 1) in ("đầu", "sau", "cuối") and sentence.kind(after + 1) == "IN"
        after += sentence.kind(after) == "IN"
        after += sentence.kind(after) == "TITLE"
        before = span.found.start - 1
        before -= sentence.typed(before, before + 1) in ("(", ":", "for")
        before = next((found.start for found in sentence.find(_AT_LEISURE) if found.end == span.found.start), before)
        going = places.get(after + 1) if sentence.kind(after) in ("GO", "for") and span.days == 1 else None
        if id := places.get(after) or places.get(before) or going:
            nights[id] = span.nights if span.in_nights or span.days > 1 else 0
    return tuple(Stay(id, count) for id, count in nights.items())


def read_long_stay(sentence: Sentence, places: dict[int, str], days: int | None) -> tuple[Stay, ...]:
    """ "A long stay on Phú Quốc" and "chủ yếu ở Hội An" take half of a trip that goes elsewhere too."""
    for cue in cues_in(sentence, "long_stays"):
        id = places.get(cue.end) or places.get(cue.end + 1) or (cue.kind == "AFTER" and places.get(cue.start - 1))
        if id and days and days // 2 > 2 * (len({*places.values()}) - 1) - 1 > 0:
            return (Stay(id, days // 2),)
    return ()


def count_bare_weeks(sentence: Sentence) -> None:
    """A week with no number is a length in "a food week" and "the second week on a beach", but not in "đầu tuần"."""
    is_told = bool(sentence.find(r"\d\S* (?:\S+ )?(?:DAY|NIGHT|WEEK|n|d) |SPAN:(?!1 )\d+ "))
    for found in sentence.find(rf"(?:for|spend|spending) TITLE ({'|'.join(_WEEK_STARTS)}) WEEK (?:of|IN) (?=MONTH)"):
        if not sentence.find(r"\d+ (?:DAY|NIGHT|WEEK) "):  # "for the second week of May" tells both when and how long
            sentence.mark(found.end - 2, found.end - 1, "SPAN:7")
            sentence.mark(found.end - 1, found.end, f"PART:{_WEEK_STARTS[found.groups[0]]}")
    dates = {at for cue in cues_in(sentence, "weeks") for at in range(cue.start, cue.end)}
    for found in sentence.find(r"WEEK (?!(?:of )?MONTH\S* (?!\d\d? ))"):
        before = sentence.terms[found.start - 1].words[-1].bare if found.start else ""
        if before in _WHICH_WEEK if is_told else found.start not in dates:
            sentence.mark(found.start, found.end, "SPAN:7")


def count_numbered_days(sentence: Sentence) -> None:
    """Turn "day 1-3 Saigon, day 4 Huế" into "3 days Saigon, 1 day Huế", before the numbers are taken for dates."""
    parts = sentence.find(r"DAY (?<!\d DAY )(\d\d?) (?:(?:-|TO|AND|\+) (\d\d?) )?(?=(?:[:-] |IN |GO |TITLE )*PLACE)")
    numbers = [(int(part.groups[0]), int(part.groups[1] or part.groups[0])) for part in parts]
    follow_on = all(first == last + 1 for (_, last), (first, _) in pairwise(numbers))
    if len(parts) > 1 and numbers[0][0] == 1 and follow_on:
        for part, (first, last) in zip(parts, numbers, strict=True):
            sentence.mark(part.start, part.end - 2, "PLAIN")
            sentence.mark(part.end - 2, part.end - 1, str(max(1, last - first + 1)))
            sentence.mark(part.end - 1, part.end, "DAY")


def read_free_days(sentence: Sentence) -> int | None:
    """As in "4 days doing nothing" and "a free day". They are part of the trip's length, and not another."""
    days, link = (
        r"(?:\d+ (?:-|TO|OR) )?(?:(\d+) DAY|SPAN:([123])|(?:a )?FEW_DAYS) ",
        r"(?:of |TO |WANT |de |for |nghi |PART:25 )*",
    )
    at_the_end = rf"(?:last {days}|{days}PART:25 ){link}PACE:relaxed "
    few = {found.start for found in sentence.find(r"(?:a )?FEW_DAYS ")}  # two at the least
    found = sentence.take(
        rf"{days}{link}(?:IDLE|KEEP_FREE) |KEEP_FREE {days}|(?:keep|leave) {days}free "
        rf"|{at_the_end}|(?:(\d+) )?FREE_DAY ",
        "FREE",
    )
    return sum(int(next(filter(None, each.groups), 1 + (each.start in few))) for each in found) or None


def days_of_rest(sentence: Sentence, days: int | None, shape: RequestFields, atlas: Atlas) -> int | None:
    """Two in five for a stay by the sea that is mostly for resting, and one in five if the trip goes elsewhere too."""
    places = [atlas.destinations[id] for id in shape.destinations or ()]
    is_by_the_sea = any("beach" in town.known_for[:2] for place in places for town in place.towns)
    is_said = any(not is_negated(sentence, cue.start) for cue in cues_in(sentence, "rest"))
    share = 2 if len(places) == 1 and not places[0].is_region else 1
    return share * days // 5 or None if is_said and is_by_the_sea and days and days > 3 else None


def find_day_trips(sentence: Sentence) -> list[str]:
    """The destinations of "a day trip to Ninh Bình and Hạ Long", "a Mekong day trip" and "ghé Hội An một tối"."""
    place = r"(?:TITLE )?PLACE:(\S+) "
    found = sentence.find(
        rf"(?<![\d-] )SPAN:1 (?:TO|GO|(?<=AND SPAN:1 )IN) {place}(?:AND {place}(?!\d))?"
        rf"|{place}(?:GO |RETURN )*SPAN:1 (?!TO |GO |IN )"
    )
    ids = [id for each in found for id in each.groups if id]
    named = [term.value for _, term in sentence.each("PLACE")]
    for cue in cues_in(sentence, "visits"):
        after = cue.end + (sentence.kind(cue.end) in ("IN", "GO", "TO"))
        before = cue.start - 1 - (sentence.kind(cue.start - 1) in ("for", "GO"))
        is_a_call = sentence.kind(before - 1) in ("GO", "TO") or sentence.kind(cue.start - 1) == "for"
        at = after if after > cue.end and sentence.kind(after) == "PLACE" else before if is_a_call else -1
        if sentence.kind(at) == "PLACE" and named.count(sentence.terms[at].value) == 1:
            ids.append(sentence.terms[at].value)
    return list(dict.fromkeys(ids))


def _counted(sentence: Sentence) -> list[_Span]:
    spans = []
    if len(sentence.find(r"\d+ NIGHT ")) > 1 and not sentence.find(r"\d+ (?:DAY|WEEK) "):
        for found in sentence.find(r"(?<=for TITLE )(?:last|final) NIGHT "):  # one more in a list of nights
            sentence.mark(found.start, found.start + 1, "1")
    for found in sentence.find(rf"\d+ {_ADJECTIVE}(?:(?:, |AND )?{_ADJECTIVE})?(?=DAY |NIGHT )"):  # "10 slow days"
        sentence.terms[found.start : found.end] = sentence.terms[found.start : found.end][::-1]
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
        count, half_first, unit, half = found.groups
        if unit in ("n", "d"):
            vietnamese = unit == "n" and sentence.language is not Language.EN
            unit = "DAY" if vietnamese or (unit == "d" and not sentence.terms[found.end - 1].accented) else "NIGHT"
        days = math.ceil((float(count.replace(",", ".")) + 0.5 * bool(half or half_first)) * _UNIT_DAYS.get(unit, 1))
        spans.append(_Span(found, days + (unit == "NIGHT"), unit == "NIGHT"))
    # In "3 nights in Hanoi and 2 in Sa Pa" the unit is said once.
    for found in sentence.find(r"(?:(?<=[,:+] )|(?<=AND ))(\d) (?=(?:IN (?:TITLE )?)?PLACE)"):
        if earlier := [span for span in spans if span.found.start < found.start]:
            spans.append(_Span(found, int(found.groups[0]) + earlier[-1].in_nights, earlier[-1].in_nights))
            sentence.mark(found.start, found.end, "LENGTH")
    return spans


def _owners(spans: list[_Span], places: dict[int, str]) -> list[str]:
    """The place before each length, or the one after it when the text starts with a length and one follows."""
    if not spans or not places:
        return []
    if min(places) < spans[0].found.start:
        owners = [max(at for at in places if at <= span.found.start) for span in spans]
    else:
        owners = [min((at for at in places if at > span.found.start), default=span.found.start - 2) for span in spans]
    return [places[at] for at in owners if at in places]
