"""Turns a guide's listings into sites and restaurants."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from adapters.importers import values
from adapters.importers.kinds import NEITHER, RESTAURANT, kind_called, kind_in_name
from adapters.wikivoyage.hours import hours_in
from adapters.wikivoyage.names import tag_in
from domain.catalog.imports.model import UNPLACED, ImportBatch, ImportedPlace, typical_site
from domain.catalog.restaurant import Restaurant
from domain.geo import Coordinates
from domain.i18n import Text
from domain.money import Money
from domain.retrieval.chunking import split_into_chunks
from domain.retrieval.passages import Section
from domain.text.normalize import fold

T = TypeVar("T")

LONGEST_NAME = 120


def add_listing(
    batch: ImportBatch, fields: Mapping[str, str], section: Section, title: str, url: str, credit: str
) -> None:
    """Something to do is a site only if its name says what it is: many are events, tours or teams."""
    name = fields.get("name", "")
    kind = tag_in(name) or kind_in_name(name) or kind_called(fields.get("type", ""))
    tag = None if kind in (RESTAURANT, NEITHER) else kind
    if section not in (Section.SEE, Section.EAT) and not (section is Section.DO and tag):
        return
    if not fold(name) or len(name) > LONGEST_NAME:
        batch.skipped["it has no usable name"].append(f"a listing in {title}")
        return
    if not (location := position_of(fields.get("lat", ""), fields.get("lng", ""))):
        batch.skipped["it has no position"].append(name)
        return
    key = hashlib.sha256(f"{fold(title)}/{fold(name)}".encode()).hexdigest()[:16]
    record, hours = f"wikivoyage:{key}", hours_in(fields.get("hours", ""))
    if any(find.record == record for finds in (batch.sites, batch.restaurants) for find in finds):
        return
    if "hours" in fields and not hours:
        batch.remarks["hours that cannot be read were left unknown"].append(name)
    if section is Section.EAT:
        restaurant = Restaurant(
            id=f"rest_wikivoyage-{key}",
            name=name,
            town_id=UNPLACED,
            location=location,
            address=fields.get("address"),
            opening_hours=hours,
        )
        batch.restaurants.append(ImportedPlace(record, name, restaurant))
        return

    item = fields["wikidata"] if re.fullmatch(r"Q[0-9]{1,12}", fields.get("wikidata", "")) else None
    prominence = 2 + bool(item or "fame" in fields)  # someone chose to list it; others have written of it too
    about = next((f"{piece} ({credit})" for piece in split_into_chunks(fields.get("content", ""))), None)
    amount, currency = _read(values.price, fields.get("price", "").rstrip(".")) or (None, None)
    site = replace(
        typical_site(f"site_wikivoyage-{key}", Text(name, name), location, tag or "landmark", prominence),
        aliases=(fields["alt"],) if 0 < len(fields.get("alt", "")) <= LONGEST_NAME else (),
        description=Text(about, about) if about else None,
        opening_hours=hours,
        ticket_price=Money(amount, currency) if amount is not None and currency else None,
        url=url,
    )
    batch.sites.append(ImportedPlace(record, name, site, local_price=amount if amount == 0 else None, wikidata=item))


def position_of(lat: str, lng: str) -> Coordinates | None:
    north, east = _read(values.degrees, lat), _read(values.degrees, lng)
    if north is None or east is None or abs(north) > 90 or abs(east) > 180 or north == east == 0:
        return None
    return Coordinates(north, east)


def _read(read: Callable[[str], T], text: str) -> T | None:
    try:
        return read(text[:60])
    except (ValueError, ArithmeticError):
        return None
