"""Adds a full guide: its listings to the catalog, and its text to the passages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination
from domain.catalog.imports.destinations import Target, destination_for
from domain.catalog.imports.model import ImportBatch, ImportedPlace
from domain.catalog.imports.places import import_places
from domain.catalog.imports.ports import CatalogEdit, Locales
from domain.catalog.imports.report import ImportReport
from domain.errors import LotrinhError
from domain.geo import Coordinates
from domain.i18n import Language
from domain.retrieval.chunking import split_into_chunks
from domain.retrieval.passages import Passage, Section
from domain.text.normalize import fold

NAMESAKE_KM = 100  # a guide further than this from our place of its name is about another
SHORTEST = 20  # characters; less is what is left of a map or a table


@dataclass(frozen=True, slots=True)
class Chapter:
    headings: tuple[str, ...]
    section: Section
    text: str
    url: str


@dataclass(frozen=True, kw_only=True)
class Guide:
    source: str  # a later import of the same source replaces its passages
    title: str
    language: Language | None
    centre: Coordinates | None
    chapters: Sequence[Chapter]
    batch: ImportBatch
    credit: str

    @property
    def position(self) -> Coordinates | None:
        return self.centre or next(iter(self.batch.locations), None)


def city_of(title: str) -> str:
    """Paris, for "Paris/Montmartre", and Brest for "Brest (Belarus)"."""
    return re.sub(r"\s*\(.*\)$", "", title.partition("/")[0])


def is_wanted(title: str, target: Target | None, atlas: Atlas) -> bool:
    """Of a dump we take the guides to our destinations, or to the one that was named."""
    known = atlas.find(city_of(title))
    if target is None:
        return known is not None
    return fold(city_of(title)) == fold(target.name) or (known is not None and known is atlas.find(target.name))


def is_about(guide: Guide, place: Destination) -> bool:
    at = guide.position
    return at is None or any(town.location.km_to(at) <= NAMESAKE_KM for town in place.towns)


async def add_places(
    guide: Guide, target: Target | None, atlas: Atlas, edit: CatalogEdit, locales: Locales
) -> tuple[Destination, ImportReport]:
    """The destination, which is created if need be, and what became of the listings."""
    target = replace(target or Target(name=city_of(guide.title)), centre=guide.centre)
    known, founding = atlas.find(target.name), ImportReport()
    if known and not is_about(guide, known):
        raise LotrinhError(f"{guide.title} lies far from our {known.name.en}. Name another with --destination.")
    if not known and guide.position is None:
        raise LotrinhError(
            f"{guide.title} gives no position, and is no destination of ours. Name one with --destination."
        )
    place = destination_for(target, guide.batch.locations, atlas, locales, founding)
    if founding.created:
        await edit.add_destination(place, guide.batch.origin)
        atlas = Atlas([*atlas.destinations.values(), place])
    batch = _within_reach(guide.batch, place)
    report = await import_places(
        batch, Target(name=place.id), atlas, edit, locales, lambda items, _: items, strict=False
    )
    report.created = founding.created
    report.remarks.update(founding.remarks)
    return place, report


def passages_of(guide: Guide, place: Destination) -> list[Passage]:
    return [
        Passage(
            title=": ".join(filter(None, (guide.title, ", ".join(chapter.headings)))),
            text=piece,
            language=guide.language,
            destination_id=place.id,
            town_ids=tuple(town.id for town in place.towns),
            keywords=", ".join(place.names),
            section=chapter.section,
            url=chapter.url,
            credit=guide.credit,
        )
        for chapter in guide.chapters
        for piece in split_into_chunks(chapter.text)
        if len(piece) >= SHORTEST
    ]


def take_in(report: ImportReport, part: ImportReport) -> None:
    report.outcomes.update(part.outcomes)
    for own, others in ((report.skipped, part.skipped), (report.remarks, part.remarks)):
        for reason, labels in others.items():
            own[reason] += labels
    if report.created and part.created:
        report.details.append(f"Also created {part.created.name.en} ({part.created.id}).")
    report.created = report.created or part.created


def _within_reach(batch: ImportBatch, place: Destination) -> ImportBatch:
    """One mistyped position must not cost a guide its text."""
    finds: list[ImportedPlace[Any]] = [*batch.sites, *batch.restaurants]
    far = [
        find for find in finds if all(town.location.km_to(find.place.location) > NAMESAKE_KM for town in place.towns)
    ]
    for find in far:
        batch.skipped[f"it lies more than {NAMESAKE_KM} km from {place.name.en}"].append(find.label)
    return replace(
        batch,
        sites=[find for find in batch.sites if find not in far],
        restaurants=[find for find in batch.restaurants if find not in far],
    )
