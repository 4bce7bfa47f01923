"""The destination that an import is for, which is created if the catalog lacks it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, DestinationKind, Terrain, Town
from domain.catalog.imports.ports import Locales
from domain.catalog.imports.report import ImportReport
from domain.catalog.names import narrowest
from domain.errors import LotrinhError
from domain.geo import Coordinates
from domain.i18n import Text
from domain.text.normalize import fold

SAME_TOWN_KM = 10
STAND_IN_CURRENCY = "USD"


@dataclass(frozen=True, slots=True, kw_only=True)
class Target:
    name: str
    aliases: tuple[str, ...] = ()
    centre: Coordinates | None = None  # else the middle of its places
    country: str | None = None  # when given, the places must lie in it


def destination_for(
    target: Target, places: Sequence[Coordinates], atlas: Atlas, locales: Locales, report: ImportReport
) -> Destination:
    """A new one is also put in the report."""
    if known := atlas.find(target.name):
        return known
    if not fold(target.name) or len(target.name) > 80:
        raise LotrinhError(f"A destination's name has letters, and 80 characters at most: '{target.name[:80]}'.")
    centre = target.centre or _middle(places)
    town = atlas.nearest_town(centre)
    if town.location.km_to(centre) <= SAME_TOWN_KM:  # so a misspelt name makes no rival to a town that we know
        known = narrowest(atlas.destinations.values(), town.id)
        report.remarks[f"no destination was created, as it lies in {known.name.vi}"].append(target.name)
        return known

    locale, if_swapped = (
        locales(centre),
        locales(Coordinates(centre.lng, centre.lat)) if abs(centre.lng) <= 90 else None,
    )
    if locale is None or target.country not in (None, locale.country):
        where = f"in {locale.country}, not {target.country}" if locale else "on the open sea"
        swapped = if_swapped and target.country in (None, if_swapped.country)
        hint = " Are latitude and longitude swapped?" if swapped else ""
        raise LotrinhError(f"{target.name} would lie at {centre.lat:.4f}, {centre.lng:.4f}, which is {where}.{hint}")
    if locale.currency is None:
        report.remarks[f"costs are in {STAND_IN_CURRENCY}, as we have no rate for the local money"].append(target.name)

    name, id = Text(target.name, target.name), f"{slug(target.name)}-{locale.country.lower()}"
    base = Town(
        id=f"town_{id}",
        name=name,
        location=centre,
        terrain=Terrain.PLAIN,
        country=locale.country,
        time_zone=locale.time_zone,
        currency=locale.currency or STAND_IN_CURRENCY,
    )
    aliases = tuple(alias for alias in dict.fromkeys(target.aliases) if alias != target.name)
    report.created = Destination(id=f"dest_{id}", name=name, aliases=aliases, kind=DestinationKind.CITY, towns=(base,))
    return report.created


def slug(name: str) -> str:
    """A part of an ID. A name in another script becomes its hash."""
    folded = fold(name)
    return folded.replace(" ", "-") if folded.isascii() else hashlib.sha256(folded.encode()).hexdigest()[:10]


def _middle(places: Sequence[Coordinates]) -> Coordinates:
    """At one of the places, so that a town around a bay is not based in the water."""
    middle = Coordinates(median(place.lat for place in places), median(place.lng for place in places))
    return min(places, key=middle.km_to)
