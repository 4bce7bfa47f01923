"""How often a search or a "did you mean" finds what was meant, and how often it offers something for what we lack."""

import random
import tomllib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.retrieval.scoring import cases_in, outcome_of
from db.database import Database
from domain.catalog.filters import DestinationFilter, PlaceFilter
from domain.pagination import PageRequest
from domain.retrieval.passages import SearchMode
from domain.text.normalize import fold
from lotrinh.cli.runner import run
from lotrinh.settings import Settings
from lotrinh.wiring.catalog import open_catalog
from lotrinh.wiring.retrieval import open_ready_retriever

FOLDER = Path(__file__).parent
CASES = tomllib.loads((FOLDER / "cases.toml").read_text(encoding="utf-8"))
TYPOS = 300
PAGE = PageRequest(5)

Search = Callable[[str], Awaitable[Sequence[Sequence[str]]]]  # gives the names of each hit


def mistype(name: str, chance: random.Random) -> str:
    """With one letter after the first dropped, doubled, replaced or swapped with the next."""
    at = chance.choice([at for at in range(1, len(name)) if name[at] != " "])
    before, letter, after = name[:at], name[at], name[at + 1 :]
    other = chance.choice("aeiounghtc")
    return before + chance.choice([after, letter * 2 + after, other + after, after[:1] + letter + after[1:]])


def typos_of(names: Iterable[str]) -> dict[str, str]:
    chance = random.Random(1)
    long_enough = sorted({folded for name in names if len(folded := fold(name)) > 4 and folded.isascii()})
    return {mistype(name, chance): name for name in chance.sample(long_enough, TYPOS)}


async def measure_names(title: str, search: Search, names: Iterable[str], kind: str) -> None:
    async def found(cases: dict[str, str]) -> str:
        hits = [
            any(meant in fold(name) for hit in await search(typed) for name in hit) for typed, meant in cases.items()
        ]
        return f"{sum(hits)} of {len(hits)}"

    absent = CASES[kind]["absent"]
    offered = [typed for typed in absent if await search(typed)]
    typos, paraphrases = await found(typos_of(names)), await found(CASES[kind]["paraphrases"])
    print(f"{title}: typos found {typos}, paraphrases found {paraphrases}")
    print(f"  absent but offered something {len(offered)} of {len(absent)}: {offered}", flush=True)


async def measure_catalog(database: Database) -> None:
    catalog = await open_catalog(database)
    atlas = await catalog.atlas()

    async def sites(typed: str) -> list[Sequence[str]]:
        return [site.names for site in (await catalog.list_sites(PlaceFilter(search=typed), PAGE)).items]

    async def destinations(typed: str) -> list[Sequence[str]]:
        return [each.names for each in (await catalog.list_destinations(DestinationFilter(search=typed), PAGE)).items]

    async def did_you_mean(typed: str) -> list[Sequence[str]]:
        found = atlas.find(typed)
        return [each.names for each in ([found] if found else atlas.nearest_names(typed))]

    places = [name for each in atlas.destinations.values() for name in (each.name.vi, each.name.en)]
    sights = [name for site in await catalog.sites_in(atlas.towns) for name in (site.name.vi, site.name.en)]
    await measure_names("Sites", sites, sights, "sites")
    await measure_names("Destinations", destinations, places, "destinations")
    await measure_names("Did you mean", did_you_mean, places, "destinations")


async def measure_passages(settings: Settings, database: Database) -> None:
    questions = [case for case in cases_in(FOLDER.parent / "retrieval/held_out.jsonl") if not case.unanswerable]
    absent = CASES["passages"]["absent"]
    async with open_ready_retriever(database, settings.cache_dir) as retriever:
        await retriever.catch_up()
        for mode, rerank in ((SearchMode.HYBRID, True), (SearchMode.HYBRID, False), (SearchMode.SPARSE, False)):
            outcomes = [await outcome_of(case, retriever, mode=mode, rerank=rerank) for case in questions]
            kept = [bool(each.results.offered) for each in outcomes if any(each.relevant)]
            offered = [text for text in absent if (await retriever.search(text, mode=mode, rerank=rerank)).offered]
            used = outcomes[0].results
            print(f"Passages, {used.mode}{', reranked' * used.reranked}: answers kept {sum(kept)} of {len(kept)}")
            print(f"  absent but offered something {len(offered)} of {len(absent)}: {offered}", flush=True)


async def measure(settings: Settings, database: Database) -> None:
    await measure_catalog(database)
    await measure_passages(settings, database)


if __name__ == "__main__":
    run(measure)
