"""Interests, pace, transport, budget level and conditions."""

from itertools import takewhile

from domain.requests.model import BudgetLevel, Constraint, Interest, Pace, RequestFields, TravelMode
from domain.requests.text import vocabulary
from domain.requests.text.cues import cues_in
from domain.requests.text.negation import is_negated, is_only_limited
from domain.requests.text.sentence import CLAUSE_ENDS, Sentence, Term

_FIELDS = {"LIKE": "interests", "PACE": "pace", "MODE": "travel_mode", "SPEND": "budget_level", "NEEDS": "constraints"}
_GENTLE = {Constraint.ELDERLY_FRIENDLY, Constraint.PREGNANCY_FRIENDLY}
_GENTLE_HINTS = {"GENTLE", "HONEYMOON", "TIRING"}
_MAIN, _HEDGED = -1, 1
_EMPHASIS_REACH = 4  # terms
# What a refusal asks for instead.
_OPPOSITES = {
    "PACE:packed": "PACE:relaxed",
    "PACE:relaxed": "PACE:moderate",
    "MODE:walking": "NEEDS:avoid_long_walking",
    "NEEDS:prefer_outdoor": "NEEDS:prefer_indoor",
    "NEEDS:prefer_indoor": "NEEDS:prefer_outdoor",
    "NEEDS:avoid_long_walking": "NEEDS:avoid_long_walking",
    "NEEDS:step_free": "NEEDS:step_free",
    "COSTLY": "SPEND:low",
}


def read_tastes(sentence: Sentence) -> RequestFields:
    wishes: dict[str, list[str]] = {kind: [] for kind in (*_FIELDS, "DISLIKE", "COSTLY", "")}
    ranks = _ranks(sentence)
    for at, term in sorted(sentence.each(*_FIELDS, "COSTLY"), key=lambda each: ranks.get(each[0], 0)):
        if ranks.get(at) == _HEDGED and wishes["LIKE"] and not is_negated(sentence, at):
            continue
        if _is_part_of_a_name(sentence, at) or _is_another_word(sentence, at) or _is_liked_less(sentence, at):
            continue
        if term.symbol == "LIKE" or _is_one_dish(sentence, at) or _is_an_outing(sentence, at):
            continue
        symbol = term.symbol
        if is_negated(sentence, at):
            dislikes_all = term.kind == "LIKE" and term.phrases[0].text not in vocabulary.narrow()
            dislikes_all = dislikes_all and not is_only_limited(sentence, at)
            symbol = f"DISLIKE:{term.value}" if dislikes_all else _OPPOSITES.get(symbol, "")
        kind, _, value = symbol.partition(":")
        wishes[kind].append(value)
        _note_guess(sentence, term, "dislikes" if kind == "DISLIKE" else _FIELDS.get(kind, "text"))
    # "A budget trip" is cheap; "a budget of 5 million" says nothing of the level.
    if not any(sentence.each("SUM")):
        wishes["SPEND"] += ["low" for at, _ in sentence.each("BUDGET") if _is_adjective(sentence, at)]
    dining = (cue for cue in cues_in(sentence, "hints") if cue.kind == "FINE_DINING")
    wishes["SPEND"] += ["high" for cue in dining if not is_negated(sentence, cue.start)]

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


def read_hints(sentence: Sentence, stated: RequestFields, tires_soon: bool) -> RequestFields:
    """What the company or the way of travelling suggests, where the text does not say."""
    hints = {
        cue.kind for cue in cues_in(sentence, "hints") if is_negated(sentence, cue.start) == (cue.kind == "TIRING")
    }
    pace = level = None
    if not stated.pace and (tires_soon or hints & _GENTLE_HINTS or not _GENTLE.isdisjoint(stated.constraints or ())):
        pace = Pace.RELAXED
        sentence.guess("gentle_pace", "pace")
    is_lavish = hints >= {"HONEYMOON", "RESORT"} and not stated.total_budget  # a sum tells more
    if not stated.budget_level and (is_lavish or "THRIFTY" in hints):
        level = BudgetLevel.LOW if "THRIFTY" in hints else BudgetLevel.HIGH
        sentence.guess(f"{level}_budget", "budget_level")
    return RequestFields(pace=pace, budget_level=level)


