"""Where a hotel is: in the bundled list, by a geocoder, or beside the site that it should be near."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Protocol

import data
from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination
from domain.catalog.site import Site
from domain.geo import Coordinates
from domain.requests.model import Stay
from domain.requests.notices import Guess
from domain.text.normalize import fold, squeeze

_REACH_KM = 30
_OWN_BEACH_KM = 8  # from the middle of its town


class Geocoder(Protocol):
    async def locate(self, name: str, near: Coordinates, km: float) -> Sequence[Coordinates] | None:
        """The lodgings of that name within about `km`, the best match first. None if the service failed."""


@dataclass(frozen=True)
class Hotel:
    names: tuple[str, ...]  # its own first
    town_id: str
    location: Coordinates
    price_class: str

    @cached_property
    def words(self) -> set[str]:
        return {word for name in self.names for word in (*fold(name).split(), squeeze(name))}


@dataclass(frozen=True, slots=True)
class Quarter:
    """Where a hotel with no name should be."""

    site_id: str | None  # None: on the beach
    destination_id: str | None = None  # if the text tells


def sites_to_stay_near(quarter: Quarter, ids: Sequence[str], sites: Sequence[Site], atlas: Atlas) -> dict[str, Site]:
    """By destination. `sites` come with each town's most prominent first. A region has no one beach."""
    places = sorted((atlas.destinations[id] for id in ids), key=lambda place: len(place.towns))
    sites = [site for site in sites if not site.pier]
    if quarter.site_id:
        holders = ((place, site) for place in places for site in sites if site.town_id in place.town_ids)
        return dict([(place.id, site) for place, site in holders if site.id == quarter.site_id][:1])
    places = [place for place in places if place.id == quarter.destination_id] or places
    return {
        place.id: site
        for place in places
        if not place.is_region and "beach" in place.base.known_for
        for site in reversed(sites)
        if site.town_id == place.base.id
        and site.main_tag == "beach"
        and site.location.km_to(place.base.location) <= _OWN_BEACH_KM
    }


def known_hotel(name: str, destination_ids: Iterable[str], atlas: Atlas) -> Hotel | None:
    """The one bundled hotel of that name in the destinations, or anywhere if there are none."""
    towns = atlas.town_ids(destination_ids) or atlas.towns
    hotels = [hotel for hotel in _bundled() if hotel.town_id in towns]
    found = [hotel for hotel in hotels if _is_called(hotel, name, atlas)]
    found = found or [hotel for hotel in hotels if _is_of_the_brand(hotel, name, atlas)]
    return found[0] if len(found) == 1 else None


def with_hotel(stays: tuple[Stay, ...], name: str, ids: Sequence[str], atlas: Atlas) -> tuple[Stay, ...]:
    """A hotel that the text names is in the first of the destinations, unless we know it to be in another."""
    hotel = known_hotel(name, ids, atlas)
    id = next(id for id in ids if not hotel or hotel.town_id in atlas.destinations[id].town_ids)
    if any(stay.destination == id for stay in stays):
        return tuple(Stay(id, stay.nights, hotel=name) if stay.destination == id else stay for stay in stays)
    return (*stays, Stay(id, hotel=name))


async def locate_hotel(stay: Stay, atlas: Atlas, geocoder: Geocoder | None) -> tuple[Stay, Guess | None]:
    if not stay.hotel or stay.location:
        return stay, None
    if hotel := known_hotel(stay.hotel, [stay.destination], atlas):
        return replace(stay, hotel=hotel.names[0], location=hotel.location), None
    place = atlas.destinations[stay.destination]
    reach = _REACH_KM + max(town.location.km_to(place.base.location) for town in place.towns)
    found = await geocoder.locate(stay.hotel, place.base.location, reach) if geocoder else ()
    if location := next((each for each in found or () if _is_near(each, place)), None):
        return replace(stay, location=location), None
    wording = "hotel_lookup_failed" if found is None else "hotel_not_found"
    return stay, Guess(wording, "", {"typed": stay.hotel, "name": place.name.vi})


def _is_near(location: Coordinates, place: Destination) -> bool:
    return any(town.location.km_to(location) <= _REACH_KM for town in place.towns)


def _is_called(hotel: Hotel, name: str, atlas: Atlas) -> bool:
    """People add or leave out the town, and words such as "hotel"."""
    if {*fold(name).split(), squeeze(name)}.isdisjoint(hotel.words):
        return False
    spare = _spare_words(hotel.town_id, atlas)
    telling = set(fold(name).split()) - spare
    return any(
        squeeze(each) == squeeze(name) or (telling and set(fold(each).split()) - spare == telling)
        for each in hotel.names
    )


def _is_of_the_brand(hotel: Hotel, name: str, atlas: Atlas) -> bool:
    """By its brand alone, or with a beach or another site of its town: "the Sofitel", "JW Marriott Bãi Khem"."""
    words = set(fold(name).split())
    if not any(brand <= words and brand <= hotel.words for brand in _brands()):
        return False
    sites = (
        set(fold(each).split()) for site in atlas.site_names if site.town_id == hotel.town_id for each in site.names
    )
    return words <= hotel.words.union(_spare_words(hotel.town_id, atlas), *(site for site in sites if site <= words))


@lru_cache(maxsize=256)
def _spare_words(town_id: str, atlas: Atlas) -> set[str]:
    places = (place for place in atlas.destinations.values() if not place.is_region)
    town_names = [name for place in places if town_id in place.town_ids for name in place.names]
    spare = {word for each in town_names for word in (*fold(each).split(), squeeze(each))}
    return spare | set(fold(data.table("vocabulary/requests_names")["hotel_words"]).split())


@cache
def _brands() -> list[set[str]]:
    brands = ",".join(data.table("vocabulary/requests_cues")["lodgings"]["BRAND"].values())
    return [set(fold(brand).split()) for brand in brands.split(",")]


@cache
def _bundled() -> tuple[Hotel, ...]:
    return tuple(
        Hotel(
            (entry["name"], *entry.get("aliases", ())),
            f"town_{entry['town']}",
            Coordinates(*entry["location"]),
            entry["class"],
        )
        for entry in data.table("hotels")["hotels"]
    )
