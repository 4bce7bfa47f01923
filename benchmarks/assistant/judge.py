"""Faithfulness and answer relevancy, as RAGAS defines them, of the replies that a configured model words."""

from collections.abc import Sequence
from statistics import fmean

from pydantic import BaseModel, Field

from benchmarks.retrieval.scoring import Case
from domain.assistant.paraphrase import paraphrase
from domain.assistant.replies import Reply
from domain.assistant.wording import Translator
from domain.i18n import Language
from domain.language_model import LanguageModel, Message, ModelFailure
from domain.retrieval.retriever import Retriever

_TASK = """Split the answer into its factual claims, and say of each whether the context supports it.
Then write three questions, in the answer's language, that the answer would answer."""


class Claim(BaseModel):
    text: str
    supported: bool


class Verdict(BaseModel):
    claims: list[Claim] = Field(min_length=1)
    questions: list[str] = Field(min_length=1)


async def judge(model: LanguageModel, retriever: Retriever, drafts: Sequence[tuple[Case, Reply]]) -> None:
    faithfulness, relevancy, fallbacks = [], [], 0
    for case, draft in drafts:
        reply = await paraphrase(model, case.question, draft, Translator(Language(case.language.upper())), _unheard)
        fallbacks += reply.notices != draft.notices
        prompt = f"Context:\n{draft.text}\n\nAnswer:\n{reply.text}"
        try:
            verdict = await model.fill(Verdict, [Message("system", _TASK), Message("user", prompt)])
        except ModelFailure:
            continue
        faithfulness.append(fmean(claim.supported for claim in verdict.claims))
        if (vectors := await retriever.embed([case.question, *verdict.questions])) is not None:
            relevancy.append(float((vectors[1:] @ vectors[0]).mean()))
    print(f"Replies that fell back on the template: {fallbacks} of {len(drafts)}")
    for name, scores in (("Faithfulness", faithfulness), ("Answer relevancy", relevancy)):
        print(f"{name}: {fmean(scores):.3f} over {len(scores)} replies" if scores else f"{name}: not measured")


async def _unheard(text: str) -> None:
    """Nobody watches these replies being written."""
