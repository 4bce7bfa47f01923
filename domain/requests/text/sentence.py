"""A text as a row of symbols, so that one pattern reads both languages: "ba ngày" and "3 days" are both "3 DAY"."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from domain.i18n import Language
from domain.requests.notices import Guess
from domain.requests.text.lexicon import Phrase
from domain.requests.text.words import Word, as_typed
from domain.text.vocabulary import Span

T = TypeVar("T")

CLAUSE_ENDS = (",", ".", "BUT")
NAME_KINDS = ("PLACE", "SITE", "ELSEWHERE")
_TAKEN = (*NAME_KINDS, "SUM", "LENGTH")
_COUNT = r"\d{1,3} (?=(?:DAY|NIGHT|WEEK|MONTH|PERSON|ADULT|KINS?|COUPLE|AGE|n)[ :])"


@dataclass(frozen=True, slots=True)
class Term:
    symbol: str  # a phrase's symbol, or else the bare word, number or sign
    words: tuple[Word, ...]
    phrases: tuple[Phrase, ...] = ()  # all that it could be
    mended: bool = False

    @property
    def kind(self) -> str:
        return self.symbol.partition(":")[0] or self.symbol

    @property
    def value(self) -> str:
        return self.symbol.partition(":")[2]

    @property
    def typed(self) -> str:
        return as_typed(self.words)

    @property
    def accented(self) -> bool:
        return any(word.accents for word in self.words)

    @property
    def capitalised(self) -> bool:
        return self.words[0].typed.istitle() and self.words[-1].typed.istitle()


@dataclass(frozen=True, slots=True)
class Found:
    groups: tuple[str, ...]  # "" for one that did not match
    start: int
    end: int
    typed: str


@dataclass(slots=True)
class Sentence:
    """Readers take terms in turn and leave a mark, so that no number is read twice."""

    terms: list[Term]
    language: Language | None
    guesses: list[Guess] = field(default_factory=list)

    def kind(self, at: int) -> str:
        """Beyond either end there is a full stop."""
        return self.terms[at].kind if 0 <= at < len(self.terms) else "."

    def each(self, *kinds: str) -> Iterator[tuple[int, Term]]:
        return ((at, term) for at, term in enumerate(self.terms) if term.kind in kinds)

    def clause(self, at: int) -> range:
        """The terms around one, as far as a comma, a full stop or a "but"."""
        start, end = at, at + 1
        while self.kind(start - 1) not in CLAUSE_ENDS:
            start -= 1
        while self.kind(end) not in CLAUSE_ENDS:
            end += 1
        return range(start, end)

    def typed(self, start: int, end: int) -> str:
        return as_typed([word for term in self.terms[start:end] for word in term.words])

    def find(self, pattern: str) -> list[Found]:
        """The matches of a pattern over whole symbols, in which every symbol ends with a space."""
        line = "".join(f"{term.symbol} " for term in self.terms)
        if not (matches := _matches(pattern, line)):
            return []
        offsets = accumulate((len(term.symbol) + 1 for term in self.terms), initial=0)
        index = {offset: at for at, offset in enumerate(offsets)}
        spans = ((match.groups(""), index[match.start()], index[match.end()]) for match in matches)
        return [Found(groups, start, end, self.typed(start, end)) for groups, start, end in spans]

    def scan(self, finder: Callable[[str], Iterable[tuple[Span, T]]]) -> list[tuple[Found, T]]:
        """What one of the shared finders sees in the typed words. Names, and counts of days or people, are hidden."""
        counts = {found.start for found in self.find(_COUNT) if self.terms[found.start].words[0].spaced}
        typed = ["|" if at in counts or term.kind in _TAKEN else term.typed for at, term in enumerate(self.terms)]
        pieces = [" " * term.words[0].spaced + text for term, text in zip(self.terms, typed, strict=True)]
        ends = list(accumulate(map(len, pieces)))
        # A term that is only partly inside is left for other readers: "7h tối mai" holds a date too.
        spans = ((bisect(ends, start), bisect(ends, end), value) for (start, end), value in finder("".join(pieces)))
        return [(Found((), start, end, self.typed(start, end)), value) for start, end, value in spans if start < end]

    def take(self, pattern: str, mark: str) -> list[Found]:
        found = self.find(pattern)
        for match in found:
            self.mark(match.start, match.end, mark)
        return found

    def mark(self, start: int, end: int, mark: str) -> None:
        self.terms[start:end] = [replace(term, symbol=mark) for term in self.terms[start:end]]

    def guess(self, wording: str, about: str, **values: str) -> None:
        self.guesses.append(Guess(wording, about, values))


@lru_cache(maxsize=64)
def _matches(pattern: str, line: str) -> tuple[re.Match[str], ...]:
    """Readers ask the same of a sentence for each of its terms, which would be cubic in a long list."""
    return tuple(match for match in re.finditer(rf"(?<![^ ])(?:{pattern})", line) if match[0])
