"""Gives an imported place its town, destination and province."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, TypeVar

import numpy as np

from domain.catalog.area import on_a_sphere
from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, Town
from domain.catalog.entry import Place
from domain.catalog.imports.model import ImportedPlace
from domain.catalog.names import narrowest
from domain.catalog.site import Site
from domain.geo import Coordinates
from domain.money import Money

REACH_KM = 100  # from its town
SHARES_PIER_KM = 3

Located = TypeVar("Located", Town, Site)


class Unplaceable(Exception):
    """Its message is the reason."""


class Locator:
    """Places go to the nearest town. We hold no borders, so a province is the nearest curated site's."""

    def __init__(self, into: Destination | None, atlas: Atlas, curated: Sequence[Site]) -> None:
        towns = list(into.towns if into else atlas.towns.values())
        destinations = [*atlas.destinations.values(), *filter(None, [into])]
        self._where = into.name.vi if into else "any town that we know (--destination creates one)"
        self._towns = _Nearest(towns)
        self._curated = _Nearest(curated)
        self._destination_of = {town.id: narrowest(destinations, town.id).id for town in towns}
        self._by_id = {town.id: town for town in towns}

    def locate(self, imported: ImportedPlace[Place]) -> Place:
        place = imported.place
        town = self._town_at(place.location)
        neighbour = self._curated.to(place.location, REACH_KM) if town.country == "VN" else None
        by_boat = neighbour if neighbour and _is_across_the_water_with(neighbour, place.location) else None
        if by_boat:
            town = self._by_id.get(by_boat.town_id, town)
        place = replace(place, town_id=town.id, province=neighbour.province if neighbour else None)
        if not isinstance(place, Site):
            if by_boat:
                raise Unplaceable("it is a restaurant that no road reaches")
            return place
        return replace(
            place,
            destination_id=self._destination_of[town.id],
            current_province=neighbour.current_province if neighbour else None,
            pier=by_boat.pier if by_boat else None,
            ticket_price=place.ticket_price
            if imported.local_price is None
            else Money(imported.local_price, town.currency),
        )

    def _town_at(self, location: Coordinates) -> Town:
        if town := self._towns.to(location, REACH_KM):
            return town
        if abs(location.lng) <= 90 and self._towns.to(Coordinates(location.lng, location.lat), REACH_KM):
            raise Unplaceable("latitude and longitude are swapped")
        raise Unplaceable(f"it lies more than {REACH_KM} km from {self._where}")


def _is_across_the_water_with(site: Site, location: Coordinates) -> bool:
    if site.pier is None or site.pier.minutes == 0:
        return False
    return location.km_to(site.location) < min(SHARES_PIER_KM, location.km_to(site.pier.location) / 2)


class _Nearest(Generic[Located]):
    def __init__(self, places: Sequence[Located]) -> None:
        self._places: Sequence[Located] = places
        self._points = np.array([on_a_sphere(place.location) for place in places])

    def to(self, location: Coordinates, within_km: float) -> Located | None:
        if not self._places:
            return None
        nearest = self._places[int(np.argmax(self._points @ on_a_sphere(location)))]
        return nearest if nearest.location.km_to(location) <= within_km else None
