"""Asks the assistant labelled questions: does it decline the unanswerable, and quote its sources word for word?"""

import argparse
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean

from benchmarks.assistant.judge import judge
from benchmarks.assistant.runner import run_with_services
from benchmarks.retrieval.scoring import Case, cases_in
from domain.assistant.replies import Reply
from domain.assistant.state import DialogueState
from domain.i18n import Language
from domain.retrieval.corpus import bundled_passages
from domain.text.normalize import fold
from resolvers.services import Services


async def measure(services: Services, cases: Sequence[Case], *, show: bool) -> None:
    assistant, catalog = services.assistant.chat.assistant, services.planner.catalog
    atlas = await catalog.atlas()
    sites, restaurants = await catalog.sites_in(atlas.towns), await catalog.restaurants_in(atlas.towns)
    passages = bundled_passages(atlas, await services.retriever.profiles(), sites, restaurants)
    versions = [[each.text for each in (passage, passage.translation) if each] for passage in passages]

    def sources_of(excerpt: str) -> list[str]:
        return [text for texts in versions if any(excerpt in text for text in texts) for text in texts]

    def holds(reply: Reply, case: Case) -> bool:
        """In either language of a passage that it quotes."""
        texts = [reply.text, *(text for cited in reply.citations for text in sources_of(cited.excerpt))]
        return reply.found and any(fold(answer) in fold(text) for answer in case.answer_contains for text in texts)

    outcomes = []
    for case in cases:
        place = atlas.require(case.destination).id if case.destination else None
        state = DialogueState(language=Language(case.language.upper()), place=place)
        reply, _ = await assistant.reply(case.question, state, datetime.now(UTC))
        outcomes.append((case, reply))
        if show and (reply.found if case.unanswerable else not holds(reply, case)):
            print(f"{case.question}{' (unanswerable)' * case.unanswerable}\n  {reply.text[:110]!r}")

    declined = [not reply.found and not reply.citations for case, reply in outcomes if case.unanswerable]
    answerable = [(case, reply) for case, reply in outcomes if not case.unanswerable]
    excerpts = [bool(sources_of(cited.excerpt)) for _, reply in outcomes for cited in reply.citations]
    for name, results in (
        ("Unanswerable questions with found: false", declined),
        ("Answerable questions with found: true", [reply.found for _, reply in answerable]),
        ("Answerable questions whose reply holds the answer", [holds(reply, case) for case, reply in answerable]),
        ("Excerpts present in their source", excerpts),
    ):
        print(f"{name}: {sum(results)} of {len(results)} ({fmean(results or [0]):.3f})")
    if assistant.model:
        await judge(assistant.model, services.retriever, [(case, reply) for case, reply in answerable if reply.found])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.assistant.answers", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each question that goes wrong")
    arguments = parser.parse_args()
    run_with_services(lambda services: measure(services, cases_in(arguments.file), show=arguments.show))


if __name__ == "__main__":
    main()
