"""Where and how a trip begins and ends: "hạ cánh Nội Bài", "fly out of Saigon", "a layover at SGN"."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from domain.catalog.atlas import Atlas
from domain.catalog.transport import HubKind, LegMode, hubs_by_id
from domain.requests.model import Terminal
from domain.requests.terminals import destination_of, names_of
from domain.requests.text.cues import Cue, cues_in
from domain.requests.text.lexicon import Lexicon, phrase
from domain.requests.text.sentence import CLAUSE_ENDS, Sentence, Term

_ENDS = {"ENTER": ("arrival",), "EXIT": ("departure",), "BOTH": ("arrival", "departure")}
_MARKS = {"ENTER": "ARRIVE", "EXIT": "RETURN"}
_GATES = {"into": "ENTER", "out of": "EXIT"}  # neither is an end without the other
_SERVICES = {LegMode.FLIGHT: r"[A-Z]{2}\d{3,4}", LegMode.TRAIN: r"S[EP]\d\d?"}  # by their numbers: VN254, SE3
_AIRPORT_KM, _SERVED_KM, _HOMEWARD_KM = 100, 250, 400
_BEFORE_A_PLACE = ("IN", "TO", "FROM", "TITLE", "NAMED", "into", "of")


@dataclass(slots=True)
class Ends:
    terminals: dict[str, Terminal] = field(default_factory=dict)  # under "arrival" and "departure"
    places: set[int] = field(default_factory=set)  # the positions of the names that give them
    stops: set[str] = field(default_factory=set)  # the towns of "starting in" and "finishing in"
    loop: str | None = None  # the town of "starting and ending in", when no flight or train is told with it


def mark_hubs(sentence: Sentence) -> None:
    """Make one term of each hub's name. Cam Ranh and a station are one only where someone comes or goes."""
    for found in sentence.find(r"\S+ \d{1,4} (?!/ )"):
        for mode, pattern in _SERVICES.items():
            if re.fullmatch(pattern, found.typed):
                sentence.mark(found.start, found.end, f"SERVICE:{mode}")
    at = 0
    while at < len(sentence.terms):
        words = [word for term in sentence.terms[at : at + 8] for word in term.words]
        for size, phrases in reversed(list(_hubs().at(words, 0))):
            hub, end, count = hubs_by_id()[phrases[0].symbol], at, 0
            while count < size:
                end, count = end + 1, count + len(sentence.terms[end].words)
            is_code = phrases[0].text == hub.code
            if count > size or (is_code and not (words[0].typed.isupper() and not words[0].accents)):
                continue
            is_plain = hub.kind is not HubKind.STATION and size > 2
            if is_plain or any(cues_in(sentence, subject, sentence.clause(at)) for subject in ("ends", "vehicles")):
                sentence.terms[at:end] = [Term(f"HUB:{hub.id}", tuple(words[:size]))]
                break
        at += 1


