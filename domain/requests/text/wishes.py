"""Wishes that are read from phrases alone: a diet, kinds of site that are refused, and what we cannot plan for."""

from domain.requests.text.cues import Cue, cues_in
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Sentence


def read_vegetarian(sentence: Sentence) -> bool | None:
    return next((not is_negated(sentence, cue.start) for cue in cues_in(sentence, "diets")), None)


def read_refused_tags(sentence: Sentence) -> tuple[str, ...]:
    """In "không leo núi Bà Đen" one site is refused, not its kind."""
    kinds = (cue for cue in cues_in(sentence, "kinds") if sentence.kind(cue.end) != "SITE")
    return tuple(dict.fromkeys(cue.value for cue in kinds if is_negated(sentence, cue.start)))


def note_unmet_wishes(sentence: Sentence, is_dated: bool) -> None:
    """One notice for each subject."""
    unmet: dict[str, list[str]] = {}
    for cue in cues_in(sentence, "unmet"):
        if _is_a_wish(sentence, cue) and not (cue.value == "season" and is_dated):
            unmet.setdefault(cue.value, []).append(f"“{cue.typed}”")
    for subject, typed in unmet.items():
        about = "start_date" if subject == "season" else ""
        sentence.guess(f"unmet_{subject}", about, typed=", ".join(dict.fromkeys(typed)))


def _is_a_wish(sentence: Sentence, cue: Cue) -> bool:
    if cue.kind == "WISH":  # but "we arrive by train" only tells how the trip starts
        return not any(sentence.kind(at) == "ARRIVE" for at in sentence.clause(cue.start))
    return is_negated(sentence, cue.start) == (cue.kind == "IF_REFUSED")
