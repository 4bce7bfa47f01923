"""Phrases, found however they are accented or spaced."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.i18n import Language
from domain.requests.text.words import Word, words_of

_HOOK, _TILDE = "\u0309", "\u0303"


@dataclass(frozen=True, slots=True)
class Phrase:
    symbol: str  # what it means: "DAY", "LIKE:history", "PLACE:dest_hue"
    text: str
    key: str  # its bare letters, run together
    breaks: frozenset[int]  # where in the key its words end
    accents: frozenset[str]
    by_word: tuple[frozenset[str], ...]  # those accents
    language: Language | None
    needs_accents: bool
    doubtful: bool  # without accents it is another word too, or it is a name cut short


def phrase(symbol: str, entry: str, language: Language | None = None) -> Phrase:
    text = entry.rstrip("!?")
    words = [word for word in words_of(text) if word.bare not in "-.,"]
    breaks = frozenset(accumulate(len(word.bare) for word in words))
    key = "".join(word.bare for word in words)
    accents = accents_of(words), tuple(word.accents for word in words)
    return Phrase(symbol, text, key, breaks, *accents, language, entry.endswith("!"), entry.endswith("?"))


def accents_of(words: Iterable[Word]) -> frozenset[str]:
    return frozenset().union(*(word.accents for word in words))


class Lexicon:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_key: dict[str, list[Phrase]] = defaultdict(list)
        for entry in phrases:
            self._by_key[entry.key].append(entry)
        self._openings = {key[:size] for key in self._by_key for size in range(1, len(key) + 1)}
        self._by_shape: dict[tuple[str, int], list[str]] = defaultdict(list)
        for key in self._by_key:
            for size in range(len(key) - 2, len(key) + 3):
                self._by_shape[key[:1], size].append(key)

    def at(self, words: Sequence[Word], start: int) -> Iterator[tuple[int, list[Phrase]]]:
        """The phrases that start at a word, grouped by where they end."""
        key, breaks = "", set()
        for end in range(start + 1, len(words) + 1):
            word = words[end - 1]
            if key and end < len(words) and _joins(word, words[end]):
                continue
            key += word.bare
            if key not in self._openings:
                return
            breaks.add(len(key))
            if key in self._by_key:
                typed = words[start:end]
                fitting = [entry for entry in self._by_key[key] if breaks <= entry.breaks and _fits(typed, entry)]
                if fitting:
                    is_contracted = any("'" in each.typed for each in typed)  # "we'll" is not "well"
                    yield end, sorted(fitting, key=lambda entry: ("'" in entry.text) != is_contracted)

    def nearest(self, key: str, slips: int) -> tuple[int, list[Phrase]] | None:
        """The phrases with the same first letter that are the fewest slips of the finger away."""
        keys = self._by_shape.get((key[0], len(key)), [])
        best = process.extractOne(key, keys, scorer=OSA.distance, score_cutoff=slips)
        return (int(best[1]), self._by_key[best[0]]) if best else None


def _joins(sign: Word, following: Word) -> bool:
    """As in "TP.HCM", "mid-range" and "Bà Rịa - Vũng Tàu"."""
    return (sign.bare == "-" and following.bare.isalpha()) or (sign.typed == "." and not following.spaced)


def _fits(words: Sequence[Word], entry: Phrase) -> bool:
    if not (typed := accents_of(words)):
        return not entry.needs_accents
    if len(entry.breaks) == 1:
        return typed == entry.accents
    if len(words) == len(entry.by_word):  # "chỗ nổi" is not "chợ nổi"
        return all(_may_be(word.accents, accents) for word, accents in zip(words, entry.by_word, strict=True))
    return _may_be(typed, entry.accents)


def _may_be(typed: frozenset[str], accents: frozenset[str]) -> bool:
    """A longer phrase is still itself with an accent left out, or with the two tones that the south says alike."""
    return typed <= (accents | {_HOOK, _TILDE} if accents & {_HOOK, _TILDE} else accents)
