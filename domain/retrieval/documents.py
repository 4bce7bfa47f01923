"""A trip's own documents. Every read names the trip, so no search can reach another's."""

import asyncio
from collections.abc import Sequence

from domain.i18n import Language, Messages
from domain.retrieval.answerability import requirements_of
from domain.retrieval.chunking import passages_of_document
from domain.retrieval.passages import DocumentHit, DocumentResults
from domain.retrieval.ports import DocumentCandidate, DocumentIndex, Models
from domain.retrieval.question import coverage, read_question
from domain.retrieval.ranking import COSINE_WEIGHT, KEYWORD_WEIGHT, UNMET, document_relevance

_MESSAGES = Messages("knowledge.wording")

MOST_HITS = 5
AT_ONCE = 48  # passages embedded while someone waits; the rest of a long document follows in the background


async def add(
    trip_id: str, document_id: str, pages: Sequence[str], index: DocumentIndex, models: Models | None
) -> None:
    await index.replace(trip_id, document_id, await asyncio.to_thread(passages_of_document, document_id, pages))
    if models:
        await embed_some(trip_id, index, models)


async def embed_some(trip_id: str | None, index: DocumentIndex, models: Models) -> bool:
    """Whether it embedded any."""
    waiting = await index.without_vectors(trip_id, AT_ONCE)
    texts = [
        each.text if not each.heading or each.heading in each.text else f"{each.heading}\n{each.text}"
        for each in waiting.values()
    ]
    if not texts or (vectors := await models.embed(texts)) is None:
        return False
    await index.add_vectors(dict(zip(waiting, vectors, strict=True)))
    return True


async def search(
    trip_id: str, text: str, asked_in: Language, language: Language, index: DocumentIndex, models: Models | None
) -> DocumentResults:
    question = read_question(text, asked_in)
    frequencies = await index.frequencies(trip_id, question.terms)
    if not frequencies.total or not question.words:
        return DocumentResults(())
    vectors = await models.embed([text]) if models else None
    if models and vectors is not None:
        await embed_some(trip_id, index, models)
    shares = question.shares(frequencies)
    weights = [{term: KEYWORD_WEIGHT * share for term, share in word.items()} for word in shares]
    found = await index.best(trip_id, weights, None if vectors is None else vectors[0], COSINE_WEIGHT, MOST_HITS)
    demands = [demand for demand in requirements_of(text, asked_in) if demand.of_documents]

    def hit(each: DocumentCandidate) -> DocumentHit:
        share = 1 if all(demand.is_met_by(each.passage.text) for demand in demands) else UNMET
        relevance = share * document_relevance(coverage(shares, each.terms), each.cosine)
        return DocumentHit(each.passage, each.score, relevance)

    return DocumentResults(
        tuple(map(hit, found)), (_MESSAGES.notice("SEARCHED_BY_WORDS", language),) if vectors is None else ()
    )
