"""The world's towns of 15,000 people or more, from GeoNames, loaded on first need."""

from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import NamedTuple

from adapters.geonames import read_cities
from domain.catalog.destination import Terrain, Town
from domain.geo import Coordinates
from domain.i18n import Text
from domain.text.normalize import fold

METROPOLIS = 1_000_000  # people
OWN_NAME = 20  # times the weight of a name that a town only also goes by
_loading = Lock()


class _City(NamedTuple):
    id: int
    name: str
    other_names: str  # in lowercase, each between bars: one search of it is quicker than an index is to build
    location: Coordinates
    people: int
    country: str
    time_zone: str
    currency: str


class WorldTowns:
    """Meets `Gazetteer`."""

    def named(self, name: str) -> Sequence[Town]:
        words = fold(name)
        typed, folded, titled = (f"|{key}|" for key in (name.strip().lower().replace("|", " "), words, f"{words}市"))
        found = [
            city
            for city in (_cities() if len(words) > 1 else ())
            if typed in city.other_names or folded in city.other_names or titled in city.other_names
        ]
        found.sort(key=lambda city: -city.people * (OWN_NAME if fold(city.name) == words else 1))
        return [_town(city) for city in found]

    def nearest(self, location: Coordinates) -> Town:
        return _town(min(_cities(), key=lambda city: city.location.km_to(location)))


def _town(city: _City) -> Town:
    return Town(
        id=f"town_geonames-{city.id}",
        name=Text(city.name, city.name),
        location=city.location,
        terrain=Terrain.METROPOLIS if city.people >= METROPOLIS else Terrain.PLAIN,
        country=city.country,
        time_zone="Asia/Ho_Chi_Minh" if city.country == "VN" else city.time_zone,
        currency=city.currency,
    )


def _cities() -> list[_City]:
    with _loading:
        return _load()


@cache
def _load() -> list[_City]:
    return [
        _City(
            city.id,
            city.name,
            "|".join(["", city.name, *(name for name in city.other_names if not name.isupper()), ""]).lower(),
            Coordinates(city.lat, city.lng),
            city.population,
            city.country,
            city.time_zone,
            city.currency or "USD",
        )
        for city in read_cities()
    ]
