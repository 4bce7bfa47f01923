import re
from collections.abc import Sequence
from typing import Any

from domain.catalog.area import bounds_of
from domain.catalog.atlas import Atlas
from domain.catalog.entry import CatalogEntry, Origin, Place
from domain.catalog.imports.deduplication import CURATED_SITE_KM, Merger
from domain.catalog.imports.destinations import Target, destination_for
from domain.catalog.imports.locator import Locator, Unplaceable
from domain.catalog.imports.model import ImportBatch, ImportedPlace
from domain.catalog.imports.ports import CatalogEdit, Locales, Track
from domain.catalog.imports.report import BadRecords, ImportReport
from domain.errors import LotrinhError

BATCH = 1000


async def import_places(
    batch: ImportBatch,
    target: Target | None,
    atlas: Atlas,
    edit: CatalogEdit,
    locales: Locales,
    track: Track,
    *,
    strict: bool,
) -> ImportReport:
    """Adds what is new, and merges the rest into what the catalog holds. `strict` fails on any bad record."""
    report = ImportReport(skipped=batch.skipped, remarks=batch.remarks)
    bad = list(batch.bad_rows)
    changed: list[CatalogEntry[Any]] = []

    def merged(
        finds: Sequence[ImportedPlace[Place]], known: list[CatalogEntry[Place]], kind: str
    ) -> list[CatalogEntry[Place]]:
        merger = Merger(known, batch.origin)
        for imported in track(finds, f"Matching {kind}"):
            try:
                report.outcomes[f"{kind} {merger.take(imported, locator.locate(imported))}"] += 1
            except Unplaceable as reason:
                bad.append((imported.label, str(reason)))
        return merger.changed

    if locations := batch.locations:
        into = destination_for(target, locations, atlas, locales, report) if target else None
        around = bounds_of(locations).widen(CURATED_SITE_KM)
        sites = await edit.sites([imported.place.id for imported in batch.sites], around)
        restaurants = await edit.restaurants([imported.place.id for imported in batch.restaurants], around)
        locator = Locator(into, atlas, [entry.place for entry in sites if entry.origin is Origin.CURATED])
        changed = [*merged(batch.sites, sites, "sites"), *merged(batch.restaurants, restaurants, "restaurants")]

    bad.sort(key=lambda record: [int(number) for number in re.findall("[0-9]+", record[0])])
    if bad and strict:
        raise BadRecords(bad)
    if bad and not report.outcomes:
        raise LotrinhError(f"Not one place can be imported. Of {bad[0][0]}, for one: {bad[0][1]}.")
    for label, problem in bad:
        report.skipped[problem].append(label)
    if report.created:
        await edit.add_destination(report.created, batch.origin)
    await save(changed, edit, track)
    return report


async def save(entries: Sequence[CatalogEntry[Any]], edit: CatalogEdit, track: Track) -> None:
    for start in track(range(0, len(entries), BATCH), "Saving"):
        await edit.save(entries[start : start + BATCH])