def read_ends(sentence: Sentence, atlas: Atlas) -> Ends:
    """The place after each cue. The cues are marked, so that a time or a date beside one is that end's too."""
    ends, cues = Ends(), cues_in(sentence, "ends")
    _read_the_way_out(sentence, ends, atlas)
    for cue in cues:
        if (at := _place_of(sentence, cue)) is None:
            continue
        km = _km_from_the_trip(sentence, at, atlas)
        if cue.kind == "FLY_TO" and km and km > _HOMEWARD_KM:
            sentence.mark(cue.start, cue.end, "RETURN")
            continue
        kind = (
            "EXIT" if cue.kind == "THEN_EXIT" and km and km < _AIRPORT_KM else _end_of(sentence, cue, cues, at, atlas)
        )
        if cue.kind == "FLY_TO" and "arrival" not in ends.terminals and _serves_the_trip(sentence, at, atlas):
            kind = "ENTER"
        if kind not in _ENDS:
            continue
        if (place := atlas.destinations.get(sentence.terms[at].value)) and place.is_region:
            sentence.mark(
                cue.start, cue.end, "ARRIVE" if kind == "ENTER" or cue.typed.lower() == "back in" else "RETURN"
            )
            continue  # "landing in Vietnam" names no gateway
        terminal = _terminal(sentence, at)
        if cue.kind == "ONWARD" and not cues_in(sentence, "vehicles", range(cue.end, sentence.clause(at).stop)):
            terminal = Terminal(terminal.place)  # a train that was named before is the one that they came by
        if kind in _MARKS:
            sentence.mark(cue.start, cue.end, _MARKS[kind])
        ends.places.add(at)
        if cue.value == "stop" and place:
            ends.stops.add(place.id)
        if cue.value == "loop" and place and not terminal.mode:
            ends.loop = place.id
        for name in _ENDS[kind]:
            ends.terminals.setdefault(name, terminal)
    for found in sentence.find(r"RETURN (?:TO )?(?:PLACE|ELSEWHERE)\S* FROM (?:NAMED )?(?:PLACE|HUB)\S* "):
        if ends.terminals:  # "bay về Hà Nội từ Phú Quốc"
            ends.places.add(found.end - 1)
            ends.terminals.setdefault("departure", _terminal(sentence, found.end - 1))
    for found in sentence.find(r"(?:TO|GO) ELSEWHERE FROM PLACE\S* "):  # "the boat to Phnom Penh from Châu Đốc"
        ends.places.add(found.end - 1)
        ends.stops.add(sentence.terms[found.end - 1].value)
        ends.terminals.setdefault("departure", Terminal(sentence.terms[found.end - 1].value))
        sentence.mark(found.start, found.end - 1, "PLAIN")
    for found in sentence.find(r"FROM (?:NAMED )?HUB\S* (?=(?:GO|TO) (?:PLACE|HUB))"):
        at = found.end - 1
        flies = any(cue.end == found.start for cue in cues_in(sentence, "vehicles"))
        if flies and at not in ends.places and (home := destination_of(_terminal(sentence, at), atlas)):
            sentence.mark(at, at + 1, f"PLACE:{home.id}")  # "bay từ Nội Bài vào Huế" sets out from Hà Nội
    _read_the_last_day(sentence, ends)
    for at in [at for at, _ in sentence.each("HUB") if at not in ends.places]:
        kinds = {sentence.kind(each) for each in sentence.clause(at)}
        name = "departure" if "RETURN" in kinds or "arrival" in ends.terminals else "arrival"
        ends.terminals.setdefault(name, _terminal(sentence, at))
    return ends


def _read_the_way_out(sentence: Sentence, ends: Ends, atlas: Atlas) -> None:
    """In "Phong Nha, flying Hanoi to Đồng Hới" one is home and the other a gateway, if the trip is nearer to that."""
    rides = {cue.end: LegMode(cue.value) for cue in cues_in(sentence, "vehicles") if cue.value in _SERVICES}
    for found in sentence.find(
        r"(?:FROM )?(?:PLACE|HUB)\S* (?:TO|to|GO|-|>) (?:PLACE|HUB)\S* (?!(?:TO|[-,>]) PLACE\S* \D)"
    ):
        start, end = found.end - 3, found.end - 1
        home, gate = (destination_of(Terminal(sentence.terms[at].value), atlas) for at in (start, end))
        others = {at: atlas.destinations[term.value] for at, term in sentence.each("PLACE") if at not in (start, end)}
        trip = [place.base.location for at, place in others.items() if place != home or at < start]
        if not (found.start in rides and home and gate and trip) or sentence.kind(found.start - 1) == "RETURN":
            continue
        if all(town.km_to(gate.base.location) < town.km_to(home.base.location) for town in trip):
            sentence.mark(found.start - (found.start == start), start, "FROM")
            sentence.mark(start, start + 1, f"PLACE:{home.id}")
            rest = {sentence.kind(at) for at in range(found.end, sentence.clause(end).stop)}
            if min(others) < start or "PLACE" in rest or not _stays_on(sentence, end):
                ends.terminals["arrival"] = Terminal(sentence.terms[end].value, rides[found.start])
                ends.places.add(end)
            if min(others) < start:
                sentence.mark(end, end + 1, "GATE")
            return


