"""A message as words, with the names, dates, sums and cues that it holds."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import accumulate, pairwise

import data
from domain.assistant.nlu.cues import EntitySpan, covered_by, cues_in, language_spoken
from domain.catalog.atlas import Atlas
from domain.i18n import Language
from domain.requests.text.dates import read_dates
from domain.requests.text.gazetteer import name_index_of
from domain.requests.text.length import read_length
from domain.requests.text.money import CostLimit, read_cost
from domain.requests.text.places import settle_names
from domain.requests.text.sentence import NAME_KINDS, Sentence, Term
from domain.requests.text.tagger import sentence_of
from domain.requests.text.words import Word, as_typed, is_syllable

_SAYS_NOTHING = (
    "FILLER",
    "ASK",
    "THERE",
    "NTH",
    "BUT",
    "ALSO",
    "HELLO",
    "THANKS",
    "YES",
    "NOT",
    "FROM",
    "TOO",
    "ALL",
    "WHEN",
    "END",
    "UNSURE",
)
_CONTEXT = (
    "PLACE",
    "SITE",
    "DATE",
    "SEASON",
    "SUGGEST",
    "SOMEWHERE",
    "LIKE",
    "MUST",
    "MORE",
    "INSTEAD",
    "LENGTH",
    "PARTY",
)
_FROM_TODAY = ("OFFSET", "LATER", "WEEK", "WEEKEND", "MONTHS", "NEXT")


@dataclass(frozen=True, slots=True, kw_only=True)
class Utterance:
    text: str
    language: Language
    words: tuple[Word, ...]
    marks: tuple[EntitySpan, ...]
    when: date | None = None
    date_is_a_day: bool = False  # not merely a month
    weekday_only: bool = False
    days: int | None = None
    cost: CostLimit | None = None

    def each(self, *kinds: str) -> list[EntitySpan]:
        return [mark for mark in self.marks if mark.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(mark.kind in kinds for mark in self.marks)

    def values(self, kind: str) -> list[str]:
        return list(dict.fromkeys(mark.value for mark in self.each(kind)))

    @property
    def month(self) -> int | None:
        """A bare weekday says nothing of the month."""
        return self.when.month if self.when and not self.weekday_only else next(map(int, self.values("SEASON")), None)

    @property
    def bare(self) -> str:
        return " ".join(word.bare for word in self.words)

    @property
    def tidied(self) -> str:
        """As typed, but in one Unicode form and with single spaces, for the shared finders."""
        return as_typed(self.words)

    @property
    def unheeded(self) -> list[Word]:
        """The words that no mark explains."""
        return self.rest(*{mark.kind for mark in self.marks})

    @property
    def asks(self) -> bool:
        return self.has("ASK") or "?" in self.text or self.bare.endswith((" khong", " ko"))

    @property
    def unknown_names(self) -> list[Word]:
        """The capitalised words inside a sentence that no mark explains, unless Every Word Has A Capital."""
        openers = {id(word) for before, word in pairwise(self.words) if before.bare == "."} | {
            id(w) for w in self.words[:1]
        }
        names = [word for word in self.unheeded if word.typed.istitle() and id(word) not in openers]
        return names if any(word.typed.islower() for word in self.words) else []

    def typed(self, start: int, end: int) -> str:
        return as_typed(self.words[start:end])

    def clause(self, mark: EntitySpan) -> range:
        """The words between the stops, commas or "but"s around it."""
        ends = [at for at, word in enumerate(self.words) if word.bare in ".,"]
        ends += [each.start for each in self.each("BUT")]
        first = max((at for at in ends if at < mark.start), default=-1)
        return range(first + 1, min((at for at in ends if at >= mark.end), default=len(self.words)))

    def clauses(self) -> list[range]:
        """Each with the stop that ends it."""
        cuts = {at + 1 for at, word in enumerate(self.words) if word.bare in ".,"} | {m.start for m in self.each("BUT")}
        return [range(*ends) for ends in pairwise(sorted({0, len(self.words), *cuts}))]

    def before(self, mark: EntitySpan, *kinds: str, reach: int = 1) -> bool:
        """Whether a mark of these kinds ends in its clause, fewer than `reach` words before it."""
        clause = self.clause(mark)
        return any(0 <= mark.start - each.end < reach and each.start in clause for each in self.each(*kinds))

    def rest(self, *understood: str) -> list[Word]:
        """The words that would go unheeded, were only these marks taken in: "KIND" or "KIND:value"."""
        known = {*understood, *_SAYS_NOTHING, *_CONTEXT}
        covered = covered_by(mark for mark in self.marks if mark.kind in known or f"{mark.kind}:{mark.value}" in known)
        return [word for at, word in enumerate(self.words) if at not in covered and word.bare.isalpha()]


def parse_message(text: str, atlas: Atlas, today: date, language: Language, towns: Collection[str] = ()) -> Utterance:
    """`language` stands when the words do not tell. In `towns`, a site is known by its short name too."""
    gazetteer = name_index_of(atlas)
    sentence = sentence_of(text, gazetteer)
    words = tuple(word for term in sentence.terms for word in term.words)
    tagged = list(sentence.terms)
    settle_names(sentence, atlas)
    names = list(_names(sentence, tagged, words, atlas, towns))
    named = covered_by(names)
    language = language_spoken([word for at, word in enumerate(words) if at not in named]) or language
    cues = cues_in(words, language, covered_by(mark for mark in names if mark.kind != "ELSEWHERE"))
    regions = covered_by(mark for mark in cues if mark.kind == "REGION")
    names = [mark for mark in names if mark.start not in regions]

    for found in sentence.find(r"MONTH:5 (?=SELF |i |we |be |have |not )"):  # the verb
        sentence.mark(found.start, found.end, "PLAIN")
    for at, term in enumerate(sentence.terms):
        if term.kind == "WEEKDAY" and term.words[0].typed.lower() == "we'd":
            sentence.mark(at, at + 1, "PLAIN")
    cost, dates = read_cost(sentence), read_dates(sentence, today)
    dated = {old.kind for old, new in zip(tagged, sentence.terms, strict=True) if new.kind == "DATE"}
    weekend = 2 if any(sentence.each("WEEKEND")) else 3 if any(sentence.each("LONG_WEEKEND")) else None
    days = read_length(sentence, {})[0] or weekend
    others = [
        EntitySpan(term.kind, "", *span) for term, span in _spans(sentence) if term.kind in ("DATE", "SUM", "LENGTH")
    ]
    return Utterance(
        text=text,
        language=language,
        words=words,
        marks=tuple(sorted((*names, *cues, *others), key=lambda mark: mark.start)),
        when=dates.start or dates.end,
        date_is_a_day=bool(dated - {"MONTH", "MONTHS", "PART", "NEXT_YEAR", "YEAR"}) and not _is_month(tagged, dated),
        weekday_only="WEEKDAY" in dated and not dated.intersection(("MONTH", *_FROM_TODAY)),
        days=days,
        cost=cost,
    )


def _is_month(tagged: list[Term], dated: set[str]) -> bool:
    """In "tháng 5" the number is the month's own."""
    numbers = [kind for kind in dated if kind.isdigit()]
    is_numbered = any(term.kind == "MONTH" and not term.value for term in tagged)
    return "MONTH" in dated and len([number for number in numbers if len(number) < 4]) <= is_numbered


