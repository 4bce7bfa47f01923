"""Kinds of site that are asked for or refused, and wishes that we cannot plan for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from domain.requests.model import MAX_TAGS, Arrangement
from domain.requests.text.cues import Cue, cues_in
from domain.requests.text.negation import is_negated, is_only_limited
from domain.requests.text.sentence import Sentence

_NEAR = 6  # terms


@dataclass(frozen=True, slots=True)
class Kinds:
    asked: tuple[str, ...]
    refused: tuple[str, ...]  # whose sites are to be avoided
    unwanted: tuple[str, ...]  # those, and any other that is turned down
    fewer: tuple[str, ...]  # tags and interests of which only the best sites are wanted


def read_kinds(sentence: Sentence) -> Kinds:
    """In "không leo núi Bà Đen" one site is refused, not its kind. Of a TAG's two, a wish is for the first."""
    cues = [cue for cue in cues_in(sentence, "kinds") if sentence.kind(cue.end) != "SITE"]
    negated = [cue for cue in cues if is_negated(sentence, cue.start)]
    limited = [cue for cue in negated if cue.kind != "REFUSED" and is_only_limited(sentence, cue.start)]
    limited = [cue for cue in limited if cue.value != "hike"]  # that is a matter of legs, not of taste
    refused = _tags(cue for cue in negated if cue.kind != "ASKED" and cue not in limited)
    unwanted = _tags(negated)
    fewer = [term.value for at, term in sentence.each("LIKE") if is_only_limited(sentence, at)]
    cues = [cue for cue in cues if _is_asked_for(sentence, cue)]
    wishes = {tag: cue for cue in cues for tag in _tags([cue])[: None if cue.kind == "ASKED" else 1]}
    asked = first_wishes(sentence, {tag: cue for tag, cue in wishes.items() if tag not in unwanted}, MAX_TAGS)
    return Kinds(asked, refused, unwanted, (*_tags(limited), *filter(None, fewer)))


def _tags(cues: Iterable[Cue]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tag for cue in cues for tag in cue.value.split("+")))


def first_wishes(sentence: Sentence, wishes: Mapping[str, Cue], most: int) -> tuple[str, ...]:
    """As many as a request holds, with a notice of the rest."""
    if rest := list(wishes.values())[most:]:
        sentence.guess("unmet_kinds", "", typed=", ".join(f"“{cue.typed}”" for cue in rest))
    return tuple(wishes)[:most]


def _is_asked_for(sentence: Sentence, cue: Cue) -> bool:
    is_part_of_a_name = sentence.kind(cue.start) in ("HOTEL", "HUB") or sentence.kind(cue.start - 1) == "SITE"
    is_not_yet = cue.text == "chùa" and cue.typed.isascii() and sentence.kind(cue.start) != "LIKE"  # "chưa"
    return cue.kind != "REFUSED" and not (is_part_of_a_name or is_not_yet)


def read_arrangements(sentence: Sentence, has_toddler: bool | None) -> tuple[Arrangement, ...]:
    """`has_toddler` is None when the text gives no child's age."""
    cues = cues_in(sentence, "arrangements")
    refused = {cue.value for cue in cues if cue.kind == "FOR" and is_negated(sentence, cue.start)}
    cues = [cue for cue in cues if cue.kind == "FOR" or (has_toddler is None and not is_negated(sentence, cue.start))]
    asked = [cue.value for cue in cues] + [Arrangement.NAP] * bool(has_toddler)
    return tuple(Arrangement(each) for each in dict.fromkeys(asked) if each not in refused)


def take_drive_limit(sentence: Sentence) -> bool:
    """Whether the text limits the hours on the road, as in "no drives over four hours". No field holds that."""
    for hours in sentence.find(r"(?:\d\S*|an|PLAIN) (?:- )?(?:hours?|hrs?|h|tieng|gio) "):
        clause = sentence.clause(hours.start)
        near = range(max(clause.start, hours.start - _NEAR), min(clause.stop, hours.end + _NEAR))
        cues = cues_in(sentence, "drives", near)
        if {cue.kind for cue in cues} == {"ROAD", "LIMIT"}:
            start, end = min(hours.start, cues[0].start), max(hours.end, cues[-1].end)
            start -= sentence.kind(start - 1) == "NOT"
            sentence.guess("unmet_drives", "", typed=sentence.typed(start, end))
            sentence.mark(start, end, "PLAIN")
            return True
    return False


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
    if cue.kind == "WISH":
        return True
    if cue.kind == "ALLERGY":
        is_served = any(sentence.kind(at) == "AVOIDED" for at in sentence.clause(cue.start))
        return not is_served and sentence.kind(cue.start - 1) != "NOT"
    if sentence.kind(cue.start) in ("HOTEL", "AVOIDED") or sentence.kind(cue.end) == "HOTEL":
        return False
    return is_negated(sentence, cue.start) == (cue.kind == "IF_REFUSED")
