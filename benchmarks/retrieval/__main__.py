"""Scores passage search on labelled questions, in each mode, with and without reranking."""

import argparse
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, median

from benchmarks.retrieval.scoring import Outcome, cases_in, outcome_of
from db.database import Database
from domain.errors import LotrinhError
from domain.retrieval.passages import SearchMode
from lotrinh.cli.runner import run
from lotrinh.settings import Settings
from lotrinh.wiring.retrieval import open_ready_retriever

COLUMNS = "Mode", "Reranked", "Recall@5", "EN", "VI", "Context precision", "MRR", "Found", "Declined", "Median ms"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.retrieval", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each question that the default gets wrong")
    arguments = parser.parse_args()
    cases = cases_in(arguments.file)

    async def measure(settings: Settings, database: Database) -> None:
        async with open_ready_retriever(database, settings.cache_dir) as retriever:
            if not await retriever.catch_up() or not (await retriever.search("warm up", rerank=True)).reranked:
                raise LotrinhError("The search models are missing. Run `lotrinh models fetch`.")
            print(_row(*COLUMNS), _row(*["---"] * len(COLUMNS)), sep="\n")
            for mode, rerank in product(SearchMode, (False, True)):
                outcomes = [await outcome_of(case, retriever, mode=mode, rerank=rerank) for case in cases]
                print(_row(mode, "yes" if rerank else "no", *_figures(outcomes)), flush=True)
            unfiltered = [await outcome_of(case, retriever, filtered=False) for case in cases]
            print(_row("default, with no destination filter", "", *_figures(unfiltered)))
            for case in cases if arguments.show else ():
                _show(await outcome_of(case, retriever))

    run(measure)


def _figures(outcomes: Sequence[Outcome]) -> list[str]:
    answerable = [each for each in outcomes if not each.case.unanswerable]
    columns: list[Sequence[float]] = [
        [any(each.relevant) for each in answerable],
        *([any(each.relevant) for each in answerable if each.case.language == code] for code in ("EN", "VI")),
        [each.context_precision for each in answerable],
        [each.reciprocal_rank for each in answerable],
        [bool(each.results.answers) for each in answerable],
        [not each.results.answers for each in outcomes if each.case.unanswerable],
    ]
    milliseconds = median(each.seconds for each in outcomes) * 1000
    return [*(f"{fmean(column):.3f}" if column else "" for column in columns), f"{milliseconds:.0f}"]


def _show(outcome: Outcome) -> None:
    found = bool(outcome.results.answers)
    if found if outcome.case.unanswerable else not (found and any(outcome.relevant)):
        print(outcome.case.question, "(unanswerable)" if outcome.case.unanswerable else "")
        for hit, relevant in zip(outcome.results.hits, outcome.relevant, strict=True):
            print(f"  {'*' if relevant else ' '} {hit.relevance:.2f} {hit.passage.title}")


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