def _ranks(sentence: Sentence) -> dict[int, int]:
    """By position, the interests of "mostly beach" and of "maybe a temple or a museum"."""
    ranks: dict[int, int] = {}
    for cue in cues_in(sentence, "emphasis"):
        clause = sentence.clause(cue.start)
        before = range(cue.start - 1, clause.start - 1, -1) if cue.value == "back" else range(0)
        after = range(
            cue.end + (cue.value == "back" and not before and sentence.kind(cue.end) == ","), len(sentence.terms)
        )
        for side in (before, after):
            near = takewhile(lambda at: sentence.kind(at) not in CLAUSE_ENDS, side[:_EMPHASIS_REACH])
            if (at := next((at for at in near if sentence.kind(at) == "LIKE"), None)) is not None:
                others = [at + step * side.step for step in (2, 3) if sentence.kind(at + side.step) == "OR"]
                ranks |= dict.fromkeys((at, *others), _MAIN if cue.kind == "MAIN" else _HEDGED)
                break
    return {at: rank for at, rank in ranks.items() if sentence.kind(at) == "LIKE"}


def _is_part_of_a_name(sentence: Sentence, at: int) -> bool:
    """As in "biển Vũng Tàu", "leo núi Fansipan" and "Bai Dinh temple"."""
    term = sentence.terms[at]
    if term.kind != "LIKE" or term.value not in ("nature", "spiritual", "beach"):
        return False
    last = term.words[-1].bare
    if last in ("bien", "nui", "thac", "chua", "den", "rung"):
        return sentence.kind(at + 1) in ("PLACE", "SITE", "UNKNOWN")
    return last in ("temple", "pagoda", "beach", "waterfall") and sentence.kind(at - 1) == "SITE"


def _is_liked_less(sentence: Sentence, at: int) -> bool:
    """As in "markets over monuments" and "thích ăn hơn là đi bảo tàng"."""
    before = sentence.typed(max(0, at - 3), at).lower()
    return sentence.kind(at) == "LIKE" and before.endswith((" over", " than", " hơn là", " hơn là đi", " hơn đi"))


def _is_one_dish(sentence: Sentence, at: int) -> bool:
    """Who wants to "eat pho" or to "eat halal" has not asked for a food trip. Who lists dishes has."""
    if sentence.terms[at].symbol != "LIKE:local_food":
        return False
    if any(abs(cue.start - at) <= 1 for cue in cues_in(sentence, "diets")):
        return True
    dishes = [cue for cue in cues_in(sentence, "foods") if cue.kind == "DISH" and not is_negated(sentence, cue.start)]
    is_general = sentence.terms[at].phrases[0].text not in vocabulary.narrow()
    return len(dishes) == 1 and dishes[0].value != "hải sản" and not is_general and at <= dishes[0].start <= at + 4


def _is_an_outing(sentence: Sentence, at: int) -> bool:
    """Walking or cycling is one, unless it is told as the way to get about: "by bicycle", "đi lại bằng xe đạp"."""
    term = sentence.terms[at]
    if term.symbol not in ("MODE:walking", "MODE:bicycle") or is_negated(sentence, at):
        return False
    clause = sentence.clause(at)
    cues = cues_in(sentence, "getting_about", clause)
    # One gets "around Huế", but "around the rice fields" is an outing.
    cues = [cue for cue in cues if cue.text != "around" or "LIKE" not in map(sentence.kind, (cue.end, cue.end + 1))]
    if any(cue.kind == "ABOUT" and -3 <= cue.start - at <= 2 for cue in cues):
        return False
    kinds = {sentence.kind(each) for each in clause if each != at}
    is_a_means = any(cue.kind == "BY" and at in (cue.end, cue.end - 1) for cue in cues)
    is_alone = kinds <= {"GO"} and any(cue.kind == "ALONE" for cue in cues)
    return not (is_alone or is_a_means) or bool(kinds & {"SITE", "LIKE"})  # "Fansipan on foot"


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