def _stays_on(sentence: Sentence, at: int) -> bool:
    """Whether the rest of a place's clause tells of time there: "vào Đà Nẵng chơi 4 ngày"."""
    rest = range(at + 1, sentence.clause(at).stop)
    return any(found.start in rest for found in sentence.find(r"GO |SPAN\S* |\d+ (?:DAY|NIGHT|n) (?!\d+ / )"))


def _serves_the_trip(sentence: Sentence, at: int, atlas: Atlas) -> bool:
    """Whether a town that is flown to is near the places before it, which have no other airport to fly from."""
    gate = destination_of(Terminal(sentence.terms[at].value), atlas)
    ids = [term.value for each, term in sentence.each("PLACE") if each < at and sentence.kind(each - 1) != "FROM"]
    if not (gate and ids) or _stays_on(sentence, at):
        return False
    airports = {hub.town_id for hub in hubs_by_id().values() if hub.mode is LegMode.FLIGHT}
    first = atlas.destinations[ids[0]]
    return first.town_ids & airports <= gate.town_ids and first.base.location.km_to(gate.base.location) < _SERVED_KM


def _km_from_the_trip(sentence: Sentence, at: int, atlas: Atlas) -> float | None:
    """For the town of a timed flight that the text ends its route with: how far it is from the place before it."""
    *earlier, last = [*(term.value for each, term in sentence.each("PLACE") if each < at), sentence.terms[at].value]
    is_the_end = not any(each > at for each, _ in sentence.each("PLACE", "DAY", "NIGHT"))
    is_flown = _is_timed(sentence, at) and vehicle_at(sentence, at) == Terminal(mode=LegMode.FLIGHT)
    is_told = any(found.end <= at for found in sentence.find(r"\d+ (?:DAY|NIGHT|n) "))
    if not (earlier and is_the_end and is_flown and is_told and last in atlas.destinations):
        return None
    if any(found.end <= at for found in sentence.find(rf"(?:FROM|STAYING) PLACE:{earlier[-1]} ")):
        return None
    towns = (atlas.destinations[id].towns for id in (earlier[-1], last))
    return min(one.location.km_to(other.location) for one, other in product(*towns))


def _read_the_last_day(sentence: Sentence, ends: Ends) -> None:
    """That day's "4pm plane from Đà Nẵng" tells where the trip ends, and its "14:20 train to Huế" leaves the trip."""
    last_day = {at for cue in cues_in(sentence, "days") if cue.kind == "LAST" for at in sentence.clause(cue.start)}
    for at, _ in list(sentence.each("PLACE"))[1:]:
        ride = [cue for cue in cues_in(sentence, "vehicles", sentence.clause(at)) if cue.start < at]
        is_the_last = not any(each > at and each in last_day for each, _ in sentence.each("PLACE"))
        if at in last_day and at not in ends.places and ride and is_the_last:
            if sentence.kind(at - 1) == "FROM":
                ends.places.add(at)
                ends.terminals.setdefault("departure", _terminal(sentence, at))
            elif sentence.kind(at - 1) in ("TO", "GO") and is_a_timed_ride(sentence, at):
                sentence.mark(at, at + 1, "ONWARD")


def is_a_timed_ride(sentence: Sentence, at: int) -> bool:
    return _is_timed(sentence, at) and vehicle_at(sentence, at) is not None


def _is_timed(sentence: Sentence, at: int) -> bool:
    return any(found.start in sentence.clause(at) for found in sentence.find(r"\d\S* (?:h|:|am|pm|gio) "))