def _spans(sentence: Sentence) -> Iterator[tuple[Term, tuple[int, int]]]:
    ends = accumulate(len(term.words) for term in sentence.terms)
    return ((term, (end - len(term.words), end)) for term, end in zip(sentence.terms, ends, strict=True))


def _may_be_mistyped(words: tuple[Word, ...]) -> bool:
    """ "Hoi Ann" is Hội An, but "Bác Hồ" is not Bắc Hà."""
    return words[0].typed.istitle() and not all(word.accents for word in words)


def _is_in_a_code(words: tuple[Word, ...], at: int) -> bool:
    """The "PQ" of "X7K2PQ" is not Phú Quốc."""
    pairs = pairwise(words[max(0, at - 1) : at + 2])
    touches_a_digit = any(not other.spaced and (one.bare.isdigit() or other.bare.isdigit()) for one, other in pairs)
    return touches_a_digit and len(words[at].bare) < 4 and not is_syllable(words[at].bare)


def _is_exclaimed(words: tuple[Word, ...], at: int) -> bool:
    """ "Nice, thanks" is praise. "Nice, 3 days" is the city, and so is the bare name, as an answer."""
    if words[at].bare not in data.table("vocabulary/requests_names")["exclamations"].split():
        return False
    if len(words) == 1:
        return not words[at].typed.istitle()
    stands_apart = all(word.bare in ".," for word in (*words[:at][-1:], *words[at + 1 : at + 2]))
    goes_on_as_a_request = any(word.bare.isdigit() or word.typed.istitle() for word in words[at + 2 : at + 3])
    is_listed = at > 0 and words[at - 1].bare == ","
    return stands_apart and not is_listed and not (goes_on_as_a_request and words[at + 1].bare == ",")


def _names(
    sentence: Sentence, tagged: list[Term], words: tuple[Word, ...], atlas: Atlas, towns: Collection[str]
) -> Iterator[EntitySpan]:
    sites = name_index_of(atlas).sites
    for (term, (start, end)), unsettled in zip(_spans(sentence), tagged, strict=True):
        if end - start == 1 and (_is_in_a_code(words, start) or _is_exclaimed(words, start)):
            continue
        options = (each.symbol.partition(":")[2] for each in unsettled.phrases if each.symbol[:4] in ("SITE", "LOCA"))
        local = next((id for id in options if sites[id].town_id in towns), None)
        if local and end - start > 1 and (term.kind != "PLACE" or atlas.destinations[term.value].base.id not in towns):
            yield EntitySpan("SITE", local, start, end)
        elif term.kind == "PLACE" and atlas.destinations[term.value].is_region:
            yield EntitySpan("ELSEWHERE", "", start, end)  # gives way to the region's cue
        elif term.kind in NAME_KINDS and (not term.mended or _may_be_mistyped(words[start:end])):
            yield EntitySpan(term.kind, term.value, start, end)
