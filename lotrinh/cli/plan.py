from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import LotrinhError, Refusal
from lotrinh.cli.runner import one_line_errors, run

if TYPE_CHECKING:
    from collections.abc import Callable

    from db.database import Database
    from domain.catalog.atlas import Atlas
    from domain.exports.model import TripExport
    from domain.i18n import Language
    from domain.itinerary.plan import Plan
    from lotrinh.settings import Settings

OUTPUT_HELP = "Write a file instead. Its suffix gives the format: .html, .pdf, .ics, .gpx, .geojson, .json or .txt."


def plan(
    text: Annotated[str, typer.Argument(help='The trip in your own words: "3 ngày ở Huế, thích lịch sử".')],
    json: Annotated[bool, typer.Option("--json", help="Print the plan as JSON.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)] = None,
) -> None:
    """Print a plan, or write it to a file. It needs no running server, and saves no trip."""
    from adapters.exports.plain import as_text

    with one_line_errors():
        write = _writer_for(output) if output else None
        export = run(lambda settings, database: _planned(settings, database, text))
        if output and write:
            _save(output.expanduser(), write(export))
            typer.echo(f"Wrote {output}", err=True)
    if json or not output:
        typer.echo((_as_json if json else as_text)(export.plan))


async def _planned(settings: "Settings", database: "Database", text: str) -> "TripExport":
    from domain.exports.model import TripExport, left_out_names
    from domain.requests.model import RequestFields
    from lotrinh.wiring import open_planner

    async with open_planner(settings, database) as planner:
        request = None
        try:
            request = await planner.understand(RequestFields(text=text))
            await planner.warm()
            plan = await planner.plan(request)
        except Refusal as refusal:
            language = request.language if request else _language_of(text, await planner.catalog.atlas())
            raise LotrinhError("\n".join(_explained(each, language) for each in refusal.all)) from None
        return TripExport(
            trip_id=f"{request.start_date}/{request.destination_ids}",  # so that a second import updates the first
            title=plan.title,
            version=1,
            changed_at=datetime.now(UTC),
            plan=plan,
            language=request.language,
            site_names=await left_out_names(planner.catalog, plan),
        )


def _language_of(text: str, atlas: "Atlas") -> "Language":
    """The one that the request would have had, had it not been refused."""
    from domain.i18n import Language
    from domain.requests.checks import MAX_TEXT
    from domain.requests.text import read_text

    return read_text(text[:MAX_TEXT], atlas, datetime.now(UTC).date(), ()).fields.language or Language.VI


def _explained(refusal: Refusal, language: "Language") -> str:
    """Whoever runs the command is the operator too, and so can add what the catalog lacks."""
    from domain.i18n import Messages

    if refusal.reason != "no_sites_yet":
        return refusal.worded(language)
    advice = Messages("common").say("import_sites", language, name=refusal.params["name"])
    return f"{refusal.worded(language)} {advice}"


def _as_json(plan: "Plan") -> str:
    from pydantic_core import to_json

    from db.codec import as_plain_json

    return to_json(as_plain_json(plan), indent=2).decode()


def _writer_for(file: Path) -> "Callable[[TripExport], bytes]":
    from adapters.exports.formats import EXPORTERS
    from adapters.exports.plain import as_text

    writers = {f".{format}": exporter.write for format, exporter in EXPORTERS.items()}
    writers[".json"] = lambda export: f"{_as_json(export.plan)}\n".encode()
    writers[".txt"] = lambda export: f"{as_text(export.plan)}\n".encode()
    if file.suffix.lower() not in writers:
        raise LotrinhError(f"Cannot tell the format of {file}. End its name with one of {', '.join(writers)}.")
    if not file.expanduser().parent.is_dir():
        raise LotrinhError(f"Cannot write {file}: there is no folder {file.parent}.")
    return writers[file.suffix.lower()]


def _save(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise LotrinhError(f"Cannot write {file}: {error.strerror}.") from error
