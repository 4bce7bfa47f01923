from dataclasses import dataclass, replace
from enum import StrEnum

from domain.i18n import Language, Notice

ANSWERS = 0.5  # the relevance below which a passage is not worth quoting
WORTH_SHOWING = 0.15  # a search whose best passage is less relevant offers nothing
SURE_BY_MEANING = 0.7  # the same for a query with no word that the guides know: the models find something near anything


class Section(StrEnum):
    OVERVIEW = "overview"
    SEE = "see"
    DO = "do"
    EAT = "eat"
    DRINK = "drink"
    BUY = "buy"
    SLEEP = "sleep"
    GET_IN = "get_in"
    GET_AROUND = "get_around"
    WHEN_TO_GO = "when_to_go"
    STAY_SAFE = "stay_safe"
    PRACTICAL = "practical"
    GO_NEXT = "go_next"


class SearchMode(StrEnum):
    DENSE = "dense"
    SPARSE = "sparse"
    HYBRID = "hybrid"


@dataclass(frozen=True, slots=True)
class PassageText:
    title: str
    text: str
    language: Language | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """A piece of a guide, or what the catalog says of a site."""

    title: str
    text: str
    language: Language | None  # None for a guide that was imported in some other language
    translation: PassageText | None = None
    destination_id: str  # the narrowest that it is about
    town_ids: tuple[str, ...] = ()
    keywords: str = ""  # other names by which it is found
    section: Section
    site_id: str | None = None
    url: str | None = None
    credit: str

    def in_language(self, language: Language) -> "Passage":
        """As it is, if we do not have it in that language."""
        other = self.translation
        if other is None or other.language is not language:
            return self
        own = PassageText(self.title, self.text, self.language)
        return replace(self, title=other.title, text=other.text, language=language, translation=own)


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentPassage:
    document_id: str
    page: int  # from 1
    heading: str | None
    text: str  # exactly as it stands on that page


@dataclass(frozen=True, slots=True)
class Signals:
    coverage: float  # the share of the question's words that the passage holds, each weighted by its rarity
    gap: float  # the rarity of the rarest word that it lacks
    cosine: float | None
    weakest: float | None  # how well it matches the tokens of the question that it matches worst
    length: float | None  # the logarithm of the number of tokens: of many, some will match badly
    logit: float | None  # the cross-encoder's
    meets_demands: bool

    @property
    def complete(self) -> bool:
        """Whether it holds every word of the question, or one that stands for it."""
        return self.gap == 0


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float  # orders the hits of one search, and means nothing beyond it
    relevance: float  # 0 to 1, comparable between searches: how likely the passage is to answer
    signals: Signals | None = None  # from which the relevance follows


@dataclass(frozen=True, slots=True)
class DocumentHit:
    passage: DocumentPassage
    score: float
    relevance: float


@dataclass(frozen=True, slots=True)
class Results:
    hits: tuple[Hit, ...]
    mode: SearchMode  # the one that was used
    reranked: bool = False
    notices: tuple[Notice, ...] = ()
    is_good: bool = True  # whether even its best hit is worth showing

    @property
    def offered(self) -> tuple[Hit, ...]:
        return self.hits if self.is_good else ()

    @property
    def answers(self) -> tuple[Hit, ...]:
        """The hits worth quoting. None means that the sources do not hold the answer."""
        return tuple(hit for hit in self.offered if hit.relevance >= ANSWERS)


@dataclass(frozen=True, slots=True)
class DocumentResults:
    hits: tuple[DocumentHit, ...]
    notices: tuple[Notice, ...] = ()

    @property
    def answers(self) -> tuple[DocumentHit, ...]:
        return tuple(hit for hit in self.hits if hit.relevance >= ANSWERS)
