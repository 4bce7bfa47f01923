"""Interests, pace, transport, budget level and conditions."""

from domain.requests.model import BudgetLevel, Constraint, Interest, Pace, RequestFields, TravelMode
from domain.requests.text import vocabulary
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Sentence, Term

_FIELDS = {"LIKE": "interests", "PACE": "pace", "MODE": "travel_mode", "SPEND": "budget_level", "NEEDS": "constraints"}
# What a refusal asks for instead.
_OPPOSITES = {
    "PACE:packed": "PACE:relaxed",
    "PACE:relaxed": "PACE:moderate",
    "MODE:walking": "NEEDS:avoid_long_walking",
    "NEEDS:prefer_outdoor": "NEEDS:prefer_indoor",
    "NEEDS:prefer_indoor": "NEEDS:prefer_outdoor",
    "NEEDS:avoid_long_walking": "NEEDS:avoid_long_walking",
    "COSTLY": "SPEND:low",
}


def read_tastes(sentence: Sentence) -> RequestFields:
    wishes: dict[str, list[str]] = {kind: [] for kind in (*_FIELDS, "DISLIKE", "COSTLY", "")}
    for at, term in sentence.each(*_FIELDS, "COSTLY"):
        if _is_part_of_a_name(sentence, at) or _is_another_word(sentence, at):
            continue
        symbol = term.symbol
        if is_negated(sentence, at):
            dislikes_all = term.kind == "LIKE" and term.phrases[0].text not in vocabulary.narrow()
            symbol = f"DISLIKE:{term.value}" if dislikes_all else _OPPOSITES.get(symbol, "")
        kind, _, value = symbol.partition(":")
        wishes[kind].append(value)
        _note_guess(sentence, term, "dislikes" if kind == "DISLIKE" else _FIELDS.get(kind, "text"))
    # "A budget trip" is cheap; "a budget of 5 million" says nothing of the level.
    if not any(sentence.each("SUM")):
        wishes["SPEND"] += ["low" for at, _ in sentence.each("BUDGET") if _is_adjective(sentence, at)]

    dislikes = dict.fromkeys(map(Interest, wishes["DISLIKE"]))
    needs = dict.fromkeys(map(Constraint, wishes["NEEDS"]))
    if Constraint.PREFER_INDOOR in needs and Constraint.PREFER_OUTDOOR in needs:
        del needs[Constraint.PREFER_INDOOR], needs[Constraint.PREFER_OUTDOOR]
    modes = dict.fromkeys(map(TravelMode, wishes["MODE"]))
    if Constraint.AVOID_LONG_WALKING in needs or modes.keys() & {TravelMode.BICYCLE, TravelMode.MOTORBIKE}:
        modes.pop(TravelMode.WALKING, None)
    return RequestFields(
        interests=tuple(liked for liked in dict.fromkeys(map(Interest, wishes["LIKE"])) if liked not in dislikes)
        or None,
        dislikes=tuple(dislikes) or None,
        pace=Pace.MODERATE if Pace.MODERATE in wishes["PACE"] else next(map(Pace, wishes["PACE"]), None),
        travel_mode=TravelMode.MIXED if len(modes) > 1 else next(iter(modes), None),
        budget_level=next(map(BudgetLevel, wishes["SPEND"]), None),
        constraints=tuple(needs) or None,
    )


def _is_part_of_a_name(sentence: Sentence, at: int) -> bool:
    """As in "biển Vũng Tàu", "leo núi Fansipan" and "Bai Dinh temple"."""
    term = sentence.terms[at]
    if term.kind != "LIKE" or term.value not in ("nature", "spiritual"):
        return False
    last = term.words[-1].bare
    if last in ("bien", "nui", "thac", "chua", "den", "rung"):
        return sentence.kind(at + 1) in ("PLACE", "SITE", "UNKNOWN")
    return last in ("temple", "pagoda", "beach", "waterfall") and sentence.kind(at - 1) == "SITE"


def _is_another_word(sentence: Sentence, at: int) -> bool:
    """Bare "chua" is a pagoda in "thich chua", and "not yet" in "minh chua an"."""
    term = sentence.terms[at]
    is_wished = sentence.kind(at - 1) in ("WANT", "NOT", "GO", "AND", "WITH", "LIKE", "nhieu", "cac")
    is_listed = sentence.kind(at - 1) in (",", "LENGTH") and sentence.kind(at + 1) in (",", ".", "AND", "WITH", "LIKE")
    return term.phrases[0].doubtful and not (term.accented or is_wished or is_listed)


def _is_adjective(sentence: Sentence, at: int) -> bool:
    is_english = sentence.terms[at].words[0].bare == "budget"
    follows = sentence.kind(at + 1) in (",", ".", "PLACE", "LENGTH", "PERSON", "please")
    return is_english and follows and not is_negated(sentence, at)


def _note_guess(sentence: Sentence, term: Term, about: str) -> None:
    entry = term.phrases[0]
    if term.mended or (entry.doubtful and not term.accented):
        sentence.guess("spelling" if term.mended else "meaning", about, typed=term.typed, name=f"“{entry.text}”")
