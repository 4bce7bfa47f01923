"""Which destination a name means."""

from collections.abc import Iterable

from domain.catalog.atlas import PROVINCE_TITLE, TOWN_TITLE, Atlas, SiteName
from domain.catalog.destination import Destination, DestinationKind
from domain.catalog.site import Site
from domain.text.normalize import fold

SINCE_2025 = "-2025"  # ends the ID of each of the 34 provinces


def without_title(name: str) -> str:
    return TOWN_TITLE.sub("", PROVINCE_TITLE.sub("", fold(name)))


def precedence(destination: Destination) -> int:
    """The lowest wins a shared name: a city, then one of the 63 provinces, a region, one of the 34, a place abroad."""
    if destination.base.country != "VN":
        return 4
    if destination.id.endswith(SINCE_2025):
        return 3
    return {DestinationKind.PROVINCE: 1, DestinationKind.REGION: 2}.get(destination.kind, 0)


def atlas_of(destinations: Iterable[Destination], well_known: Iterable[Site]) -> Atlas:
    ordered = sorted(destinations, key=lambda destination: (precedence(destination), destination.id))
    names = (SiteName(site.id, site.names, site.town_id, site.destination_id, site.prominence) for site in well_known)
    return Atlas(ordered, names)


def narrowest(destinations: Iterable[Destination], town_id: str) -> Destination:
    """The smallest city or area that holds a town, or else its province."""
    holders = (place for place in destinations if any(town.id == town_id for town in place.towns))
    return min(holders, key=lambda place: (precedence(place), len(place.towns), place.kind is not DestinationKind.CITY))
