"""One search of the guides: recall by words and by meaning, fuse, and let the cross-encoder read the best."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from domain.i18n import Language, Messages
from domain.retrieval.answerability import Requirement, meets
from domain.retrieval.embeddings import Vectors, matches, vector_of
from domain.retrieval.passages import SURE_BY_MEANING, WORTH_SHOWING, Hit, Results, SearchMode, Signals
from domain.retrieval.ports import Candidate, Frequencies, Models, PassageIndex, Scope
from domain.retrieval.question import Question, coverage
from domain.retrieval.ranking import fuse, relevance

_MESSAGES = Messages("knowledge.wording")

RECALLED = 30  # by each way of searching
NEAREST = 60  # by their mean vector, to be compared token by token
RERANKED = 8
WEAKEST = 3  # tokens
USUAL_TOKENS = 6, 20  # of the questions that relevance is fitted on


@dataclass(frozen=True, kw_only=True)
class GuideSearch:
    text: str
    question: Question
    requirements: Sequence[Requirement]
    language: Language  # of the text
    reply_language: Language
    scope: Scope
    mode: SearchMode
    rerank: bool
    limit: int


async def run(search: GuideSearch, index: PassageIndex, models: Models | None) -> Results:
    wants_meaning = models and search.mode is not SearchMode.SPARSE
    frequencies, tokens = await asyncio.gather(
        index.frequencies(search.question.terms),
        models.embed_tokens(search.text) if models and wants_meaning else _none(),
    )
    mode = SearchMode.SPARSE if tokens is None else search.mode
    scores, matched = await _recalled(search, frequencies, tokens, index)
    best = list(scores)[: max(RERANKED, search.limit)]
    found = await index.candidates(best, None if tokens is None else vector_of(tokens))
    best = [id for id in best if id in found]  # an import may have replaced one meanwhile

    logits = await _judged(search, best[:RERANKED], found, models) if models and search.rerank else None
    if logits:  # it knows no glossary or sections, so the first ranking keeps a vote
        scores = fuse([best, sorted(logits, key=lambda id: -logits[id]) + best[RERANKED:]])

    def hit(id: int) -> Hit:
        signals = _signals(search, frequencies, found[id], matched.get(id), (logits or {}).get(id))
        return Hit(found[id].passage.in_language(search.reply_language), scores[id], relevance(signals), signals)

    hits = tuple(map(hit, sorted(best, key=lambda id: -scores[id])[: search.limit]))
    notices = [_MESSAGES.notice("SEARCHED_BY_WORDS", search.reply_language)] if mode is not search.mode else []
    if search.rerank and logits is None and not notices:
        notices.append(_MESSAGES.notice("NOT_RERANKED", search.reply_language))
    least = WORTH_SHOWING if any(search.question.weights(frequencies)) else SURE_BY_MEANING
    return Results(hits, mode, logits is not None, tuple(notices), any(hit.relevance >= least for hit in hits))


async def _recalled(
    search: GuideSearch, frequencies: Frequencies, tokens: Vectors | None, index: PassageIndex
) -> tuple[dict[int, float], dict[int, Vectors]]:
    """The fused scores, and how well each passage matches each token."""
    recalled, weights = max(RECALLED, search.limit), search.question.weights(frequencies)
    if tokens is None:
        return fuse([await index.by_words(weights, search.scope, recalled)]), {}
    nearest, by_words = await asyncio.gather(
        index.by_meaning(vector_of(tokens), search.scope, max(NEAREST, recalled)),
        _none() if search.mode is SearchMode.DENSE else index.by_words(weights, search.scope, recalled),
    )
    signs = await index.signs({*nearest, *(by_words or ())})
    matched = await asyncio.to_thread(lambda: {id: matches(tokens, own) for id, own in signs.items()})
    by_tokens = sorted(matched, key=lambda id: (-matched[id].sum(), id))[:recalled]
    return fuse([by_tokens, by_words or ()]), matched


def _signals(
    search: GuideSearch, frequencies: Frequencies, candidate: Candidate, matched: Vectors | None, logit: float | None
) -> Signals:
    fewest, most = USUAL_TOKENS
    return Signals(
        coverage=coverage(search.question.shares(frequencies), candidate.terms),
        gap=search.question.gap(frequencies, candidate.terms),
        cosine=candidate.cosine,
        weakest=None if matched is None else fmean(sorted(matched.tolist())[:WEAKEST]),
        length=None if matched is None else math.log(min(max(len(matched), fewest), most)),
        logit=logit,
        meets_demands=meets(candidate.passage, search.requirements),
    )


async def _judged(
    search: GuideSearch, ids: Sequence[int], found: Mapping[int, Candidate], models: Models
) -> dict[int, float] | None:
    passages = [found[id].passage.in_language(search.language) for id in ids]
    logits = await models.judge(search.text, [f"{passage.title}. {passage.text}" for passage in passages])
    return None if logits is None else dict(zip(ids, logits.tolist(), strict=True))


async def _none() -> None:
    return None
