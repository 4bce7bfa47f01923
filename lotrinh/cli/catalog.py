"""`lotrinh catalog`. docs/catalog.md describes it."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Annotated

import typer

from lotrinh.cli.runner import one_line_errors

if TYPE_CHECKING:
    from domain.catalog.contents import CatalogContents
    from domain.catalog.restaurant import Restaurant
    from domain.catalog.site import Site
    from domain.catalog.validation import Comparison

commands = typer.Typer(help="Look after the catalog's files.", no_args_is_help=True)


@commands.command()
def check(
    folder: Annotated[
        Path | None, typer.Argument(exists=True, file_okay=False, help="A copy of the catalog, if not the bundled one.")
    ] = None,
    reference: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="A folder of independent data to compare with.")
    ] = None,
) -> None:
    """Check the catalog's files, and count what they hold. Fails on a mistake. Needs no database."""
    from adapters.catalog_files import BUNDLED, CatalogMistakes, read_catalog

    try:
        contents = read_catalog(folder or BUNDLED)
    except CatalogMistakes as failure:
        typer.echo("\n".join(map(str, failure.mistakes)), err=True)
        raise typer.Exit(1) from None
    _print_counts(contents)
    with one_line_errors():
        if reference and not _agrees_with(reference, contents):
            raise typer.Exit(1)


def _print_counts(contents: "CatalogContents") -> None:
    def row(name: str, sites: Sequence["Site"], restaurants: Sequence["Restaurant"]) -> None:
        typer.echo(f"{name:<20}{len(sites):>6}{_checked(sites):>9}{len(restaurants):>13}{_checked(restaurants):>9}")

    typer.echo(f"{'Province':<20}{'Sites':>6}{'Checked':>9}{'Restaurants':>13}{'Checked':>9}")
    for province in dict.fromkeys(site.province for site in contents.sites):
        sites = [site for site in contents.sites if site.province == province]
        row(province or "", sites, [place for place in contents.restaurants if place.province == province])
    row("All", contents.sites, contents.restaurants)
    typer.echo(f"\nDestinations: {len(contents.destinations)}")
    typer.echo(f"Sites of prominence 5: {sum(site.prominence == 5 for site in contents.sites)}")
    typer.echo(f"Sites with hours: {sum(site.opening_hours is not None for site in contents.sites)}")
    typer.echo(f"Sites with a price: {sum(site.ticket_price is not None for site in contents.sites)}")


def _checked(places: Sequence["Site | Restaurant"]) -> str:
    return f"{sum(place.checked_against is not None for place in places) / len(places):.0%}" if places else "-"


def _agrees_with(folder: Path, contents: "CatalogContents") -> bool:
    from adapters.catalog_files.reference import Reference
    from domain.catalog.validation import compare, strays

    reference = Reference(folder)
    sites, restaurants = compare(contents.sites, reference.sites), compare(contents.restaurants, reference.restaurants)
    _print_comparison("Sites", sites)
    _print_comparison("Restaurants", restaurants)
    outside = strays((*contents.sites, *contents.restaurants), reference.whereabouts)
    _print_list("Outside their province", [f"{id}: by {km:.1f} km" for id, km in outside.items()])
    return not (outside or sites.false_claims or restaurants.false_claims)


def _print_comparison(kind: str, comparison: "Comparison") -> None:
    from domain.catalog.entry import AGREE_KM

    distances = sorted(comparison.km_to_namesakes.values())
    typer.echo(f"\n{kind} with a namesake in the reference: {len(distances)}")
    if distances:
        figures = (median(distances), distances[int(0.9 * len(distances))], distances[-1])
        typer.echo(
            "Metres to it: median {:,.0f}, 90th percentile {:,.0f}, most {:,.0f}".format(*(1000 * km for km in figures))
        )
    apart = sorted(((km, id) for id, km in comparison.km_to_namesakes.items() if km > AGREE_KM), reverse=True)
    _print_list(f"More than {AGREE_KM * 1000:.0f} m from it", [f"{id}: {km:.1f} km" for km, id in apart])
    _print_list("`checked` claims that do not hold", comparison.false_claims)
    matches = [
        f'{id}: checked = "{record.source}"  # {record.names[0]}' for id, record in comparison.unrecorded.items()
    ]
    _print_list("Matches not yet recorded", matches)


def _print_list(heading: str, lines: Sequence[str]) -> None:
    typer.echo("\n  ".join((f"{heading}: {len(lines)}", *lines)))
