"""How well what someone typed matches a place's names. `python -m benchmarks.search` measures the thresholds."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from rapidfuzz.distance import OSA

import data
from domain.text.normalize import fold

GOOD_MATCH = 0.8  # the least score that a search offers
COMMON_WEIGHT = 1  # in letters, of "tower" or "chùa", which do not tell one place from another
CUT_SHORT = 0.9  # the score of a word that is not typed to its end
SECOND_SLIP = 7  # letters, past which a word may hold two slips


def match_score(search: str, names: Sequence[str], town_names: Iterable[str] = ()) -> float:
    """From 0 to 1: the share of the search's letters that a place's names account for. All must be folded.

    Words may come in any order, and hold a slip. Common words, and the name of the place's town, count for little.
    So "thein mu temple hue" matches "Thien Mu Pagoda", but "Eiffel Tower" does not match "Turtle Tower".
    """
    if not search.isascii():  # other scripts may have no spaces between their words
        return float(any(search in name for name in names))
    words, known = search.split(), _words_in(names)
    matched = total = 0.0
    for word, own, of_town in zip(words, _scores(words, known), _scores(words, _words_in(town_names)), strict=True):
        only_locates = own < of_town == 1
        weight = COMMON_WEIGHT if only_locates or word in _common_words() else len(word)
        matched += weight * (1 if only_locates else own)
        total += weight
    whole = "".join(words)
    slips = (OSA.normalized_similarity(whole, each) for each in known if is_a_slip(whole, each))
    return max([matched / total if total else 0, *slips])


def could_mean(typed: str, name: str) -> bool:
    """Whether one whole name may be a slip for another, or its beginning. Both must be squeezed."""
    is_cut_short = min(len(name), len(typed)) > 3 and (name.startswith(typed) or typed.startswith(name))
    return is_cut_short or is_a_slip(typed, name)


def is_a_slip(typed: str, known: str) -> bool:
    """A long name may hold two, if it starts right."""
    slips = 2 if len(typed) > SECOND_SLIP and typed[:1] == known[:1] else 1
    return len(typed) > 2 and OSA.distance(typed, known, score_cutoff=slips) <= slips


def _words_in(names: Iterable[str]) -> set[str]:
    """With neighbours and whole names run together, as people type them: "sapa", "vanmieu"."""
    runs = [name.split() for name in names]
    return {word for run in runs for word in (*run, *map("".join, pairwise(run)), "".join(run))}


def _scores(words: Sequence[str], known: set[str]) -> list[float]:
    def score(word: str, is_last: bool) -> float:
        if word in known:
            return 1
        if (is_last or len(word) > 3) and any(each.startswith(word) for each in known):
            return CUT_SHORT
        # A slip costs a short word much, since one letter also parts most Vietnamese syllables.
        return max((OSA.normalized_similarity(word, each) ** 2 for each in known if is_a_slip(word, each)), default=0)

    scores = [score(word, at == len(words)) for at, word in enumerate(words, 1)]
    for at, (one, other) in enumerate(pairwise(words)):
        if one + other in known:
            scores[at] = scores[at + 1] = 1
    return scores


@cache
def _common_words() -> frozenset[str]:
    return frozenset(fold(" ".join(data.table("vocabulary/place_words").values())).split())
