"""The wishes in a message, and how they join the earlier ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.assistant.nlu.cues import EntitySpan
from domain.assistant.nlu.utterance import Utterance
from domain.assistant.state import Facet, Wish
from domain.text.durations import find_durations
from domain.text.normalize import fold

_FACETS = {
    **dict.fromkeys(("cheap", "moderate", "luxury"), Facet.BUDGET),
    **dict.fromkeys(("quiet", "middling", "lively"), Facet.CROWDS),
    **dict.fromkeys(("warm", "cool", "snow"), Facet.CLIMATE),
    "dry": Facet.RAIN,
    "easy": Facet.WALKING,
    "near": Facet.DISTANCE,
    "overland": Facet.TRANSPORT,
    "green": Facet.FOOTPRINT,
}
# Other wishes of these facets mean the same with or without a "not": nobody asks for "expensive" or "crowded".
_OPPOSITES = {"warm": "cool", "cool": "warm", "snow": "warm", "lively": "quiet", "luxury": "moderate"}
_COMPLAINS = ("too", "qua", "boring", "dull")  # "too hot" wishes for the cool, and so does "not too hot"
_SETTINGS = {"beach", "mountains", "skiing", "lake"}  # a place has one or has not, so they are hard unless softened
# Minutes alone are seldom the length of a journey, and "7 giờ" is a time of day unless a way to travel follows.
_IN_HOURS = re.compile(r"(?<![a-z])(?:hours?|hrs?|h|tieng)(?![a-z])")
_TRAVELS = re.compile(r"(?:di|xe|bay|lai|chay)\b")
_LIMIT = re.compile(r"\b(?:within|under|less than|at most|up to|duoi|trong|vong|khong qua|toi da)$")
_EUROS_A_DAY = {"VND": (28, 90), "": (80, 220)}  # for one person: where moderate begins, and where luxury does
_USUAL_DAYS = 3


def wishes_in(said: Utterance) -> list[Wish]:
    found = [wish for mark in said.each("WISH", "REGION") if (wish := _wish(said, mark))]
    return [*found, *_figures(said)]


def merge_wishes(earlier: Sequence[Wish], said: Utterance) -> tuple[Wish, ...]:
    """A later wish replaces an earlier one of its facet. Interests add up, unless the new come "instead"."""
    new = list({_key(wish): wish for wish in wishes_in(said)}.values())
    waived = {_key(_plain(mark)) for mark in said.each("WISH") if _is_waived(said, mark)}
    liked = {wish.value for wish in new if wish.facet is Facet.INTEREST and wish.wanted}
    has_region = any(wish.facet is Facet.REGION and wish.wanted for wish in new)

    def stands(wish: Wish) -> bool:
        if _key(wish) in waived or _key(wish) in map(_key, new):
            return False
        if wish.wanted and wish.facet is Facet.INTEREST and liked and not said.has("ALSO"):
            return not (wish.value in _SETTINGS if liked & _SETTINGS else said.has("INSTEAD"))
        return not (wish.wanted and wish.facet is Facet.REGION and has_region)

    return (*filter(stands, earlier), *new)


def _key(wish: Wish) -> tuple[Facet, str]:
    return wish.facet, wish.value if wish.facet in (Facet.INTEREST, Facet.REGION) else ""


def _plain(mark: EntitySpan) -> Wish:
    return Wish(Facet.REGION if mark.kind == "REGION" else _FACETS.get(mark.value, Facet.INTEREST), mark.value)


def _wish(said: Utterance, mark: EntitySpan) -> Wish | None:
    wish, negated = _plain(mark), is_negated(said, mark)
    if _is_waived(said, mark) or (wish.facet is Facet.REGION and said.before(mark, "FROM") and _is_home(said, mark)):
        return None
    if wish.value == "near" and any(0 <= name.start - mark.end < 2 for name in said.each("WISH")):
        return None  # "gần biển"
    if wish.facet in (Facet.INTEREST, Facet.REGION):
        wish = replace(wish, wanted=not negated)
    elif negated and not any(word.bare in _COMPLAINS for word in said.words[mark.start : mark.end]):
        wish = replace(wish, value=_OPPOSITES.get(wish.value, wish.value))
    in_clause = {each.kind for each in said.marks if each.start in said.clause(mark)}
    by_nature = wish.facet in (Facet.REGION, Facet.TRANSPORT) or (wish.wanted and wish.value in _SETTINGS)
    return replace(wish, hard=(by_nature or "MUST" in in_clause) and "MAYBE" not in in_clause)


def _is_home(said: Utterance, mark: EntitySpan) -> bool:
    return said.words[mark.start - 1].bare in ("from", "tu")


def _is_waived(said: Utterance, mark: EntitySpan) -> bool:
    return any(each.start in said.clause(mark) for each in said.each("EITHER_WAY"))


def is_negated(said: Utterance, mark: EntitySpan) -> bool:
    """By a "not" before it with no fresh "I like" between, or by one that ends its clause: "chùa thì không"."""
    clause = said.clause(mark)
    noes = [each for each in said.each("NOT", "NO") if each.start in clause and each.start != mark.start]
    for no in (no for no in noes if 0 <= mark.start - no.end < 5):
        between = [each for each in said.marks if no.end <= each.start < mark.start]
        starts_anew = any(each.kind == "LIKE" and each.start > no.end + 1 for each in between)
        is_another = mark.value in _FACETS and any(each.kind == "WISH" for each in between)
        if not starts_anew and not is_another:
            return True
    if said.words[mark.start - 1].bare == "hon" and said.has("LIKE"):  # "thích núi hơn biển"
        return True
    return any(no.start == mark.end + 1 and said.words[mark.end].bare in ("thi", "arent", "are", "is") for no in noes)


def _journey_minutes(text: str) -> Iterator[int]:
    """Hours in words are common in other talk ("an hour late"), so they count only after a word such as "within"."""
    for (start, end), minutes in find_durations(text):
        is_in_hours = _IN_HOURS.search(fold(text[start:end])) or (minutes >= 60 and _TRAVELS.match(fold(text[end:])))
        if is_in_hours and (text[start].isdigit() or _LIMIT.search(fold(text[:start]))):
            yield minutes


def _figures(said: Utterance) -> Iterator[Wish]:
    if minutes := next(_journey_minutes(said.tidied), None):
        yield Wish(Facet.DISTANCE, str(max(60, minutes)), hard=True)
    if cost := said.cost:
        daily = cost.money.to("EUR").amount / (1 if cost.per_day else said.days or _USUAL_DAYS)
        moderate, luxury = _EUROS_A_DAY.get(cost.money.currency, _EUROS_A_DAY[""])
        if daily < luxury:
            yield Wish(Facet.BUDGET, "cheap" if daily < moderate else "moderate")
