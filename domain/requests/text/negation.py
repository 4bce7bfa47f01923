"""Whether a wish is turned down: "không thích chùa", "no museums or pagodas", "bảo tàng thì thôi"."""

from domain.i18n import Language
from domain.requests.text.sentence import Sentence

_REACH = 7  # in words that are no part of a list
_LONGEST_LIST = 24
_LISTED = ("LIKE", "SITE", "LOCAL", "AND", "OR", "+", "/", "TITLE")
_ENDS_A_THOUGHT = (".", ":", "-", "BUT", "LENGTH", "DATE", "SUM", "PARTY", "NOT_THAT")
_WISHES = ("MODE", "PACE", "SPEND", "NEEDS", "KIN", "KINS", "COSTLY", "PLACE")


def is_negated(sentence: Sentence, at: int) -> bool:
    return _is_negated_before(sentence, at) or _is_negated_after(sentence, at)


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
        if kind in _ENDS_A_THOUGHT or (other_wish and not (kind == own and sentence.kind(back + 1) in ("OR", "AND"))):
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
    if rest[:2] == ["NOT", "WANT"] and (
        rest[2] in (",", ".") or (rest[2] not in _LISTED + _WISHES and rest[3] in ",.")
    ):
        return True  # "bảo tàng không thích lắm"
    # "đi Bà Nà rồi" is done with, but "đi Bà Nà rồi về" is a plan.
    is_site = sentence.kind(at) in ("SITE", "LOCAL")
    return is_site and sentence.kind(ahead) == "ALREADY" and sentence.kind(ahead + 1) in (",", ".", "BUT", "NOT")
