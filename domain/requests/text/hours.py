"""Times of day: "hạ cánh lúc 14h30", "start at 10am, back by 5pm", "9h-17h", "an afternoon in Huế"."""

from datetime import time
from functools import partial
from typing import Any

from domain.requests.model import RequestFields
from domain.requests.text.cues import cues_in
from domain.requests.text.sentence import Found, Sentence
from domain.text.times import ClockTime, find_times

_LEADS_AN_HOUR = ("at", "by", "before", "after", "until", "till", "luc")
_FIELDS = {
    "ARRIVE": "arrival_time",
    "SET_OUT": "arrival_time",
    "RETURN": "departure_time",
    "START": "day_start",
    "END": "day_end",
}
_EVERY_DAY = {"arrival_time": "day_start", "departure_time": "day_end"}
_ONE_DAY = {daily: once for once, daily in _EVERY_DAY.items()}
_ON_A_DAY = {"WEEKDAY", "OFFSET", "/"}
_EARLIEST = {"departure_time": 8, "day_end": 12}  # an hour before this, with no "am", is after noon
_ARRIVALS = {"afternoon": time(14), "evening": time(18)}
_OTHER_PLANS = {"LIKE", "SITE", "AND", "NOT", "ARRIVE", "RETURN"}  # as in "Huế and a morning at the market"
_TOO_LATE_TO_SET_OUT = 19
_MOST_CLOCKS = 24  # so that a text of nothing else is still read quickly
_REACH = 7  # terms
_SHORTEST_DAY, _HALF_A_DAY = 3, 5  # hours
_PARTS = {"half": (8, 13), "morning": (8, 13), "afternoon": (13, 18), "evening": (18, 22)}


def read_hours(sentence: Sentence) -> RequestFields:
    """A time that is tied to no end of a day or of the trip earns a notice."""
    clocks = _clocks(sentence)
    moments: dict[str, Any] = {}
    while clocks:
        (first, clock), *clocks = clocks
        last, role = first, _role(sentence, first)
        if clocks and _is_a_range(sentence, first, clocks[0][0]):
            (last, until), *clocks = clocks
            start, end = clock.not_before(6), until.not_before(12)
            if role != "BUSY" and end.hour - start.hour >= _SHORTEST_DAY:
                moments |= {"day_start": start, "day_end": end}
                continue
        if role == "LEAVE":
            is_outward = clock.time.hour < 12 and "arrival_time" not in moments and "day_start" not in moments
            role = "SET_OUT" if is_outward else "RETURN"
        name, hour = _field(sentence, first, role), clock.time.hour
        # We plan no first day that sets out at night, and no day that ends after midnight.
        is_overnight = (role == "SET_OUT" and hour >= _TOO_LATE_TO_SET_OUT) or (name in _EARLIEST and hour == 0)
        if name and not is_overnight:
            moments.setdefault(name, clock.not_before(_EARLIEST.get(name, 4)))
            if name == "departure_time":
                sentence.mark(last.end - 1, last.end, "RETURN")  # so that a date after it is the last day
        elif role or clock.is_exact:  # else it may be a duration: "2h from Hà Nội"
            sentence.guess("unused_time", "", typed=sentence.typed(first.start, last.end))
    for cue in cues_in(sentence, "parts"):
        arrives = any(sentence.kind(at) == "ARRIVE" for at in sentence.clause(cue.start) if abs(at - cue.start) < 4)
        if arrives and cue.value in _ARRIVALS and "arrival_time" not in moments:
            moments["arrival_time"] = arrival = _ARRIVALS[cue.value]
            sentence.guess("arrival", "arrival_time", typed=cue.typed, start=f"{arrival:%H:%M}")
    return RequestFields(**moments)


