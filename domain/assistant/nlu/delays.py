"""Whether a traveller says that they are late, and by how much."""

import re

from domain.assistant.nlu.utterance import Utterance
from domain.text.durations import find_durations
from domain.text.normalize import fold

_LEADS_A_TIME = re.compile(r"\b(?:at|luc|den|toi|la)$")
_LATE_BEFORE = re.compile(r"\b(?:late|behind|delayed|tre|muon|cham)(?: (?:by|about|mat|khoang|tam))*$")
_LATE_AFTER = re.compile(r"(?:late|behind)\b")
_PLAINLY_LATE = re.compile(r"\b(?:were|we are|im|i am|running) (?:(?:a bit|a little|very|so) )?(?:late|behind)\b")
_SUPPOSES = re.compile(r"\b(?:if|neu|can (?:i|we) (?:be|arrive|come)|start|bat dau)\b")


def says_late(said: Utterance) -> bool:
    """A late flight or check-in is a matter for its booking. "Muốn 2 tiếng" wants two hours."""
    bare = said.bare
    if said.has("BOOKED") or _SUPPOSES.search(bare) or re.search(r"\b(?:not|arent|khong) (?:running|bi|tre)\b", bare):
        return False
    is_measured = any(
        _LATE_AFTER.match(after) or (_LATE_BEFORE.search(before) and "muốn" not in said.text.lower())
        for before, _, after in _durations(said)
    )
    return bool("catch_up" in said.values("CHANGE") or is_measured or _PLAINLY_LATE.search(bare))


def minutes_in(said: Utterance) -> int | None:
    """As in "half an hour", "1h30" and "2 tiếng rưỡi"."""
    return next((minutes for before, minutes, _ in _durations(said) if not _LEADS_A_TIME.search(before)), None)


def _durations(said: Utterance) -> list[tuple[str, int, str]]:
    """Each between the folded words before it and those after it."""
    text = said.tidied
    return [
        (fold(text[:start][-60:]), minutes, fold(text[end:][:20])) for (start, end), minutes in find_durations(text)
    ]
