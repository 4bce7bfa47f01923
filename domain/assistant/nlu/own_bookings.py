"""Whether a message is about the traveller's own booking, and about which leg: "my flight home", "chuyến bay đi"."""

import re
from dataclasses import replace

from domain.assistant.nlu.cues import EntitySpan
from domain.assistant.nlu.utterance import Utterance
from domain.itinerary.stops import BookingKind

OUT, BACK = "out", "back"
_BEFORE = {
    **dict.fromkeys(("return", "returning", "inbound", "homeward"), BACK),
    **dict.fromkeys(("outbound", "outward", "outgoing"), OUT),
}
_AFTER = {**dict.fromkeys(("home", "back", "về", "ve"), BACK), **dict.fromkeys(("out", "đi", "di"), OUT)}
_BETWEEN = {"chieu", "luot", "cua", "toi", "minh", "em", "chung", "bon", "tui"}  # "chuyến bay chiều về"
_HOMEWARD = {"go home", "going home", "get home", "head home", "chuyến về", "chuyen ve"}
_MINE = re.compile(r"\b(?:my|our)(?: \w+)?$")
_OF_MINE = re.compile(r"(?:\w+ ){0,2}cua (?:toi|minh|em|anh|chi|to|tui|chung|bon|nha)\b")


def with_leg(said: Utterance) -> Utterance:
    """Marks the words that pick a leg. Elsewhere "về" is "about", and "ve" a ticket."""
    if not (found := _leg_beside_a_journey(said) or _going_home(said)):
        return said
    others = (each for each in said.marks if each.kind != "TOPIC" or each.start < found.start or each.end > found.end)
    return replace(said, marks=tuple(sorted((*others, found), key=lambda each: each.start)))


def _going_home(said: Utterance) -> EntitySpan | None:
    """ "When do we go home?" names no journey."""
    pairs = (at for at in range(len(said.words) - 1) if said.typed(at, at + 2).lower() in _HOMEWARD)
    return next((EntitySpan("LEG", BACK, at, at + 2) for at in pairs if said.has("WHEN", "TIME")), None)


def _leg_beside_a_journey(said: Utterance) -> EntitySpan | None:
    words = said.words
    for mark in (mark for mark in said.each("BOOKED") if BookingKind(mark.value).is_journey):
        at = next((at for at in range(mark.end, len(words)) if words[at].bare not in _BETWEEN), mark.end)
        leg = _AFTER.get(words[at].typed.lower()) if at < len(words) else None
        if mark.start and (before := _BEFORE.get(words[mark.start - 1].bare)):
            return EntitySpan("LEG", before, mark.start - 1, mark.start)
        if leg == BACK or (leg and not any(name.start == at + 1 for name in said.each("PLACE", "ELSEWHERE"))):
            return EntitySpan(
                "LEG", leg, mark.end, at + 1 + (said.typed(at + 1, at + 2).lower() in ("home", "nhà", "nha"))
            )
    return None


def is_own(said: Utterance) -> bool:
    """ "The flight home" is, but "a bus back from the village" may be anyone's."""
    bare = [word.bare for word in said.words]
    marks = [mark for mark in said.marks if mark.kind in ("BOOKED", "CODE") or mark.value == "booking"]
    is_a_leg = said.has("LEG") and not said.has("PLACE", "SITE") and set(said.values("BOOKED")) <= {BookingKind.FLIGHT}
    return is_a_leg or any(
        bare[mark.start] in ("my", "our")
        or _MINE.search(" ".join(bare[: mark.start]))
        or _OF_MINE.match(" ".join(bare[mark.end :]))
        for mark in marks
    )
