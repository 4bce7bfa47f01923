"""Times of day: "hạ cánh lúc 14h30", "start at 10am, back by 5pm", "9h-17h", "an afternoon in Huế"."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from domain.catalog.transport import LegMode
from domain.requests.model import RequestFields, Terminal
from domain.requests.terminals import time_of
from domain.requests.text.cues import cues_in
from domain.requests.text.ends import is_a_stopover, vehicle_at
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Found, Sentence
from domain.text.durations import find_durations
from domain.text.times import ClockTime, find_times

DAWN = time(5)
_LEADS_AN_HOUR = ("at", "by", "before", "after", "until", "till", "luc")
_FIELDS = {
    "ARRIVE": "arrival_time",
    "SET_OUT": "arrival_time",
    "RETURN": "departure_time",
    "START": "day_start",
    "END": "day_end",
}
_TERMINALS = {"arrival_time": "arrival", "departure_time": "departure"}
_RIDES_AT = ("train at", "flight at", "bay lúc")
_COMING = ("vào", "vao", "vô", "vo", "ra", "lên", "len", "xuống", "xuong")
_LATE_START = time(9, 30)
_EVERY_DAY = {"arrival_time": "day_start", "departure_time": "day_end"}
_ONE_DAY = {daily: once for once, daily in _EVERY_DAY.items()}
_ON_A_DAY = {"WEEKDAY", "OFFSET", "/"}
_EARLIEST = {"departure_time": 8, "day_end": 12}  # an hour before this, with no "am", is after noon
_ARRIVALS = {"afternoon": time(14), "evening": time(18)}
_OTHER_PLANS = {"LIKE", "SITE", "AND", "NOT", "ARRIVE", "RETURN"}  # as in "Huế and a morning at the market"
_TOO_LATE_TO_SET_OUT = 19
_MOST_CLOCKS = 24  # so that a text of nothing else is still read quickly
_REACH = 10  # terms
_SHORTEST_DAY, _HALF_A_DAY = 3, 5  # hours
_PARTS = {"half": (8, 13), "morning": (8, 13), "afternoon": (13, 18), "evening": (18, 22)}


def read_hours(sentence: Sentence) -> RequestFields:
    """A time that is tied to no end of a day or of the trip earns a notice."""
    clocks = _clocks(sentence)
    moments: dict[str, Any] = {}
    vehicles: dict[str, Terminal | None] = {}  # for the times at which one comes or goes
    set_out: int | None = None  # where the time before this one is, if it is that of setting out
    while clocks:
        (first, clock), *clocks = clocks
        _join_to_its_ride(sentence, first)
        last, role = first, _role(sentence, first)
        if clocks and _is_a_range(sentence, first, clocks[0][0]):
            (last, until), *clocks = clocks
            start, end = clock.not_before(6), until.not_before(12)
            if is_a_stopover(sentence) and role != "START":  # "in port from 7am to 6pm"
                moments |= {"arrival_time": start, "departure_time": end}
                vehicles |= dict.fromkeys(_TERMINALS, vehicle_at(sentence, first.start) or Terminal())
                continue
            if role != "BUSY" and end.hour - start.hour >= _SHORTEST_DAY:
                moments |= {"day_start": start, "day_end": end}
                continue
        is_a_rides = any(cue.start == first.end for cue in cues_in(sentence, "vehicles", sentence.clause(first.start)))
        if (role == "SET_OUT" and "arrival_time" in vehicles) or (
            role == "END" and is_a_rides
        ):  # "until my 5pm flight"
            role = "RETURN"
        if role == "LEAVE" or (
            not role and _is_a_time_of_day(sentence, first, clock) and vehicle_at(sentence, first.start)
        ):
            has_begun = "arrival_time" in moments or "day_start" in moments
            role = "SET_OUT" if not has_begun and _is_outward(sentence, first, clock.time) else "RETURN"
        name, hour = _field(sentence, first, role), clock.time.hour
        is_an_end = name in _TERMINALS and role in ("ARRIVE", "RETURN")
        vehicle = vehicle_at(sentence, first.start) if is_an_end else None
        if is_an_end and not vehicle and _is_from_abroad(sentence, first):
            vehicle = Terminal(None, LegMode.FLIGHT)
        # We plan no first day that sets out at night, and no day that ends after midnight. A flight may leave then.
        is_past_midnight = name in _EARLIEST and hour == 0 and not vehicle
        if name and not (is_past_midnight or (role == "SET_OUT" and hour >= _TOO_LATE_TO_SET_OUT)):
            if role == "ARRIVE" and set_out is not None and (ride := vehicle_at(sentence, set_out)):
                moments.pop(name, None)  # the landing tells more than the take-off
                vehicle = vehicle or ride
            set_out = first.start if role == "SET_OUT" else None
            if is_an_end and name not in moments:
                vehicles[name] = vehicle
            # A flight at "6h30" is the morning's unless the text says otherwise, since the other guess may miss it.
            is_as_typed = vehicle and not clock.is_bare and not _is_late_in_the_day(sentence, first)
            earliest = min(_EARLIEST.get(name, 4), DAWN.hour if is_as_typed else 24)
            moments.setdefault(name, clock.not_before(earliest) if hour else clock.time)
            if name == "departure_time":
                sentence.mark(last.end - 1, last.end, "RETURN")  # so that a date after it is the last day
        elif role or clock.is_exact:  # else it may be a duration: "2h from Hà Nội"
            sentence.guess("unused_time", "", typed=sentence.typed(first.start, last.end))
    for cue in cues_in(sentence, "parts"):
        arrives = any(sentence.kind(at) == "ARRIVE" for at in sentence.clause(cue.start) if abs(at - cue.start) < 4)
        if arrives and cue.value in _ARRIVALS and "arrival_time" not in moments:
            moments["arrival_time"] = arrival = _ARRIVALS[cue.value]
            sentence.guess("arrival", "arrival_time", typed=cue.typed, start=f"{arrival:%H:%M}")
    for cue in cues_in(sentence, "mornings"):
        if "day_start" not in moments and (cue.kind == "LATE") != is_negated(sentence, cue.start):
            moments["day_start"] = _LATE_START
            sentence.guess("late_start", "day_start", start=f"{_LATE_START:%H:%M}")
    return RequestFields(**_with_terminals(sentence, moments, vehicles))


def _join_to_its_ride(sentence: Sentence, clock: Found) -> None:
    """The comma of "late flight out, 11:55pm" ends no clause."""
    comma = clock.start - 1
    if (
        sentence.kind(comma) == ","
        and sentence.kind(clock.end) in (",", ".")
        and comma
        and vehicle_at(sentence, comma - 1)
    ):
        sentence.mark(comma, clock.start, "PLAIN")


def _is_late_in_the_day(sentence: Sentence, clock: Found) -> bool:
    return any(cue.value in _ARRIVALS for cue in cues_in(sentence, "parts", sentence.clause(clock.start)))


def _is_a_time_of_day(sentence: Sentence, found: Found, clock: ClockTime) -> bool:
    """As in "an 8pm flight" and "tàu 19h", but not in "a 2h flight"."""
    return clock.is_exact or clock.time.hour > 12 or sentence.kind(found.start - 1) == "luc"


def _is_outward(sentence: Sentence, found: Found, at: time) -> bool:
    """Of a flight or a train that is not said to be either way: one that is told before the trip, or in the morning."""
    clause = sentence.clause(found.start)
    if any(cue.kind == "LAST" for cue in cues_in(sentence, "days", clause)):
        return False
    is_first = not any(each.end <= clause.start for each in sentence.find(r"\d+ (?:DAY|NIGHT|WEEK|n) |SPAN\S* "))
    leads = {sentence.kind(each - 1) for each in clause if sentence.kind(each) == "PLACE"}
    return DAWN <= at < time(12) or "FROM" in leads or (is_first and bool(leads & {"GO", "TO"}))


def _is_from_abroad(sentence: Sentence, clock: Found) -> bool:
    """As in "arriving 13:15 from Kuala Lumpur" and "a family from Malaysia, arriving 11:40"."""
    is_beside = any(found.start in sentence.clause(clock.start) for found in sentence.find(r"FROM UNKNOWN\S* "))
    return is_beside or bool(sentence.find(r"FROM ELSEWHERE\S* "))


def _with_terminals(
    sentence: Sentence, moments: dict[str, Any], vehicles: dict[str, Terminal | None]
) -> dict[str, Any]:
    """The time of a flight, a train or a ship is its own. Who leaves by one is taken to arrive by one too."""
    if not (any(vehicles.values()) or is_a_stopover(sentence)):
        return moments
    modes = [vehicle.mode for vehicle in vehicles.values() if vehicle and vehicle.mode]
    ends = {}
    for name, vehicle in vehicles.items():
        mode = vehicle.mode if vehicle and vehicle.mode else next(iter(modes), None)
        ends[_TERMINALS[name]] = Terminal(None, mode, moments.pop(name))
    if is_a_stopover(sentence) and list(ends) == ["arrival"] and (lands := ends["arrival"].at):
        lengths = [minutes for found, minutes in sentence.scan(find_durations) if sentence.kind(found.start) != "CLOCK"]
        for minutes in lengths[:1]:  # "an 8 hour layover"
            leaves = datetime.combine(date.min, lands) + timedelta(minutes=minutes)
            ends["departure"] = replace(ends["arrival"], at=leaves.time())
    return moments | ends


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
    told_start, told_end = told_start or time_of(hours.arrival), told_end or time_of(hours.departure)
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
        if clock.may_be_duration and _is_the_length_of_a_stopover(sentence, found):
            continue
        if not clock.is_bare or "." in found.typed or (clock.time.hour <= 12 and _is_an_hour(sentence, found)):
            sentence.mark(found.start, found.end - (sentence.kind(found.end - 1) == "OFFSET"), "CLOCK")  # "9 tonight"
            clocks.append((found, clock))
    for found in sentence.take(r"(?<=IN )(?:noon|midday|midnight) ", "CLOCK"):
        clocks += [(found, clock) for _, clock in find_times("00:00" if found.typed.lower() == "midnight" else "12:00")]
    return sorted(clocks, key=lambda each: each[0].start)[:_MOST_CLOCKS]


def _is_the_length_of_a_stopover(sentence: Sentence, found: Found) -> bool:
    """As in "an 8h layover"."""
    return any(cue.value == "stopover" for cue in cues_in(sentence, "ends", range(found.end, len(sentence.terms))[:1]))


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
    if roles:
        return max(roles, key=lambda role: role[1])[2]
    if sentence.typed(clock.start - 1, clock.start).lower() == "đi" and is_a_stopover(sentence):
        return "RETURN"
    if sentence.kind(clock.end) == "GO" and clock.end + 1 == clause.stop:  # "7h sáng đi"
        return "SET_OUT"
    return next(following, "ARRIVE" if _is_on_coming_to_town(sentence, clock) else "")


def _is_on_coming_to_town(sentence: Sentence, clock: Found) -> bool:
    """As in "vào Sài Gòn lúc 10h", of the first place that the trip goes to."""
    first = next((at for at, _ in sentence.each("PLACE") if sentence.kind(at - 1) not in ("FROM", "STAYING")), None)
    return any(
        found.end == clock.start
        and sentence.typed(found.start, found.start + 1).lower() in _COMING
        and sentence.terms[found.start + 1].value == sentence.terms[first or 0].value
        for found in sentence.find(r"GO PLACE\S* (?:luc |khoang |tam )?")
    )


def _roles(sentence: Sentence, within: range) -> list[tuple[int, int, str]]:
    arrives = any(sentence.kind(at) == "ARRIVE" for at in within)  # as in "arriving by train at"
    found = (cue for cue in cues_in(sentence, "hours", within) if not (arrives and cue.text in _RIDES_AT))
    cues = [(cue.start, cue.end, cue.kind) for cue in found]
    terms = [(at, at + 1, sentence.kind(at)) for at in within if sentence.kind(at) in ("ARRIVE", "RETURN")]
    # "về đến nhà" is no arrival, "arrive no later than" no end, and "đáp máy bay lúc" no setting out.
    arrives_home = {start for start, _, _ in cues if any(at < start <= at + 3 for at, _, _ in terms)}
    cues = [cue for cue in cues if not (cue[2] == "LEAVE" and sentence.kind(cue[0]) == "RETURN")]  # "return flight is"
    return [cue for cue in cues if cue[0] not in arrives_home or cue[2] not in ("ARRIVE", "END", "SET_OUT")] + terms


def _field(sentence: Sentence, clock: Found, role: str) -> str | None:
    if not (name := _FIELDS.get(role)):
        return None
    clause = sentence.clause(clock.start)
    told = {cue.kind for cue in cues_in(sentence, "days", clause)}
    if "EVERY" in told:
        return _EVERY_DAY.get(name, name)
    is_dated = any(sentence.kind(at) in _ON_A_DAY for at in clause)
    return _ONE_DAY.get(name, name) if told or is_dated else name
