"""What to eat and what not to: a diet, "a bowl of pho", "dị ứng hải sản", "no pork"."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain, pairwise, zip_longest

from domain.catalog.restaurant import Diet, MealKind
from domain.i18n import Language
from domain.requests.model import MAX_AVOIDED_DISHES, MAX_DISHES, MAX_TAGS, MEATLESS, Interest, RequestFields
from domain.requests.text import vocabulary
from domain.requests.text.cues import Cue, cues_in
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Sentence
from domain.requests.text.wishes import first_wishes

_JOINS = (",", "AND", "OR", "+", "/")
_FOOD_TAGS = ("street_food", "market")


def read_diet(sentence: Sentence) -> RequestFields:
    """The strictest that is named."""
    cues = cues_in(sentence, "diets")
    kept = {Diet(cue.value) for cue in cues if not is_negated(sentence, cue.start)}
    diet = next((diet for diet in (Diet.HALAL, Diet.VEGAN, Diet.VEGETARIAN) if diet in kept), None)
    is_told = any(cue.value in MEATLESS for cue in cues)
    return RequestFields(diet=diet, vegetarian=not kept.isdisjoint(MEATLESS) if is_told else None)


def read_dishes(sentence: Sentence) -> RequestFields:
    """A refusal beats a wish. Refused foods are marked, so that they are not reported as unmet wishes too."""
    cues = [cue for cue in cues_in(sentence, "foods") if not _is_another_word(sentence, cue)]
    refused = _refused(sentence, cues)
    for cue in refused:
        sentence.mark(cue.start, cue.end, "AVOIDED")
    lists = [vocabulary.ruled_out_by(cue.value or cue.text) for cue in refused]
    avoided = tuple(dict.fromkeys(filter(None, chain(*zip_longest(*lists)))))[:MAX_AVOIDED_DISHES]
    asked = {cue.value or cue.text: cue for cue in cues if cue.kind == "DISH" and cue not in refused}
    dishes = first_wishes(sentence, {name: cue for name, cue in asked.items() if name not in avoided}, MAX_DISHES)
    return RequestFields(dishes=dishes or None, avoid_dishes=avoided or None)


def with_food_trip(sentence: Sentence, fields: RequestFields, unwanted_tags: Collection[str]) -> RequestFields:
    """A trip that is for eating has street food, markets and breakfast too."""
    if all(is_negated(sentence, cue.start) for cue in cues_in(sentence, "food_trips")):
        return fields
    tags = (*(fields.tags or ()), *(tag for tag in _FOOD_TAGS if tag not in unwanted_tags))
    return replace(
        fields,
        interests=tuple(dict.fromkeys((*(fields.interests or ()), Interest.LOCAL_FOOD))),
        tags=tuple(dict.fromkeys(tags))[:MAX_TAGS] or None,
        meals=(MealKind.BREAKFAST, MealKind.LUNCH, MealKind.DINNER),
    )


def _refused(sentence: Sentence, cues: list[Cue]) -> list[Cue]:
    """One refusal serves a whole list: "dị ứng tôm, cua", "a shrimp and crab allergy"."""
    refused = {cue for cue in cues if is_negated(sentence, cue.start) or sentence.kind(cue.end) == "NOT_THAT"}
    refused |= {cue for cue in cues if cue.kind == "NEVER"}
    pairs = [(one, other) for one, other in pairwise(cues) if _are_listed(sentence, one, other)]
    for one, other in pairs:
        if one in refused and sentence.kind(other.end) in (*_JOINS, ".", "BUT"):
            refused.add(other)
    before_a_refusal = {cue for cue in cues if sentence.kind(cue.end) == "NOT_THAT"}
    for one, other in reversed(pairs):
        if other in before_a_refusal and sentence.kind(one.start - 1) != "WANT":
            before_a_refusal.add(one)
    return [cue for cue in cues if cue in refused | before_a_refusal]


def _are_listed(sentence: Sentence, one: Cue, other: Cue) -> bool:
    return all(sentence.kind(at) in _JOINS for at in range(one.end, other.start))


def _is_another_word(sentence: Sentence, cue: Cue) -> bool:
    """Without accents, "pho" is a street too, "cua" is "của", and "tom" a name."""
    if sentence.kind(cue.start) == "HOTEL" or (cue.text == "tôm" and sentence.language is Language.EN):
        return True
    is_bare = sentence.language is not Language.EN and not any(term.accented for term in sentence.terms)
    is_listed = sentence.kind(cue.start - 1) in ("NOT", "an", *_JOINS)
    return is_bare and cue.text in ("pho", "cua", "tôm") and not is_listed
