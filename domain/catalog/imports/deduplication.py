"""Decides whether a place that was found is new, or one that the catalog already holds."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Generic

from domain.catalog.area import on_a_sphere
from domain.catalog.entry import AGREE_KM, Amendment, CatalogEntry, Origin, Place
from domain.catalog.imports.model import ImportedPlace
from domain.catalog.same_name import AGREES_WITHIN_KM, Likeness, likeness, own_names
from domain.catalog.site import Site
from domain.geo import EARTH_RADIUS_KM, Coordinates

CURATED_SITE_KM = 2.0  # its position may be approximate, or another point of the same park or lake
BRANCH_KM = 0.05  # imported restaurants of one name that lie further apart are branches


class Merger(Generic[Place]):
    def __init__(self, known: Iterable[CatalogEntry[Place]], origin: Origin) -> None:
        self._origin = origin
        self._before: dict[str, CatalogEntry[Place]] = {entry.stated.id: entry for entry in known}
        self._entries: dict[str, CatalogEntry[Place]] = {}
        self._curated, self._imported = _Grid(CURATED_SITE_KM), _Grid(AGREE_KM)
        self._met: set[str] = set()
        for entry in self._before.values():
            self._put(entry)

    @property
    def changed(self) -> list[CatalogEntry[Place]]:
        return [entry for id, entry in self._entries.items() if entry != self._before.get(id)]

    def take(self, imported: ImportedPlace[Place], place: Place) -> str:
        """Says what became of it: added, updated, unchanged or merged."""
        own = self._entries.get(place.id)
        twin = self._twin(place, self._curated)
        if twin is None and (own is None or own.stated.removed):
            twin = self._twin(place, self._imported)
            # A file's row has no lasting identity, so an earlier import's place of this name is this very row.
            if twin and twin.origin is self._origin is Origin.FILE and twin.stated.id not in self._met:
                place = replace(place, id=twin.stated.id)
                own = twin
                twin = None
        if twin:
            if own:  # imported before the curated catalog had it
                self._put(own.as_removed())
            if _is_the_whole_of(twin.stated, place):
                self._put(_linked(twin.amend(imported.record, self._amendment(place)), imported.wikidata))
            return "merged"
        entry = _linked(own.restate(place) if own else CatalogEntry(place, self._origin), imported.wikidata)
        self._put(entry)
        self._met.add(place.id)
        return "added" if own is None else "unchanged" if entry == own else "updated"

    def _put(self, entry: CatalogEntry[Place]) -> None:
        self._entries[entry.stated.id] = entry
        (self._curated if entry.origin is Origin.CURATED else self._imported).add(
            entry.stated.id, entry.stated.location
        )

    def _twin(self, place: Place, grid: "_Grid") -> CatalogEntry[Place] | None:
        """The likest in name, and of those the nearest."""
        twins = []
        for entry in (self._entries[id] for id in grid.around(place.location)):
            km = entry.stated.location.km_to(place.location)
            if entry.stated.removed or km > _reach(entry, Likeness.SAME):
                continue
            if (like := likeness(place.names, entry.stated.names)) and km <= _reach(entry, like):
                twins.append((-like, km, entry.stated.id))
        return self._entries[min(twins)[2]] if twins else None

    def _amendment(self, place: Place) -> Amendment:
        # An operator's file may be a copy of our own catalog, so it confirms no position.
        location = place.location if self._origin is Origin.OSM else None
        facts = Amendment(location=location, opening_hours=place.opening_hours)
        if isinstance(place, Site):
            return replace(facts, description=place.description, ticket_price=place.ticket_price, url=place.url)
        return replace(facts, address=place.address)


def _reach(entry: CatalogEntry[Place], like: Likeness) -> float:
    is_site = isinstance(entry.stated, Site)
    if entry.origin is Origin.CURATED:
        return CURATED_SITE_KM if is_site and like is Likeness.SAME else AGREES_WITHIN_KM[like]
    if like is Likeness.SAME:
        return AGREE_KM if is_site else BRANCH_KM
    return BRANCH_KM if is_site and like is Likeness.PARTIAL else -1


def _is_the_whole_of(known: Place, found: Place) -> bool:
    """A site's gate or a restaurant's other branch needs no entry of its own, but its facts are not the whole's."""
    is_on_the_spot = known.location.km_to(found.location) <= BRANCH_KM
    like = likeness(own_names(known), own_names(found))
    return (like is Likeness.SAME and isinstance(known, Site)) or (like >= Likeness.PARTIAL and is_on_the_spot)


def _linked(entry: CatalogEntry[Place], item: str | None) -> CatalogEntry[Place]:
    """An empty amendment notes the item, for a later import of Wikidata."""
    record = f"wikidata:{item}"
    return entry.amend(record, Amendment()) if item and record not in entry.amendments else entry


class _Grid:
    """Finds at least the places within a distance. Cells are cubes, which know no poles or date line."""

    def __init__(self, km: float) -> None:
        self._size = km / EARTH_RADIUS_KM
        self._cells: defaultdict[tuple[int, ...], set[str]] = defaultdict(set)

    def add(self, id: str, location: Coordinates) -> None:
        self._cells[self._cell(location)].add(id)

    def around(self, location: Coordinates) -> Iterator[str]:
        for cell in product(*((step - 1, step, step + 1) for step in self._cell(location))):
            yield from self._cells.get(cell, ())

    def _cell(self, location: Coordinates) -> tuple[int, ...]:
        return tuple(math.floor(axis / self._size) for axis in on_a_sphere(location))
