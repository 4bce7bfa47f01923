"""From what an operator names, a file or a place, to features."""

from collections.abc import Iterable
from pathlib import Path

from adapters.importers import values
from adapters.importers.locales import locale_at
from adapters.importers.osm.extract import features_in_extract
from adapters.importers.osm.features import Feature
from adapters.importers.osm.nominatim import Nominatim
from adapters.importers.osm.overpass import Overpass, features_in_reply
from domain.catalog.atlas import Atlas
from domain.catalog.imports.destinations import Target
from domain.errors import LotrinhError
from domain.geo import Coordinates


def features_in_file(path: Path) -> Iterable[Feature]:
    with path.open("rb") as file:
        is_json = file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"["))
    if not is_json:
        return features_in_extract(path)
    try:
        return features_in_reply(path.read_bytes())
    except ValueError as reason:
        raise LotrinhError(f"{path.name} cannot be imported: {reason}.") from None


async def locate(
    place: str, country: str | None, atlas: Atlas, gazetteer: Nominatim | Overpass
) -> tuple[Target, list[Coordinates]]:
    """The destination that a name means, and the centres to search around. Only an unknown name is sent out."""
    known = atlas.find(place)
    if known and country in (None, known.base.country):
        return Target(name=place), [town.location for town in known.towns]
    name = place.partition(",")[0].strip()
    if name != place and isinstance(gazetteer, Overpass):
        raise LotrinhError(f"Overpass finds a town by its name alone. Try '{name}', with --country if need be.")
    for town in await gazetteer.towns_called(place):
        locale = locale_at(town.location) if town.location else None
        if town.location and locale and country in (None, locale.country):
            names = (values.clean(town.tags[key]) for key in ("name", "name:en", "name:vi") if key in town.tags)
            return Target(name=name, aliases=tuple(names), centre=town.location, country=country), [town.location]
    raise LotrinhError(f"OpenStreetMap has no town called '{place}'{f' in {country}' if country else ''}.")