def vehicle_at(sentence: Sentence, at: int) -> Terminal | None:
    """What the clause says that one travels by, nearest first. A "chuyến" is some vehicle, of no known mode."""
    clause = sentence.clause(at)
    hubs = [each for each in clause if sentence.kind(each) == "HUB"]
    modes = [(each, hubs_by_id()[sentence.terms[each].value].mode) for each in hubs]
    modes += [(each, LegMode(term.value)) for each, term in sentence.each("SERVICE") if each in clause]
    cues = cues_in(sentence, "vehicles", clause)
    is_afloat = any(cue.value == LegMode.BOAT and "tàu" in cue.text for cue in cues_in(sentence, "vehicles"))
    modes += [(c.start, LegMode.BOAT if is_afloat and c.text == "tàu" else LegMode(c.value)) for c in cues if c.value]
    if modes:
        return Terminal(mode=min(modes, key=lambda mode: abs(mode[0] - at))[1])
    return Terminal() if cues else None


def is_a_stopover(sentence: Sentence) -> bool:
    """A layover, or a ship's day in port."""
    return any(cue.value == "stopover" for cue in cues_in(sentence, "ends"))


def _end_of(sentence: Sentence, cue: Cue, cues: list[Cue], at: int, atlas: Atlas) -> str:
    """With no arrival before it, "leaving from Hanoi" is where one sets out. So is "starting from", with no end."""
    if cue.kind == "THEN_EXIT" and any(each.kind in ("ENTER", "BOTH") for each in cues if each.start < cue.start):
        return "EXIT"
    if cue.text in _GATES and [each.text for each in cues if _place_of(sentence, each)] == list(_GATES):
        return _GATES[cue.text]
    if cue.text == "out of" and sentence.kind(cue.start - 1) == "AND":
        return "EXIT"
    if cue.kind == "FIRST" and any(each.kind == "EXIT" and _place_of(sentence, each) for each in cues):
        return "ENTER" if sentence.kind(cue.start) == "FROM" or sentence.kind(cue.start - 1) in CLAUSE_ENDS else ""
    if cue.kind == "ENTER" and sentence.kind(cue.end) == "FROM":
        return ""  # "flying in from Hanoi"
    if cue.kind == "ONWARD":  # not in "then going on to Huế for 2 days", nor "to Huế to see the tombs"
        later = {term.kind for term in sentence.terms[at + 1 :]} & {"PLACE", "SITE"}
        rest = {sentence.kind(each) for each in range(at + 1, sentence.clause(at).stop)}
        return "" if later or rest & {"DAY", "NIGHT", "SPAN", "GO", "LIKE", "for"} else "EXIT"
    if cue.kind == "FLY_TO":  # not in "3 days in Hanoi, then fly to Huế"
        is_first = all(
            sentence.kind(each - 1) in ("FROM", "STAYING") or _is_around(term.value, sentence.terms[at].value, atlas)
            for each, term in sentence.each("PLACE")
            if each < at
        )
        is_next = {sentence.kind(cue.start - 1), sentence.kind(cue.start - 2)} & {"AND", "ALREADY"}
        return "ENTER" if is_first or (_is_timed(sentence, at) and not is_next) else ""
    return "EXIT" if cue.kind == "TO_A_HUB" and sentence.kind(at) == "HUB" else cue.kind


def _is_around(id: str, gate_id: str, atlas: Atlas) -> bool:
    """Whether a place is a region that holds a town or a hub."""
    place, gate = atlas.destinations[id], destination_of(Terminal(gate_id), atlas)
    return bool(gate and place.is_region and gate.town_ids < place.town_ids)


def _place_of(sentence: Sentence, cue: Cue) -> int | None:
    at = cue.end
    while sentence.kind(at) in _BEFORE_A_PLACE:
        at += 1
    if sentence.kind(at) in ("PLACE", "HUB"):
        return at
    return cue.start - 1 if cue.kind == "BOTH" and sentence.kind(cue.start - 1) in ("PLACE", "HUB") else None


def _terminal(sentence: Sentence, at: int) -> Terminal:
    vehicle = vehicle_at(sentence, at)
    return Terminal(sentence.terms[at].value, vehicle.mode if vehicle else None)


@cache
def _hubs() -> Lexicon:
    return Lexicon(phrase(hub.id, name) for hub in hubs_by_id().values() for name in names_of(hub))
