"""How to go between towns: "bay từ Hà Nội" is the way out, "back by train" the way home, and "no flights" a rule."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination
from domain.catalog.transport import LegMode
from domain.i18n import Language
from domain.requests.checks import TERMINAL_MODES, TRANSFER_MODES
from domain.requests.model import RequestFields, Terminal
from domain.requests.text.cues import Cue, cues_in
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Sentence

# What may stand between a mode and the word that ties it to a leg.
_LINKS = (
    "GO",
    "FROM",
    "IN",
    "TITLE",
    "bang",
    "thi",
    "thang",
    "by",
    "on",
    "a",
    "an",
    "up",
    "down",
    "over",
    "take",
    "home",
)
_TOLERATED = ("don't mind", "dont mind", "no problem with", "không ngại")
_ARTICLES = ("a", "an", "the", "one", "chuyến")


def read_modes(sentence: Sentence, shape: RequestFields, planned: Collection[str], atlas: Atlas) -> RequestFields:
    """The modes of the two ends, and those that the whole trip is held to."""
    places = [atlas.destinations[id] for id in shape.destinations or planned if id in atlas.destinations]
    cues = [cue for cue in cues_in(sentence, "transfers") if cue.text != "bay" or sentence.language is not Language.EN]
    cues = [cue for cue in cues if not _is_left_out_of_a_sum(sentence, cue)]
    for at, (one, other) in enumerate(pairwise(cues), 1):  # one "by" serves both in "by train and bus"
        is_joined = other.start == one.end + 1 and sentence.kind(one.end) in ("AND", "OR", "/")
        if (
            is_joined
            and one.kind in ("BY", "NIGHT")
            and other.kind == "LEG"
            and sentence.kind(other.end) not in ("RETURN", "TO")
        ):
            cues[at] = replace(other, kind="BY")
    legs = _legs(sentence, cues, shape.origin, places, is_change=bool(planned))
    modes = {end: _mode(cue, places) for cue, end in reversed(legs.items())}
    ends_at_sea = len(places) > 1 and places[-1].base.island and modes.get("arrival") is not LegMode.FLIGHT
    if "arrival" in modes and not (ends_at_sea or planned or (shape.departure and shape.departure.place)):
        modes.setdefault("departure", modes["arrival"])
    ends = {end: Terminal(mode=mode) for end, mode in modes.items() if mode in TERMINAL_MODES}
    rules = [cue for cue in cues if cue not in legs or (cue.value not in TERMINAL_MODES and not ends)]
    rules += [cue for cue in legs if _runs_through_a_list(sentence, cue)]
    if not ends:  # who drives from home has the car for the whole trip
        rules = [replace(cue, kind="BY") if cue in legs and cue.value == LegMode.CAR else cue for cue in rules]
    return RequestFields(
        arrival=ends.get("arrival"), departure=ends.get("departure"), transfer_modes=_rule(sentence, rules, places)
    )


def _is_left_out_of_a_sum(sentence: Sentence, cue: Cue) -> bool:
    """As in "$1,200 each without flights"."""
    sums = sentence.find(r"SUM (?:(?:EACH|TOTAL|DAILY|,) )*NOT (?:\w+ )?")
    return any(cue.start in (found.end - 1, found.end) and "without" in found.typed.lower() for found in sums)


def _runs_through_a_list(sentence: Sentence, cue: Cue) -> bool:
    """In "tàu hỏa từ Hà Nội vào Quảng Bình, Huế rồi Đà Nẵng" the train is more than the way out."""
    place = r"(?:TITLE )?PLACE\S* "
    lists = sentence.find(rf"{place}(?:GO|TO) {place}(?:(?:(?:,|-|AND|ALREADY|GO|TO|on) )+{place}){{2,}}")
    return cue.kind == "BY" and any(found.start == _past_links(sentence, cue.end, 1) for found in lists)


def _mode(cue: Cue, places: list[Destination]) -> LegMode:
    """A plain "tàu" to an island is a boat."""
    is_plain = "tàu" in cue.text and not cue.text.endswith(("hỏa", "lửa", "đêm"))
    return LegMode.BOAT if is_plain and places and places[0].base.island else LegMode(cue.value)


def _legs(
    sentence: Sentence, cues: list[Cue], origin: str | None, places: list[Destination], is_change: bool
) -> dict[Cue, str]:
    """The cues that tell of one end, each with its end."""
    cues = [cue for cue in cues if cue.kind != "NOT_BY" and not is_negated(sentence, cue.start)]
    cues = [cue for cue in cues if not _extent(sentence, cue) and "FINE" not in _kinds_around(sentence, cue)]
    legs = {}
    for cue in cues:
        before, after = _past_links(sentence, cue.start - 1, -1), _past_links(sentence, cue.end, 1)
        is_beside_home = any(_is_place(sentence, at, origin) for at in (before, after))
        is_followed = any(other.start in (after, _past_links(sentence, after + 1, 1)) for other in cues)
        ties = (before, cue.start) if is_followed else (before, cue.start, after)  # "đi tàu về máy bay"
        is_homeward = any(sentence.kind(at) == "RETURN" for at in ties)
        if is_homeward and (origin or is_change):
            legs[cue] = "departure"
        elif is_beside_home:
            legs[cue] = "arrival"
    if origin and "arrival" not in legs.values():
        # "Đi tàu, về máy bay" sets one against the other, and a trip to one place has no other legs.
        is_told_apart = "departure" in legs.values()
        plain = (cue for cue in cues if cue not in legs and cue.value in TERMINAL_MODES)
        for cue in plain:
            if is_told_apart or (cue.kind != "LEG" and (_is_one_place(places) or cue.value == LegMode.FLIGHT)):
                is_elsewhere = sentence.kind(_past_links(sentence, cue.end, 1)) in ("PLACE", "TO") and len(places) > 1
                return legs if is_elsewhere else legs | {cue: "arrival"}
    return legs


def _rule(sentence: Sentence, cues: list[Cue], places: list[Destination]) -> tuple[LegMode, ...] | None:
    """Those asked for, or else all but those refused. A mode that is only allowed, or is for one leg, is no rule."""
    is_regional = any(place.is_region for place in places)
    asking = {"BY", "NIGHT", *["TOUR"] * is_regional}
    wanted, refused = [], []
    for cue in cues:
        if cue.kind == "LEG" or sentence.typed(cue.start - 1, cue.start).lower() in _TOLERATED:
            continue
        if cue.kind == "NOT_BY" or (cue.kind != "NIGHT" and is_negated(sentence, cue.start)):
            refused.append(LegMode(cue.value))
        elif cue.kind not in asking or _kinds_around(sentence, cue) & {"ARRIVE", "RETURN", "FINE"}:
            continue
        elif is_negated(sentence, cue.start) or (
            (is_regional or len(places) > 2)
            and _is_one_leg(sentence, cue)
            and not _is_end_to_end(sentence, cue, places)
        ):
            sentence.guess("unmet_journey", "transfer_modes", typed=f"“{cue.typed}”")
        else:
            wanted.append(LegMode(cue.value))
    if wanted and any(place.base.island for place in places):
        wanted.append(LegMode.BOAT)
    allowed = wanted or (TRANSFER_MODES if refused else ())
    return tuple(dict.fromkeys(mode for mode in allowed if mode not in refused)) or None


def _is_one_leg(sentence: Sentence, cue: Cue) -> bool:
    """As in "a night train to Sa Pa" and "take the train once", in a trip to other places too."""
    if extent := _extent(sentence, cue):
        return extent == "ONCE"
    is_single = cue.text.split()[0] in _ARTICLES or sentence.typed(cue.start - 1, cue.start).lower() in _ARTICLES
    return is_single or (sentence.kind(cue.end) in ("TO", "GO") and sentence.kind(cue.end + 1) == "PLACE")


def _is_end_to_end(sentence: Sentence, cue: Cue, places: list[Destination]) -> bool:
    ways = sentence.find(rf"FROM PLACE:{places[0].id} (?:TO|GO) PLACE:{places[-1].id} ")
    return any(found.start == cue.end for found in ways)


def _extent(sentence: Sentence, cue: Cue) -> str | None:
    near = range(max(cue.start - 4, 0), cue.end + 4)
    found = cues_in(sentence, "extent", sentence.clause(cue.start))
    return next((each.kind for each in found if each.start in near), None)


def _kinds_around(sentence: Sentence, cue: Cue) -> set[str]:
    return {sentence.kind(at) for at in sentence.clause(cue.start)}


def _past_links(sentence: Sentence, at: int, step: int) -> int:
    while sentence.kind(at) in _LINKS:
        at += step
    return at


def _is_place(sentence: Sentence, at: int, id: str | None) -> bool:
    return sentence.kind(at) == "PLACE" and sentence.terms[at].value == id


def _is_one_place(places: list[Destination]) -> bool:
    return len(places) == 1 and not places[0].is_region
