import hashlib
import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

import data
from adapters.catalog_files import cities
from adapters.catalog_files.destinations import destinations_of, towns_of
from adapters.catalog_files.entries import FileEntry, ProvinceFile, RegionsFile
from adapters.catalog_files.mistakes import CatalogMistakes, Mistake, mistakes_in
from adapters.catalog_files.places import restaurant_of, site_of
from adapters.catalog_files.references import REGIONS, broken_references, taken_ids
from adapters.charsets import decode
from domain.catalog.contents import CatalogContents
from domain.catalog.names import narrowest

BUNDLED = data.FOLDER / "catalog"

File = TypeVar("File", bound=FileEntry)


@cache
def read_bundled() -> CatalogContents:
    return read_catalog(BUNDLED)


def read_catalog(folder: Path) -> CatalogContents:
    """Raises `CatalogMistakes` with all that is wrong, each by file and entry."""
    paths = _province_paths(folder)
    mistakes = [] if paths else [Mistake(str(folder / "provinces"), None, "holds no .toml file")]
    provinces = {path.name: file for path in paths if (file := _read(path, ProvinceFile, mistakes))}
    regions = (folder / REGIONS).exists() and _read(folder / REGIONS, RegionsFile, mistakes)
    regions = regions or RegionsFile()
    countries = {
        path.name: own for path in _country_paths(folder) if (own := _read(path, cities.CountryFile, mistakes))
    }
    if mistakes := mistakes or [*broken_references(provinces, regions), *taken_ids(countries, provinces, regions)]:
        raise CatalogMistakes(mistakes)

    files = list(provinces.values())
    towns = towns_of(files)
    destinations = destinations_of(files, regions, towns)
    destination_of = {town.id: narrowest(destinations, town.id).id for town in towns.values()}
    return CatalogContents(
        (*destinations, *(cities.destination_of(city) for file in countries.values() for city in file.cities)),
        tuple(site_of(entry, file, destination_of) for file in files for entry in file.sites),
        tuple(restaurant_of(entry, file) for file in files for entry in file.restaurants),
    )


def fingerprint(folder: Path) -> str:
    """Changes with the files, and with the code that reads them."""
    digest = hashlib.sha256()
    code = sorted(Path(__file__).parent.glob("*.py"))
    for path in (*_province_paths(folder), *folder.glob(REGIONS), *_country_paths(folder), *code):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _province_paths(folder: Path) -> list[Path]:
    return sorted(folder.glob("provinces/[!.]*.toml"))


def _country_paths(folder: Path) -> list[Path]:
    """They lie beside the catalog, since they hold guides too."""
    return sorted(folder.parent.glob("europe/[!.]*.toml"))


def _read(path: Path, shape: type[File], mistakes: list[Mistake]) -> File | None:
    if (found := decode(path.read_bytes(), ())) is None:
        mistakes.append(Mistake(path.name, None, "not UTF-8: save the file as UTF-8"))
        return None
    text = re.sub("\r\n?", "\n", str(found)).replace("\N{NO-BREAK SPACE}", " ")  # as text pasted from a page has them
    try:
        document = tomllib.loads(unicodedata.normalize("NFC", text))
        return shape.model_validate(document)
    except tomllib.TOMLDecodeError as failure:
        mistakes.append(Mistake(path.name, None, f"not valid TOML: {failure}"))
    except ValidationError as failure:
        mistakes.extend(mistakes_in(path.name, document, failure))
    return None
