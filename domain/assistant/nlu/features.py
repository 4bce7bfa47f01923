"""What the classifier sees of a clause: its words, their letters, its cues, and whether it asks."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from domain.assistant.nlu.cues import EntitySpan, covered_by, cues_in
from domain.i18n import Language
from domain.requests.text.words import Word, words_of

NAME = "Xname"  # stands for any place
MOST_CLAUSES = 40

_MONTH = re.compile(r"(jan|febr)uary|march|april|june|july|august|(septem|octo|novem|decem)ber|thang|weekend|tet")
_OPENS_A_QUESTION = re.compile(
    r"(?:(?:and|so|ok|also) )?(?:what|whats|how|hows|when|where|wheres|which|who|why|any|anything|anywhere"
    r"|is|are|isnt|does|do|can|could|will|would|should|has|have) "
)
_VIETNAMESE_QUESTION = re.compile(
    r"\b(?:gi|nao|sao|dau|may|bao nhieu)\b|\S (?:khong|ko|k|hong|chua)(?: ban| a| nhi| vay)? $"
)
_ALIKE = {
    **dict.fromkeys(("WISH", "REGION", "SEASON", "MONTH", "PARTY"), "WANTS"),
    **dict.fromkeys(("THERE", "NTH", "ALL", "NAME"), "THAT"),
    **dict.fromkeys(("BOOKED", "CODE", "AMENITY", "MEAL"), "TOPIC"),
}


def features_of(text: str, language: Language) -> list[dict[str, float]]:
    """Of a text whose places are replaced by `NAME`. There is always at least one clause."""
    words = words_of(text)
    marks = cues_in(words, language)
    for at, word in enumerate(words):
        if word.bare == NAME.lower():
            is_origin = any(mark.kind == "FROM" and mark.end == at for mark in marks)
            marks.append(EntitySpan("PARTY" if is_origin else "NAME", "", at, at + 1))
        elif _MONTH.fullmatch(word.bare) or word.typed == "May":
            marks.append(EntitySpan("MONTH", "", at, at + 1))
    stops = {at + 1 for at, word in enumerate(words) if word.bare in (".", ",", "-")}
    cuts = sorted({0, len(words), *stops, *(mark.start for mark in marks if mark.kind == "BUT")})
    spans = [range(*ends) for ends in pairwise(cuts) if any(word.bare.isalnum() for word in words[slice(*ends)])]
    return [_clause(words, marks, span, language) for span in spans[:MOST_CLAUSES] or [range(0)]]


def _clause(words: Sequence[Word], marks: Sequence[EntitySpan], span: range, language: Language) -> dict[str, float]:
    own = [at for at in span if words[at].bare.isalnum()]
    bare = {at: "0" if words[at].bare[0].isdigit() else words[at].bare for at in own}
    line = "".join(f"{word} " for word in bare.values())
    sounds_like_one = (_OPENS_A_QUESTION.match if language is Language.EN else _VIETNAMESE_QUESTION.search)(line)
    mood = "asks" if sounds_like_one or any(words[at].typed == "?" for at in span) else "tells"

    explained = covered_by(marks)
    novel = min(sum(at not in explained for at in own), 3)  # words that we do not list are often a wish
    marks = [mark for mark in marks if mark.kind != "FILLER"]
    cues = [mark for mark in marks if mark.start in span]
    symbols = dict(bare)
    for cue in cues:
        symbols |= dict.fromkeys(range(cue.start, cue.end), "") | {cue.start: _ALIKE.get(cue.kind, cue.kind)}
    kinds = sorted({_ALIKE.get(cue.kind, cue.kind) for cue in cues})
    around = {_ALIKE.get(mark.kind, mark.kind) for mark in marks if mark.start not in span}
    subject = "".join(kind for kind in ("THAT", "SOMEWHERE", "SUGGEST") if kind in kinds)
    rows = (["^", *bare.values(), "$"], ["^", *filter(None, symbols.values()), "$"])
    groups = (
        (0.4, {f"word {word}" for word in bare.values()} | {f"typed {words[at].typed.lower()}" for at in own}),
        (0.3, {f"{mood} {word}" for word in bare.values()}),
        (0.4, {f"{one} {other}" for row in rows for one, other in pairwise(row)}),
        (0.1, {f"<{word}>"[at : at + 4] for word in bare.values() if len(word) > 4 for at in range(len(word) - 1)}),
        (0.8, {"", mood, f"{mood} of {subject}", *(f"cue {cue.kind}" for cue in cues)}),
        (0.6, {f"{mood} {kind}" for kind in kinds} | {f"{mood} {kind} of {subject}" for kind in kinds}),
        (0.5, {f"novel {count} {mood} of {subject}" for count in range(novel + 1)} | {f"novel {novel}"}),
        (0.5, {f"both {one} {other}" for one, other in combinations(kinds, 2)}),
        (0.25, {f"around {kind}" for kind in around} | {f"size {min(len(own), 6)} {bool(around)}"}),
    )
    return {name: value for value, names in groups for name in sorted(names)}
