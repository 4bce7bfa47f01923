"""Whether a traveller says that they are late, and by how much."""

import re

from domain.assistant.nlu.utterance import Utterance

_COUNTS = {
    **dict.fromkeys(("a", "an", "one", "mot"), 1.0),
    **dict.fromkeys(("two", "a couple of", "hai"), 2.0),
    **dict.fromkeys(("half an", "half a", "half", "nua"), 0.5),
    **{"three": 3, "ba": 3, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "forty five": 45},
}
_MINUTES = r"(?:minutes?|mins?|m|phut|p)"
_LENGTH = (
    rf"\b(?P<count>\d{{1,3}}(?: ?[.,] ?\d)?|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}) (?:{_MINUTES}"
    rf"|(?P<hours>hours?|hrs?|h|tieng|gio)(?: (?P<half>and a half|ruoi)| (?:and )?(?P<more>\d\d?)(?: {_MINUTES})?)?)\b"
)
_ANY_LENGTH = re.compile(rf"(?<!\bat )(?<!\bluc )(?<!\bden )(?<!\btoi )(?<!\bla ){_LENGTH}")  # and not a time of day
_LENGTH_THEN_LATE = re.compile(rf"{_LENGTH} (?:late|behind)\b")
_LATE_THEN_LENGTH = re.compile(rf"\b(?:late|behind|delayed|tre|muon|cham) (?:(?:by|about|mat|khoang|tam) )*{_LENGTH}")
_PLAINLY_LATE = re.compile(r"\b(?:were|we are|im|i am|running) (?:(?:a bit|a little|very|so) )?(?:late|behind)\b")
_SUPPOSES = re.compile(r"\b(?:if|neu|can (?:i|we) (?:be|arrive|come)|start|bat dau)\b")


def says_late(said: Utterance) -> bool:
    """A late flight or check-in is a matter for its booking. "Muốn 2 tiếng" wants two hours."""
    bare = said.bare
    if said.has("BOOKED") or _SUPPOSES.search(bare) or re.search(r"\b(?:not|arent|khong) (?:running|bi|tre)\b", bare):
        return False
    is_measured = _LENGTH_THEN_LATE.search(bare) or (_LATE_THEN_LENGTH.search(bare) and "muốn" not in said.text.lower())
    return bool("catch_up" in said.values("CHANGE") or is_measured or _PLAINLY_LATE.search(bare))


def minutes_in(said: Utterance) -> int | None:
    """As in "half an hour", "1h30" and "2 tiếng rưỡi"."""
    if not (found := _ANY_LENGTH.search(said.bare)):
        return None
    count = _COUNTS.get(found["count"]) or float(found["count"].replace(" ", "").replace(",", "."))
    return round(count * (60 if found["hours"] else 1)) + 30 * bool(found["half"]) + int(found["more"] or 0)
