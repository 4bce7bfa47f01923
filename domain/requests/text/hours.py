"""Times of day: "hạ cánh lúc 14h30", "start at 10am, back by 5pm", "9h-17h", "an afternoon in Huế"."""

from dataclasses import dataclass, replace
from datetime import time
from typing import Any

from domain.requests.model import RequestFields
from domain.requests.text.cues import cues_in
from domain.requests.text.sentence import Found, Sentence

_MINUTES = r"(?: :| h| gio|(?=\.))[ .](\d\d) (?!DAY|NIGHT|PERSON|/)"
_CLOCK = rf"(\d\d?)(?:{_MINUTES}| (?:h|gio|oclock) (HALF )?| (?=[ap]m ))|(noon|midday) "
_BARE_HOUR = r"(?<!/ )(\d\d?) ()()()(?=$|[,.] |AND |(?:-|TO) CLOCK )"
_LEADS_AN_HOUR = ("at", "by", "before", "after", "until", "till", "luc")
_EARLY, _LATE = ("am", "sáng", "sang"), ("pm", "trưa", "trua", "chiều", "chieu", "tối", "toi", "đêm", "dem")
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


@dataclass(frozen=True, slots=True)
class _Clock:
    found: Found
    hour: int
    minute: int
    is_exact: bool  # "5pm" is, and "5h" may be either

    def moment(self, earliest: int) -> time:
        return time(self.hour + 12 * (not self.is_exact and self.hour < earliest), self.minute)


def read_hours(sentence: Sentence) -> RequestFields:
    """A time that is tied to no end of a day or of the trip earns a notice."""
    clocks = _clocks(sentence)
    moments: dict[str, Any] = {}
    while clocks:
        clock, *clocks = clocks
        first, last, role = clock.found, clock.found, _role(sentence, clock.found)
        if clocks and _is_a_range(sentence, first, clocks[0].found):
            until, *clocks = clocks
            start, end, last = clock.moment(6), until.moment(12), until.found
            if role != "BUSY" and end.hour - start.hour >= _SHORTEST_DAY:
                moments |= {"day_start": start, "day_end": end}
                continue
        if role == "LEAVE":
            is_outward = clock.hour < 12 and "arrival_time" not in moments and "day_start" not in moments
            role = "SET_OUT" if is_outward else "RETURN"
        is_overnight = role == "SET_OUT" and clock.hour >= _TOO_LATE_TO_SET_OUT  # we plan no first day like that
        if not is_overnight and (name := _field(sentence, first, role)):
            moments.setdefault(name, clock.moment(_EARLIEST.get(name, 4)))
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


def _clocks(sentence: Sentence) -> list[_Clock]:
    clocks = sentence.take(_CLOCK, "CLOCK")
    for found in sentence.find(_BARE_HOUR):
        is_led = found.start and sentence.terms[found.start - 1].words[-1].bare in _LEADS_AN_HOUR
        if int(found.groups[0]) <= 12 and (is_led or sentence.kind(found.end) in ("-", "TO")):
            sentence.mark(found.start, found.end, "CLOCK")
            clocks.append(found)
    read = (_clock(sentence, found) for found in sorted(clocks, key=lambda found: found.start)[:_MOST_CLOCKS])
    return [clock for clock in read if clock.hour < 24 and clock.minute < 60]


def _clock(sentence: Sentence, found: Found) -> _Clock:
    digits, minutes, half, _ = found.groups
    hour, minute = int(digits or 12), 30 if half else int(minutes or 0)
    following = sentence.terms[found.end].words if found.end < len(sentence.terms) else ()
    word = following[0].typed.lower() if following and sentence.kind(found.end + 1) != "CLOCK" else ""
    if word in (*_EARLY, *_LATE) and len(following) == 1:  # "chiều mai" is a date too
        sentence.mark(found.end, found.end + 1, "CLOCK")
        found = replace(found, end=found.end + 1)
    if word in _LATE and hour < (4 if word in ("trưa", "trua") else 12):
        hour += 12
    return _Clock(found, hour, minute, word in _EARLY or digits.startswith("0") or hour > 12)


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
