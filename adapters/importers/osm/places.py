"""Which features are sites and restaurants, and what their tags say of them."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import quote

import data
from adapters.importers import values
from adapters.importers.kinds import kind_in_name
from adapters.importers.osm.features import Feature
from domain.catalog.entry import Origin
from domain.catalog.imports.model import UNPLACED, ImportBatch, ImportedPlace, typical_site
from domain.catalog.restaurant import Restaurant
from domain.catalog.same_name import bare
from domain.catalog.site import Category, Site
from domain.geo import Coordinates
from domain.i18n import Text
from domain.money import Money
from domain.text.normalize import fold

T = TypeVar("T")
Tags = Mapping[str, str]

_OTHER_NAMES = ("name", "alt_name", "alt_name:vi", "alt_name:en", "official_name", "short_name", "int_name", "old_name")
# Where tags are vague, the name may say more: a "temple" that is called "Chùa …" is a pagoda.
_REFINED = {
    "temple": {"pagoda", "church", "communal_house"},
    "market": {"night_market", "floating_market"},
    "landmark": {
        "pagoda",
        "temple",
        "church",
        "museum",
        "market",
        "night_market",
        "lake",
        "cave",
        "waterfall",
        "beach",
    },
}


def batch_of(features: Iterable[Feature]) -> ImportBatch:
    batch, vocabulary = ImportBatch(Origin.OSM), data.table("importing")["osm"]
    # In one order whatever the source, so that of a point and its outline the same one is kept.
    for feature in sorted({each.label: each for each in features}.values(), key=lambda each: (each.kind, each.id)):
        tags = {key: text for key, value in feature.tags.items() if (text := values.clean(value))}
        rule = next((rule for rule in vocabulary["sites"] if _fits(tags, rule["when"])), None)
        serves_meals = tags.get("amenity") in vocabulary["meals"]
        kinds = values.several(tags.get("cuisine", "")) if serves_meals else [tags.get("amenity")]
        if kinds and set(kinds) <= set(vocabulary["drinks"]):
            batch.skipped["a café or bar, not a place for a meal"].append(feature.label)
        elif rule is None and not serves_meals:
            continue
        elif reason := _unfit(tags):
            batch.skipped[reason].append(feature.label)
        elif feature.location is None:
            batch.skipped["no position"].append(feature.label)
        else:
            hours = _read(values.opening_hours, tags.get("opening_hours"))
            if hours is None and "opening_hours" in tags:
                batch.remarks["hours that cannot be read were left unknown"].append(feature.label)
            if serves_meals:
                batch.restaurants.append(_restaurant(feature, feature.location, tags, hours))
            elif rule:
                batch.sites.append(_site(feature, feature.location, tags, hours, rule))
    batch.sites.sort(key=lambda find: -find.place.prominence)
    return batch


def _fits(tags: Tags, when: Tags) -> bool:
    return all(key in tags and (wanted == "*" or tags[key] in wanted.split("|")) for key, wanted in when.items())


def _unfit(tags: Tags) -> str | None:
    if not fold(_name(tags).vi):
        return "no name"
    if bare(_name(tags).vi) in data.table("importing")["osm"]["no_names"]:
        return "no name of its own"
    if tags.get("access") in ("private", "no") or tags.get("opening_hours") in ("closed", "off"):
        return "closed to visitors"
    if "yes" in (tags.get("disused"), tags.get("abandoned")):
        return "closed to visitors"
    return "only a plaque" if tags.get("memorial") in ("plaque", "blue_plaque", "stolperstein") else None


def _name(tags: Tags) -> Text:
    local = tags.get("name") or tags.get("name:vi") or tags.get("name:en", "")
    english = tags.get("name:en", local)
    return Text(tags.get("name:vi") or (local if fold(local).isascii() else english), english)


def _site(
    feature: Feature, location: Coordinates, tags: Tags, hours: str | None, rule: dict[str, Any]
) -> ImportedPlace[Site]:
    name = _name(tags)
    tag = by_name if (by_name := kind_in_name(name.vi)) in _REFINED.get(rule["tag"], ()) else rule["tag"]
    site = typical_site(f"site_osm-{feature.kind}-{feature.id}", name, location, str(tag), _prominence(tags, rule))
    aliases = (alias.strip() for key in _OTHER_NAMES for alias in tags.get(key, "").split(";"))
    is_unesco = tags.get("heritage") == "1" or "ref:whc" in tags
    categories = [Category.UNESCO] * is_unesco + [*site.categories] + [Category.HISTORY] * ("historic" in tags)
    charge = "0" if tags.get("fee") == "no" else tags.get("charge")
    amount, currency = _read(values.price, charge) or (None, None)
    site = replace(
        site,
        aliases=tuple(alias for alias in dict.fromkeys(aliases) if alias not in ("", name.vi, name.en)),
        categories=tuple(dict.fromkeys(categories)),
        opening_hours=hours,
        ticket_price=Money(amount, currency) if amount is not None and currency else None,
        url=_wikipedia(tags) or _read(values.web_address, tags.get("website") or tags.get("contact:website")),
    )
    item = tags["wikidata"] if re.fullmatch("Q[0-9]+", tags.get("wikidata", "")) else None
    return ImportedPlace(f"osm:{feature.label}", feature.label, site, None if currency else amount, item)


def _prominence(tags: Tags, rule: dict[str, Any]) -> int:
    signs_of_fame = (
        "wikidata" in tags or "wikipedia" in tags,
        tags.get("tourism") == "attraction" or "heritage" in tags,
        sum(key.startswith("name:") for key in tags) >= 5,
    )
    return min(4, int(rule.get("prominence", 1)) + sum(signs_of_fame))


def _restaurant(feature: Feature, location: Coordinates, tags: Tags, hours: str | None) -> ImportedPlace[Restaurant]:
    street = tags.get("addr:street")
    restaurant = Restaurant(
        id=f"rest_osm-{feature.kind}-{feature.id}",
        name=_name(tags).vi,
        town_id=UNPLACED,
        location=location,
        address=f"{tags.get('addr:housenumber', '')} {street}".strip() if street else None,
        specialties=values.several(tags.get("cuisine", "").replace("_", " ")),
        opening_hours=hours,
    )
    return ImportedPlace(f"osm:{feature.label}", feature.label, restaurant)


def _wikipedia(tags: Tags) -> str | None:
    page = re.fullmatch(r"([a-z]{2,3}):(?!//)(.+)", tags.get("wikipedia", ""))
    return f"https://{page[1]}.wikipedia.org/wiki/{quote(page[2].replace(' ', '_'))}" if page else None


def _read(reader: Callable[[str], T], text: str | None) -> T | None:
    with suppress(ValueError):
        return reader(text) if text else None
    return None
