"""Whether a wish is turned down: "không thích chùa", "no museums or pagodas", "bảo tàng thì thôi"."""

from domain.i18n import Language
from domain.requests.text.cues import cues_in
from domain.requests.text.sentence import Sentence

_REACH = 7  # in words that are no part of a list
_LONGEST_LIST = 24
_LISTED = ("LIKE", "SITE", "LOCAL", "AND", "OR", "+", "/", "TITLE")
_ENDS_A_THOUGHT = (".", ":", "-", "BUT", "LENGTH", "DATE", "SUM", "PARTY", "NOT_THAT")
_NAMES = ("PLACE", "SITE", "LOCAL")
_OR = ("or", "hay", "hoặc")
_WISHES = ("MODE", "PACE", "SPEND", "NEEDS", "KIN", "KINS", "COSTLY", "PLACE")


def is_negated(sentence: Sentence, at: int) -> bool:
    is_seen = sentence.kind(at) in _NAMES and is_done(sentence, at)
    return is_seen or _is_just_one(sentence, at) or _is_negated_before(sentence, at) or _is_negated_after(sentence, at)


def is_only_limited(sentence: Sentence, at: int) -> bool:
    """As in "not too many temples or museums" and "đừng đi chùa nhiều quá"."""
    start = at
    while sentence.kind(start - 1) in _LISTED:
        start -= 1
    near = (cue for cue in cues_in(sentence, "fewer", sentence.clause(at)) if start - 1 <= cue.end <= at + 3)
    return any(near) and is_negated(sentence, at)


def _is_just_one(sentence: Sentence, at: int) -> bool:
    """Who wants "just one temple" has no interest in temples."""
    cues = cues_in(sentence, "fewer", range(max(0, at - 3), at)) if sentence.kind(at) == "LIKE" else ()
    return any(cue.kind == "ONE" and cue.end == at for cue in cues) and bool(sentence.terms[at].value)


def is_done(sentence: Sentence, at: int) -> bool:
    """Whether a name is in a list of those seen or skipped: "already did Hanoi, Huế and Sa Pa", "A với B đi rồi"."""
    if not any(sentence.each("DONE", "NOT_THAT", "NOT")):
        return False
    name = r"(?:TITLE )?(?:PLACE|SITE|LOCAL)\S* "
    last = rf"(?:, )?(?:AND|OR|WITH|\+) {name}"
    # A name with a length after it is the new trip. A comma alone may end the trip's name: "Đà Nẵng, Bà Nà đi rồi".
    lists = sentence.find(
        rf"DONE (?:TO |GO |: )?{name}(?:, {name}(?![\dA-Z]\S* (?<!AND )(?<!WITH )(?<!ALREADY )))*(?:{last})*"
        rf"|{name}(?:(?:, {name})*(?:AND|OR|WITH|\+) {name})+NOT_THAT "
        rf"|NOT (?:GO )?{name}(?:, {name})+{last}(?=[,.] |BUT |$)"
    )
    for found in lists:
        # In "Nha Trang, VinWonders với Tháp Bà đi rồi" the town is where the sites are.
        is_their_town = at == found.start and sentence.kind(at + 1) == "," and sentence.kind(at + 2) != "PLACE"
        if found.start <= at < found.end and not (is_their_town and sentence.kind(at) == "PLACE"):
            return True
    return False


def _is_negated_before(sentence: Sentence, at: int) -> bool:
    own, distance = sentence.kind(at), 0
    for back in range(at - 1, max(at - _LONGEST_LIST, -1), -1):
        kind = sentence.kind(back)
        if kind == "NOT" or (kind == "DONE" and own in ("SITE", "LOCAL", "PLACE")):
            return True
        if kind == "," and (distance or not _continues_a_list(sentence, back)):
            return False
        if kind == "WANT" and not any(sentence.kind(back - step) == "NOT" for step in _steps(sentence, back)):
            return False
        # One "no" serves a list of like things, not the next wish: "no museums relaxed pace".
        other_wish = kind in _WISHES or (kind in ("LIKE", "SITE") and own in _WISHES)
        other_wish = other_wish and not (back == at - 1 and sentence.terms[back].words[-1].bare == "nhieu")
        is_alike = kind == own or (kind in _NAMES and own in _NAMES and sentence.typed(back + 1, back + 2) in _OR)
        if kind in _ENDS_A_THOUGHT or (other_wish and not (is_alike and sentence.kind(back + 1) in ("OR", "AND"))):
            return False
        distance += kind not in (*_LISTED, ",", "WITH")
        if distance > _REACH:
            return False
    return False


def _steps(sentence: Sentence, at: int) -> range:
    """How far back a "not" still belongs to the verb at `at`: "not really into"."""
    stop = next((step for step in (1, 2, 3) if sentence.kind(at - step) in (*_LISTED, *_WISHES, ",", ".")), 4)
    return range(1, stop)


def _continues_a_list(sentence: Sentence, comma: int) -> bool:
    """One list is "no temples, museums or caves"; two wishes are "no temples, food and nature"."""
    if sentence.kind(comma - 1) not in ("LIKE", "SITE", "LOCAL"):
        return False
    kinds = []
    for at in range(comma + 1, comma + _LONGEST_LIST):
        if sentence.kind(at) not in (*_LISTED, ","):
            break
        kinds.append(sentence.kind(at))
    if sentence.language is Language.EN:
        return "OR" in kinds
    return sentence.kind(comma + 1) == sentence.kind(comma - 1) and (sentence.kind(at) == "." or "," in kinds)


def _is_negated_after(sentence: Sentence, at: int) -> bool:
    ahead = next((step for step in range(at + 1, at + _LONGEST_LIST) if sentence.kind(step) not in _LISTED), at)
    if sentence.kind(ahead) == "NOT_THAT":
        return True
    rest = [sentence.kind(step) for step in range(ahead, ahead + 4)]
    if sentence.language is Language.EN and (rest[:2] == ["NOT", "."] or rest[:3] == ["really", "NOT", "."]):
        return True  # "Ba Na Hills yes, Marble Mountains no". In Vietnamese, that would be a question
    if rest[:2] == ["NOT", "WANT"] and (
        rest[2] in (",", ".") or (rest[2] not in _LISTED + _WISHES and rest[3] in ",.")
    ):
        return True  # "bảo tàng không thích lắm"
    # "đi Bà Nà rồi" is done with, but "đi Bà Nà rồi về" is a plan.
    is_site = sentence.kind(at) in ("SITE", "LOCAL")
    return is_site and sentence.kind(ahead) == "ALREADY" and sentence.kind(ahead + 1) in (",", ".", "BUT", "NOT")
