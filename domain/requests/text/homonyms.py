"""Cities abroad whose names are also everyday words: Nice, Split, Bath, Van."""

import re
from collections.abc import Sequence

from domain.requests.text.gazetteer import NameIndex
from domain.requests.text.lexicon import Phrase
from domain.requests.text.words import Word

Names = list[list[tuple[int, list[Phrase]]]]  # for each word, the names that start there, by where they end

_LEADS = re.compile("in|to|visit|visiting|from|around|explore|exploring|di|den|toi|tu|o|tai|lich|choi")
_JOINS = frozenset(("and", "then", "or", "va", "roi", "+", ",", "-", ">"))
_FOLLOWS = re.compile("for|with|on|in|from|next|this|trip|itinerary|weekend|voi|vao|tu|thang|cuoi")
_BEFORE_A_VERB = re.compile("want|like|need|going|how|have|prefer|love|able|plan|happy")


def without_plain_words(words: Sequence[Word], names: Names, gazetteer: NameIndex) -> Names:
    def is_homonym(start: int, end: int, entry: Phrase) -> bool:
        typed = words[start:end]
        return entry in gazetteer.homonyms and not (end - start > 1 and any(word.accents for word in typed))

    sure = [
        entry
        for start, found in enumerate(names)
        for end, phrases in found
        for entry in phrases
        if not entry.doubtful and not is_homonym(start, end, entry)
    ]
    at_home = any(entry.symbol not in gazetteer.abroad and entry.symbol != "ELSEWHERE" for entry in sure)

    def kept(start: int, end: int, phrases: list[Phrase]) -> list[Phrase]:
        return [
            entry
            for entry in phrases
            if not is_homonym(start, end, entry) or _is_the_city(words, start, end, at_home, alone=not sure)
        ]

    return [
        [(end, left) for end, phrases in found if (left := kept(start, end, phrases))]
        for start, found in enumerate(names)
    ]


def _is_the_city(words: Sequence[Word], start: int, end: int, at_home: bool, alone: bool) -> bool:
    """It must stand where a place does. Beside a Vietnamese place, it needs a capital and a preposition too."""
    earlier, before = (words[at].bare if at >= 0 else "." for at in (start - 2, start - 1))
    after = words[end].bare if end < len(words) else "."
    closed = bool(_FOLLOWS.fullmatch(after)) or after in _JOINS or not after.isalpha()
    titled = words[start].typed.istitle() and before != "."
    proper = titled and (closed or (words[end].typed.islower() and any(w.typed.islower() for w in words[:start])))
    led = bool(_LEADS.fullmatch(before)) and (titled or before != "to" or not _BEFORE_A_VERB.fullmatch(earlier))
    if at_home:
        return led and titled and closed
    if before == ".":
        return closed and after != "trip" and (alone or after in _JOINS or after == "to") and after != "weekend"
    return proper or (closed and (led or (before in _JOINS and not alone and words[start].typed.istitle())))
