"""Compares sites with Wikidata: confirms or corrects their positions, and adds links and prominence."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from domain.catalog.entry import AGREE_KM, Amendment, CatalogEntry, Origin
from domain.catalog.imports.places import save
from domain.catalog.imports.ports import CatalogEdit, Track
from domain.catalog.imports.report import ImportReport
from domain.catalog.same_name import Likeness, likeness
from domain.catalog.site import Precision, Site
from domain.geo import Coordinates

FURTHEST_KM = 5  # past this, an item of the same name is a namesake
SITES_A_QUESTION = 10
PROMINENCE_BY_WIKIS = ((40, 5), (15, 4), (5, 3), (1, 2), (0, 1))
# An item marks the middle of such a place, while a plan needs the point where visitors arrive.
SPREAD_OUT = {"bay", "beach", "boat_trip", "cable_car", "dunes", "forest", "hike", "island", "lake", "mountain"}
SPREAD_OUT |= {"old_town", "park", "pass", "river", "street", "terraces", "village"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    id: str
    names: tuple[str, ...]  # those by which it was found
    location: Coordinates
    url: str
    wikis: int  # how many have a page on it


class Items(Protocol):
    async def find(self, names: Sequence[str], ids: Sequence[str]) -> Sequence[Item]:
        """The located items, anywhere in the world, that bear one of these names or IDs."""


async def look_up(entries: Sequence[CatalogEntry[Site]], items: Items, track: Track) -> dict[str, Sequence[Item]]:
    """Each site's candidates. It takes minutes, so the catalog is not held meanwhile."""
    candidates: dict[str, Sequence[Item]] = {}
    for start in track(range(0, len(entries), SITES_A_QUESTION), "Asking Wikidata"):
        batch = entries[start : start + SITES_A_QUESTION]
        names = [name for entry in batch for name in entry.stated.names[:4]]
        found = await items.find(names, [id for entry in batch for id in _linked(entry)])
        candidates |= {entry.stated.id: found for entry in batch}
    return candidates


async def confirm_sites(candidates: Mapping[str, Sequence[Item]], edit: CatalogEdit, track: Track) -> ImportReport:
    report, changed = ImportReport(), []
    for entry in await edit.sites(candidates):
        site = entry.stated
        near = [item for item in candidates[site.id] if item.location.km_to(site.location) <= FURTHEST_KM]
        matches = _matches(entry, sorted(near, key=lambda item: item.location.km_to(site.location)))
        if len(matches) != 1:
            reason = "several items have its name" if matches else f"no item of its name within {FURTHEST_KM} km"
            report.skipped[reason].append(site.id)
            continue
        amended = entry.amend(f"wikidata:{matches[0].id}", _amendment(entry, matches[0]))
        _account(entry.place, amended.place, report)
        if amended != entry:
            changed.append(amended)
    await save(changed, edit, track)
    return report


def _linked(entry: CatalogEntry[Site]) -> list[str]:
    return [record.removeprefix("wikidata:") for record in entry.amendments if record.startswith("wikidata:")]


def _matches(entry: CatalogEntry[Site], nearest_first: Sequence[Item]) -> list[Item]:
    """An alias is often the name of the village around, so it counts only for an item on the spot."""
    site = entry.stated
    if linked := [item for item in nearest_first if item.id in _linked(entry)]:
        return linked[:1]
    named = [item for item in nearest_first if likeness((site.name.vi, site.name.en), item.names) is Likeness.SAME]
    called = [item for item in nearest_first if likeness(site.aliases, item.names) is Likeness.SAME]
    on_the_spot = [item for item in (*named, *called) if item.location.km_to(site.location) <= AGREE_KM]
    return on_the_spot[:1] or named


def _amendment(entry: CatalogEntry[Site], item: Item) -> Amendment:
    site, at = entry.stated, item.location
    is_a_point = not (site.pier or site.layout or SPREAD_OUT.intersection(site.tags[:1]))
    # OpenStreetMap's positions are surveyed, and at least as good as Wikidata's.
    movable = is_a_point and not _is_rounded(at) and entry.origin is not Origin.OSM
    prominence = next(prominence for least, prominence in PROMINENCE_BY_WIKIS if item.wikis >= least)
    return Amendment(location=at, corrects=site.location if movable else None, url=item.url, prominence=prominence)


def _is_rounded(at: Coordinates) -> bool:
    """To whole minutes or hundredths of a degree, which are a kilometre or two."""
    return any(all(abs(math.remainder(axis * unit, 1)) < 0.005 for axis in (at.lat, at.lng)) for unit in (60, 100))


def _account(before: Site, after: Site, report: ImportReport) -> None:
    moved = before.location.km_to(after.location)
    changes = {
        "positions confirmed": not moved and before.precision is not after.precision,
        "positions corrected": bool(moved),
        "links added": before.url != after.url,
        "prominences raised": before.prominence != after.prominence,
        "sites unchanged": before == after,
    }
    report.outcomes.update(change for change, happened in changes.items() if happened)
    if moved:
        report.details.append(f"Moved {after.id} by {moved:.1f} km, to where {after.checked_against} lies.")
    elif after.precision is Precision.APPROXIMATE:
        report.remarks["left where it was, though its item lies elsewhere"].append(after.id)
