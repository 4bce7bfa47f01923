"""Hit rate on SynthTRIPs queries, and how far the fairness rerank lowers the mean indicator."""

import argparse
import csv
from datetime import date
from pathlib import Path
from statistics import fmean

from benchmarks.assistant.runner import run_with_services
from domain.assistant.nlu.utterance import parse_message
from domain.assistant.places import KnownDestinations
from domain.assistant.recommender.ranking import SHOWN, choose
from domain.assistant.replies import Intent
from domain.assistant.state import DialogueState, Facet, Wish
from domain.assistant.state_tracker import update_state
from domain.i18n import Language
from resolvers.services import Services

INTENTS = (Intent.ASK_RECOMMENDATION, Intent.PROVIDE_PREFERENCE)


async def measure(services: Services, rows: list[dict[str, str]], origin: str) -> None:
    places = KnownDestinations(await services.planner.catalog.atlas(), await services.retriever.profiles())
    classifier = await services.assistant.chat.assistant.classifier()
    europe = Wish(Facet.REGION, "europe", hard=True)
    start = DialogueState(language=Language.EN, origin=places.atlas.require(origin).id, wishes=(europe,))
    open_to_us = {id for id, place in places.profiles.items() if place.country != "VN" and not place.advisory}

    cases = []
    for row in rows:
        said = parse_message(row["query"], places.atlas, date(2030, 1, 1), Language.EN)
        choice = await choose(update_state(start, said, INTENTS, classifier), places, services.retriever)
        cases.append(
            (choice, {place.id for name in row["gold_cities"].split("|") if (place := places.atlas.find(name))})
        )

    reachable = sum(bool(gold & open_to_us) for _, gold in cases)
    print(f"{len(cases)} queries from {origin}; {reachable} have a gold city that we may suggest.")
    chance = fmean(1 - (1 - len(gold & open_to_us) / len(open_to_us)) ** SHOWN for _, gold in cases)
    print(f"{SHOWN} cities at random would hit {chance:.3f}.")
    for name, is_reranked in (("By fit", False), ("Reranked by fairness", True)):
        shown = [
            [each.recommendation for each in (c.by_fairness if is_reranked else c.by_fit)[:SHOWN]] for c, _ in cases
        ]
        hits = [[each.destination_id in gold for each in own] for own, (_, gold) in zip(shown, cases, strict=True)]
        indicator = fmean(each.fairness.total for own in shown for each in own)
        first, any_of = fmean(any(own[:1]) for own in hits), fmean(map(any, hits))
        print(f"{name}: hit@1 {first:.3f}, hit@{SHOWN} {any_of:.3f}, mean indicator {indicator:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.assistant.recommendations", description=__doc__)
    parser.add_argument("file", type=Path, help="a CSV file with `query` and `gold_cities`, parted by |")
    parser.add_argument("--origin", default="Munich", help="for the queries that give none")
    arguments = parser.parse_args()
    rows = list(csv.DictReader(arguments.file.read_text(encoding="utf-8-sig").splitlines(keepends=True)))
    run_with_services(lambda services: measure(services, rows, arguments.origin))


if __name__ == "__main__":
    main()
