"""What a row's cells say of a place."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from adapters.importers import values
from adapters.importers.files.rows import Row
from adapters.importers.kinds import NEITHER, RESTAURANT, category_called, kind_called, kind_in_name
from domain.catalog.entry import Origin
from domain.catalog.imports.destinations import slug
from domain.catalog.imports.model import UNPLACED, ImportBatch, ImportedPlace, typical_site
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.geo import Coordinates
from domain.i18n import Text
from domain.money import Money
from domain.text.normalize import fold

T = TypeVar("T")

USUAL_PROMINENCE = 3  # an operator lists a place because it is worth a visit
LONGEST_NAME = 200


def batch_of(rows: Sequence[Row]) -> ImportBatch:
    batch = ImportBatch(Origin.FILE)
    if unused := list(dict.fromkeys(heading for row in rows for heading in row.unused)):
        batch.remarks["columns that were not used"] = unused
    for row in rows:
        try:
            _take(row, batch)
        except ValueError as problem:
            batch.bad_rows.append((row.label, str(problem)))
    return batch


def _take(row: Row, batch: ImportBatch) -> None:
    name = _text(row, "name")
    if row.problem or name is None or not fold(name.vi):
        raise ValueError(row.problem or "it has no name")
    if max(len(name.vi), len(name.en)) > LONGEST_NAME:
        raise ValueError(f"its name is longer than {LONGEST_NAME} characters")
    location = _location(row)
    words = [word for column in ("kind", "categories") for word in values.several(row.cells.get(column, ""))]
    kinds = [*map(kind_called, words), kind_in_name(name.vi), kind_in_name(name.en)]
    kind = next(filter(None, kinds), RESTAURANT if row.cells.keys() & {"specialties", "price_level"} else None)
    for word in (word for word in words if not kind_called(word) and not category_called(word)):
        batch.remarks[f"'{word}' is no kind or category that we know"].append(row.label)
    at = hashlib.sha256(f"{location.lat:.5f},{location.lng:.5f}".encode()).hexdigest()[:6]
    key = f"{slug(name.vi)[:60].rstrip('-')}-{at}"
    if kind == NEITHER:
        batch.skipped["a café, bar or hotel, not a site or a place for a meal"].append(row.label)
    elif kind == RESTAURANT:
        batch.restaurants.append(_restaurant(row, key, name, location))
    else:
        site = typical_site(f"site_file-{key}", name, location, kind or "landmark", USUAL_PROMINENCE)
        categories = tuple(dict.fromkeys(filter(None, map(category_called, words))))
        batch.sites.append(_site(row, key, replace(site, categories=categories or site.categories)))


def _site(row: Row, key: str, typical: Site) -> ImportedPlace[Site]:
    amount, currency = _cell(row, "price", values.price) or (None, None)
    currency = currency or _cell(row, "currency", values.currency)
    site = replace(
        typical,
        aliases=values.several(row.cells.get("aliases", "")),
        description=_text(row, "description"),
        prominence=_cell(row, "prominence", partial(values.whole_number, least=1, most=5)) or typical.prominence,
        visit_minutes=_cell(row, "minutes", partial(values.minutes, least=5, most=720)) or typical.visit_minutes,
        opening_hours=_cell(row, "hours", values.opening_hours),
        ticket_price=Money(amount, currency) if amount is not None and currency else None,
        url=_cell(row, "url", values.web_address),
    )
    return ImportedPlace(f"file:{key}", row.label, site, None if currency else amount)


def _restaurant(row: Row, key: str, name: Text, location: Coordinates) -> ImportedPlace[Restaurant]:
    restaurant = Restaurant(
        id=f"rest_file-{key}",
        name=name.vi,
        town_id=UNPLACED,
        location=location,
        address=row.cells.get("address"),
        specialties=values.several(row.cells.get("specialties", "")),
        price_level=_cell(row, "price_level", partial(values.whole_number, least=1, most=4)),
        opening_hours=_cell(row, "hours", values.opening_hours),
    )
    return ImportedPlace(f"file:{key}", row.label, restaurant)


def _location(row: Row) -> Coordinates:
    lat, lng = _cell(row, "lat", values.degrees), _cell(row, "lng", values.degrees)
    if lat is None or lng is None:
        lat, lng = _cell(row, "position", _pair) or (lat, lng)
    if lat is None or lng is None or lat == lng == 0:
        raise ValueError("it needs a latitude and a longitude")
    if abs(lng) <= 90 < abs(lat) <= 180:
        raise ValueError(f"latitude and longitude are swapped (a latitude cannot be {lat:g})")
    if abs(lat) > 90 or abs(lng) > 180:
        raise ValueError(f"{lat:.10g}, {lng:.10g} is off the globe. Give degrees in WGS 84")
    return Coordinates(lat, lng)


def _pair(text: str) -> tuple[float, float]:
    for separator in (";", r",\s", ",", r"(?<=[NS])\s", r"\s"):
        if len(parts := re.split(separator, text.strip("()[] "))) == 2:
            return values.degrees(parts[0].strip()), values.degrees(parts[1].strip())
    raise ValueError("not a latitude and a longitude")


def _text(row: Row, column: str) -> Text | None:
    """Either language stands in for the other."""
    vi, en = row.cells.get(column), row.cells.get(f"{column}_en")
    return Text(vi or either, en or either) if (either := vi or en) else None


def _cell(row: Row, column: str, read: Callable[[str], T]) -> T | None:
    try:
        return read(row.cells[column]) if column in row.cells else None
    except ValueError as reason:
        raise ValueError(f"{column} '{row.cells[column][:60]}' is {reason}") from None
