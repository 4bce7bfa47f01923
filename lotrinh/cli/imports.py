"""`lotrinh import`. docs/importing.md describes it."""

import os
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar
from urllib.parse import unquote

import typer

from lotrinh.cli.runner import run

if TYPE_CHECKING:
    from db.database import Database
    from domain.catalog.imports.destinations import Target
    from domain.catalog.imports.ports import Track
    from domain.catalog.imports.report import ImportReport
    from lotrinh.settings import Settings
    from lotrinh.wiring.imports import Importers

T = TypeVar("T")

EXAMPLES = 3

commands = typer.Typer(help="Add places and guides from open data or a file of your own.", no_args_is_help=True)


def _country(code: str | None) -> str | None:
    if code is not None and not re.fullmatch("[A-Za-z]{2}", code):
        raise typer.BadParameter("a country is a code of two letters, such as PT")
    return code and code.upper()


Destination = Annotated[str | None, typer.Option(help="The destination that the places are in. A new name creates it.")]
Country = Annotated[str | None, typer.Option(help="Where a new destination must lie, such as PT.", callback=_country)]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")]


@commands.command()
def osm(
    source: Annotated[str, typer.Argument(help="A .osm.pbf file, a saved Overpass reply, or a town's name.")],
    destination: Destination = None,
    country: Country = None,
    radius: Annotated[float, typer.Option(min=0.1, max=50, help="Kilometres around a town that is named.")] = 10,
    dry_run: DryRun = False,
) -> None:
    """Add sites and restaurants from OpenStreetMap."""
    if os.path.isfile(source) and os.access(source, os.R_OK):  # noqa: PTH113 - Path raises on a very long name
        _import(lambda importers: importers.osm_file(Path(source), _target(destination, country)), dry_run)
    elif re.search(r"[/\\]|\.(pbf|osm|xml|json|gz|bz2)$", source, re.IGNORECASE):
        raise typer.BadParameter(f"'{source}' is not a file that can be read")
    elif destination:
        raise typer.BadParameter("--destination goes with a file. A town's name is its own destination")
    else:
        _import(lambda importers: importers.osm_place(source.strip(), radius, country), dry_run)


@commands.command()
def wikidata(
    destination: Annotated[str | None, typer.Option(help="Only this destination's sites.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Confirm or correct the positions of sites, and add links and prominence."""
    _import(lambda importers: importers.wikidata(destination), dry_run)


@commands.command()
def file(
    path: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A CSV, JSON or GeoJSON file.")],
    destination: Destination = None,
    country: Country = None,
    encoding: Annotated[str | None, typer.Option(help="For a file that is not Unicode, such as cp1258.")] = None,
    skip_bad_rows: Annotated[bool, typer.Option("--skip-bad-rows", help="Import the good rows all the same.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Add sites and restaurants from a file of your own."""
    target = _target(destination, country)
    _import(lambda importers: importers.file(path, target, encoding=encoding, strict=not skip_bad_rows), dry_run)


@commands.command()
def wikivoyage(
    sources: Annotated[list[str], typer.Argument(help="Guides' titles, XML dumps, or files of wikitext.")],
    destination: Destination = None,
    country: Country = None,
    edition: Annotated[Literal["en", "vi", "de", "fr"], typer.Option(help="Where titles are looked up.")] = "en",
    dry_run: DryRun = False,
) -> None:
    """Add full guides from Wikivoyage, with their listings as sites and restaurants."""
    found, target = [_file_or_title(source) for source in sources], _target(destination, country)

    async def work(settings: "Settings", database: "Database", track: "Track") -> "ImportReport":
        from lotrinh.wiring.wikivoyage import import_guides

        return await import_guides(
            settings, database, found, edition=edition, target=target, track=track, keep=not dry_run
        )

    _report(work, dry_run)


def _file_or_title(source: str) -> Path | str:
    if os.path.isfile(source):  # noqa: PTH113 - Path raises on a very long name
        return Path(source)
    if re.search(r"^[./~]|\.(xml|gz|bz2|txt|wiki\w*)$", source, re.IGNORECASE):
        raise typer.BadParameter(f"'{source}' is not a file that can be read")
    title = unquote(re.sub(r"^https?://[^/]+/wiki/|[#?].*", "", source.strip())).replace("_", " ")
    if not title or "|" in title or not title.isprintable():
        raise typer.BadParameter(f"{source!r} is not the title of a guide")
    return title


def _target(destination: str | None, country: str | None) -> "Target | None":
    from adapters.importers.values import clean
    from domain.catalog.imports.destinations import Target

    return None if destination is None else Target(name=clean(destination), country=country)


def _import(work: Callable[["Importers"], Awaitable["ImportReport"]], dry_run: bool) -> None:
    from lotrinh.wiring.imports import Importers

    _report(lambda settings, database, track: work(Importers(settings, database, track, keep=not dry_run)), dry_run)


def _report(work: Callable[["Settings", "Database", "Track"], Awaitable["ImportReport"]], dry_run: bool) -> None:
    from rich.console import Console
    from rich.progress import Progress

    async def with_progress(settings: "Settings", database: "Database") -> "ImportReport":
        console = Console(stderr=True)
        with Progress(console=console, disable=not console.is_terminal) as progress:

            def track(items: Iterable[T], step: str, /) -> Iterable[T]:
                return progress.track(items, description=step)

            return await work(settings, database, track)

    typer.echo("\n".join(_lines(run(with_progress))))
    if dry_run:
        typer.echo("This was a dry run: nothing was saved.")


def _lines(report: "ImportReport") -> Iterator[str]:
    if created := report.created:
        base, at = created.base, f"{created.base.location.lat:.4f}, {created.base.location.lng:.4f}"
        yield f"Created {created.name.en} ({created.id}) at {at}: {base.country}, {base.time_zone}, {base.currency}."
    if not report.outcomes:
        yield "Found nothing to import."
    for outcome, count in sorted(report.outcomes.items()):
        yield f"{count:>7,} {outcome}"
    for reason, labels in sorted(report.skipped.items(), key=lambda skipped: -len(skipped[1])):
        yield f"{len(labels):>7,} skipped: {reason} ({_some(labels)})"
    for remark, labels in report.remarks.items():
        yield f"Note: {remark} ({_some(labels)})"
    yield from report.details


def _some(labels: list[str]) -> str:
    return ", ".join(labels[:EXAMPLES]) + (f" and {len(labels) - EXAMPLES:,} more" if len(labels) > EXAMPLES else "")
