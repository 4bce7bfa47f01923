"""Holds the curated catalog against independent data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from domain.catalog.restaurant import Restaurant
from domain.catalog.same_name import AGREES_WITHIN_KM, Likeness, likeness, own_names
from domain.catalog.site import Site
from domain.geo import Coordinates

NAMESAKE_KM = 5  # past this, a place of the same name is taken for another
BORDER_KM = 0.2  # outlines are simplified
OFFSHORE_KM = 200  # and leave out small islands


@dataclass(frozen=True, slots=True)
class Record:
    source: str  # as `checked` names it
    names: tuple[str, ...]
    location: Coordinates


@dataclass(frozen=True, slots=True)
class Geocoder:
    km_outside: float  # of the province asked about
    on_land: bool  # in any province


@dataclass
class Comparison:
    km_to_namesakes: dict[str, float] = field(default_factory=dict)  # to the nearest, by the place's ID
    false_claims: list[str] = field(default_factory=list)
    unrecorded: dict[str, Record] = field(default_factory=dict)


def compare(places: Iterable[Site | Restaurant], records: Sequence[Record]) -> Comparison:
    comparison = Comparison()
    for place in places:
        at = place.location
        near = (record for record in records if abs(record.location.lat - at.lat) < NAMESAKE_KM / 110)
        within = ((km, record) for record in near if (km := record.location.km_to(at)) <= _reach(place))
        holds = place.checked_against is None
        for km, record in sorted(within, key=lambda pair: pair[0]):
            agrees = km <= AGREES_WITHIN_KM[likeness(place.names, record.names)]
            is_claimed = agrees and record.source == place.checked_against
            holds |= is_claimed
            if is_claimed or likeness(own_names(place), record.names) is Likeness.SAME:
                comparison.km_to_namesakes.setdefault(place.id, km)
                if agrees and place.checked_against is None:
                    comparison.unrecorded.setdefault(place.id, record)
        if not holds:
            comparison.false_claims.append(place.id)
    return comparison


def strays(places: Iterable[Site | Restaurant], geocoder: Callable[[Coordinates, str], Geocoder]) -> dict[str, float]:
    """The places that lie outside their province, and by how many kilometres. One at sea is in it if near its coast."""
    found = {place.id: geocoder(place.location, place.province) for place in places if place.province}
    return {id: at.km_outside for id, at in found.items() if at.km_outside > (BORDER_KM if at.on_land else OFFSHORE_KM)}


def _reach(place: Site | Restaurant) -> float:
    """A restaurant of the same name across town is a branch or a rival."""
    return NAMESAKE_KM if isinstance(place, Site) else 1