def read_part_of_day(sentence: Sentence, hours: RequestFields) -> tuple[RequestFields, bool] | None:
    """The hours that are left open, if the trip turns out to last one day, and whether the text says that it does."""
    cues = [cue for cue in cues_in(sentence, "parts") if sentence.kind(cue.start) not in ("CLOCK", "LENGTH")]
    named = [cue for cue in cues if cue.value != "half"] or cues
    if len({cue.value for cue in named}) != 1:
        return None
    cue, clause = named[0], sentence.clause(named[0].start)
    kinds = {sentence.kind(at) for at in clause if not cue.start <= at < cue.end}
    is_the_trip = kinds <= {"WANT", "thoi"} or ("PLACE" in kinds and not kinds & _OTHER_PLANS)
    is_length = any(each.value == "half" for each in cues) or (cue.kind == "PART" and is_the_trip)
    if not (is_length or (cue.kind == "FROM" and "RETURN" not in kinds)):
        return None
    start, end = map(time, _PARTS[cue.value])
    told_start, told_end = hours.arrival_time or hours.day_start, hours.departure_time or hours.day_end
    if told_start and (cue.value == "half" or told_start.hour > end.hour - _SHORTEST_DAY):
        end = told_start.replace(hour=min(23, told_start.hour + _HALF_A_DAY))
    if told_end and cue.value == "half":
        start = told_end.replace(hour=max(8, told_end.hour - _HALF_A_DAY))
    part = RequestFields(
        arrival_time=None if told_start else start, departure_time=end if is_length and not told_end else None
    )
    if part.departure_time:
        sentence.guess(
            "part_of_day", "part_of_day", typed=cue.typed, start=f"{told_start or start:%H:%M}", end=f"{end:%H:%M}"
        )
    return part, is_length


def _clocks(sentence: Sentence) -> list[tuple[Found, ClockTime]]:
    clocks = []
    for found, clock in reversed(sentence.scan(partial(find_times, bare=True))):  # the end of a range comes first
        if not clock.is_bare or "." in found.typed or (clock.time.hour <= 12 and _is_an_hour(sentence, found)):
            sentence.mark(found.start, found.end - (sentence.kind(found.end - 1) == "OFFSET"), "CLOCK")  # "9 tonight"
            clocks.append((found, clock))
    return clocks[::-1][:_MOST_CLOCKS]


def _is_an_hour(sentence: Sentence, number: Found) -> bool:
    """A bare number is one in "back by 5" and in "9 to 5pm"."""
    before = sentence.terms[number.start - 1].words[-1].bare if number.start else ""
    if sentence.kind(number.end) in ("-", "TO"):
        return before != "/" and sentence.kind(number.end + 1) == "CLOCK"
    return before in _LEADS_AN_HOUR and sentence.kind(number.end) in (",", ".", "AND")


def _is_a_range(sentence: Sentence, first: Found, last: Found) -> bool:
    between = sentence.terms[first.end : last.start]
    return len(between) == 1 and (between[0].kind in ("-", ">", "TO") or between[0].words[0].bare in ("den", "toi"))


def _role(sentence: Sentence, clock: Found) -> str:
    """By the nearest cue before it in its clause, or else the one straight after it: "9h xuất phát"."""
    clause = sentence.clause(clock.start)
    start = max([clause.start, *(at + 1 for at in range(clause.start, clock.start) if sentence.kind(at) == "CLOCK")])
    before, after = range(max(start, clock.start - _REACH), clock.start), range(clock.end, clause.stop)
    roles = _roles(sentence, before)
    past_the_day = clock.end + (sentence.kind(clock.end) in _ON_A_DAY)
    following = (role for at, _, role in _roles(sentence, after) if at == past_the_day)
    return max(roles, key=lambda role: role[1])[2] if roles else next(following, "")


def _roles(sentence: Sentence, within: range) -> list[tuple[int, int, str]]:
    cues = [(cue.start, cue.end, cue.kind) for cue in cues_in(sentence, "hours", within)]
    terms = [(at, at + 1, sentence.kind(at)) for at in within if sentence.kind(at) in ("ARRIVE", "RETURN")]
    # "về đến nhà" is no arrival, and "arrive no later than" no end.
    arrives_home = {start for start, _, _ in cues if any(at < start <= at + 3 for at, _, _ in terms)}
    return [cue for cue in cues if cue[0] not in arrives_home or cue[2] not in ("ARRIVE", "END")] + terms


def _field(sentence: Sentence, clock: Found, role: str) -> str | None:
    if not (name := _FIELDS.get(role)):
        return None
    clause = sentence.clause(clock.start)
    told = {cue.kind for cue in cues_in(sentence, "days", clause)}
    if "EVERY" in told:
        return _EVERY_DAY.get(name, name)
    is_dated = any(sentence.kind(at) in _ON_A_DAY for at in clause)
    return _ONE_DAY.get(name, name) if told or is_dated else name
