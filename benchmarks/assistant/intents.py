"""Scores the local intent classifier, guards included, on labelled messages."""

import argparse
import asyncio
import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from adapters.catalog_files import read_bundled
from adapters.intent_weights import load_classifier
from domain.assistant.nlu.intents import ACCEPT, REJECT, classify
from domain.assistant.nlu.utterance import parse_message
from domain.assistant.replies import Intent
from domain.catalog.atlas import Atlas, SiteName
from domain.i18n import Language
from lotrinh.settings import read_settings

CONVREC = {"Inquire": Intent.INQUIRE, "AcceptRecommendation": ACCEPT, "RejectRecommendation": REJECT}


@dataclass(frozen=True)
class Case:
    text: str
    language: str
    after_recommendation: bool
    intents: frozenset[Intent]


def cases_in(path: Path) -> Iterator[Case]:
    """JSON Lines, or a CSV file of llm-convrec, all of whose messages may follow a recommendation."""
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    if path.suffix == ".csv":
        for row in csv.DictReader(lines):
            labels = (row[column].strip() for column in ("Output1", "Output2"))
            yield Case(row["Input"], "EN", True, frozenset(CONVREC[label] for label in labels if label in CONVREC))
    else:
        for case in map(json.loads, filter(str.strip, lines)):
            intents = frozenset(Intent[name.upper()] for name in case["intents"])
            yield Case(case["text"], case["language"].upper(), case["after_recommendation"], intents)


def micro_f1(pairs: Sequence[tuple[frozenset[Intent], frozenset[Intent]]]) -> float:
    labels = sum(len(true) + len(read) for true, read in pairs)
    return 2 * sum(len(true & read) for true, read in pairs) / labels if labels else 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.assistant.intents", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each message that is misread")
    arguments = parser.parse_args()
    classifier, atlas = asyncio.run(load_classifier(read_settings().cache_dir)), _atlas()
    labelled = frozenset(CONVREC.values() if arguments.file.suffix == ".csv" else Intent)

    outcomes = []
    for case in cases_in(arguments.file):
        said = parse_message(case.text, atlas, date(2030, 1, 1), Language.VI)  # the language is not given away
        read = labelled.intersection(classify(said, classifier, case.after_recommendation))
        outcomes.append((case, read))
        if arguments.show and read != case.intents:
            print(f"{case.text}: {' '.join(sorted(read)) or '-'}, not {' '.join(sorted(case.intents)) or '-'}")
    for language in sorted({case.language for case, _ in outcomes}):
        pairs = [(case.intents, read) for case, read in outcomes if case.language == language]
        each = (f"{i} {micro_f1([(true & {i}, read & {i}) for true, read in pairs]):.2f}" for i in sorted(labelled))
        print(f"{language}: {len(pairs)} messages, micro-F1 {micro_f1(pairs):.3f} ({', '.join(each)})")


def _atlas() -> Atlas:
    catalog = read_bundled()
    sites = (
        SiteName(site.id, site.names, site.town_id, site.destination_id, site.prominence)
        for site in catalog.sites
        if site.prominence >= 3
    )
    return Atlas(catalog.destinations, sites)


if __name__ == "__main__":
    main()
