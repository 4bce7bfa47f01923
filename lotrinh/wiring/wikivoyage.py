"""The import of Wikivoyage's guides, joined to its sources, the catalog and the passages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from adapters.importers.locales import locale_at
from adapters.wikivoyage import api
from adapters.wikivoyage.files import pages_in
from adapters.wikivoyage.guides import WikiPage, guide_of
from db.catalog.edits import editing
from db.database import Database
from db.retrieval.passages import PostgresPassages
from domain.catalog.atlas import Atlas
from domain.catalog.imports.destinations import Target
from domain.catalog.imports.ports import Track
from domain.catalog.imports.report import ImportReport
from domain.catalog.names import atlas_of
from domain.errors import LotrinhError
from domain.retrieval.guides import Guide, add_places, city_of, is_about, is_wanted, passages_of, take_in
from lotrinh.settings import Settings
from lotrinh.wiring.catalog import open_catalog
from lotrinh.wiring.imports import UNHURRIED
from lotrinh.wiring.outside import open_outside


async def import_guides(
    settings: Settings,
    database: Database,
    sources: Sequence[Path | str],
    *,
    edition: str,
    target: Target | None,
    track: Track,
    keep: bool,
) -> ImportReport:
    """Each source is a file or a page's title. Nothing is saved unless all can be. A server embeds what is new."""
    atlas, report = await (await open_catalog(database)).atlas(), ImportReport()
    titles = [source for source in sources if isinstance(source, str)]
    guides = list(_guides(await _fetched(settings, database, titles, edition, track), atlas, report))
    for path in (source for source in sources if isinstance(source, Path)):
        pages = pages_in(path, partial(is_wanted, target=target, atlas=atlas))
        guides += _guides(track(pages, f"Reading {path.name}"), atlas, report)

    passages = {}
    async with editing(database, keep=keep) as edit:
        for guide in track(guides, "Adding guides"):
            place, own = await add_places(guide, target, atlas, edit, locale_at)
            if own.created:
                atlas = atlas_of([*atlas.destinations.values(), place], ())
            passages[guide.source] = list(dict.fromkeys(passages_of(guide, place)))
            take_in(report, own)
    for source, own_passages in track(passages.items(), "Indexing"):
        if keep:
            await PostgresPassages(database).replace(source, own_passages)
        report.outcomes.update({"guides read": 1, "passages": len(own_passages)})
    return report


async def _fetched(
    settings: Settings, database: Database, titles: Sequence[str], edition: str, track: Track
) -> list[WikiPage]:
    if not titles:
        return []
    if settings.wikivoyage_base_url is None and not settings.public_services:
        raise LotrinhError("LOTRINH_PUBLIC_SERVICES is off, so this import needs WIKIVOYAGE_BASE_URL.")
    url = settings.wikivoyage_base_url or api.URL.format(edition=edition)
    async with open_outside(settings, database) as outside:
        wiki = api.Wikivoyage(outside.service("Wikivoyage", url, UNHURRIED), edition)
        return [page for title in track(titles, "Asking Wikivoyage") for page in await wiki.pages(title)]


def _guides(pages: Iterable[WikiPage], atlas: Atlas, report: ImportReport) -> Iterator[Guide]:
    for page in pages:
        try:
            guide = guide_of(page)
        except ValueError as reason:
            if page.is_asked_for:
                raise LotrinhError(f"Cannot import {page.title}: {reason}.") from None
            report.skipped[str(reason)].append(page.title)
            continue
        known = atlas.find(city_of(page.title))
        if page.is_asked_for or known is None or is_about(guide, known):
            yield guide
        else:
            report.skipped["it is about another place of that name"].append(page.title)
