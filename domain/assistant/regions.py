from dataclasses import dataclass
from functools import cache

import data
from domain.catalog.profiles import Profile
from domain.i18n import Text

_ANYWHERE = (-180, 180)


@dataclass(frozen=True, slots=True)
class WorldRegion:
    name: Text
    countries: frozenset[str]
    is_complement: bool  # it holds every country but those
    lat: tuple[float, float]
    lng: tuple[float, float]

    def holds(self, place: Profile) -> bool:
        at = place.location
        is_inside = self.lat[0] <= at.lat <= self.lat[1] and self.lng[0] <= at.lng <= self.lng[1]
        return is_inside and (place.country in self.countries) != self.is_complement


@cache
def regions() -> dict[str, WorldRegion]:
    """A country's key is its ISO code."""
    return {
        key: WorldRegion(
            Text(*(entry[language].split(",")[0].rstrip("!") for language in ("vi", "en"))),
            frozenset((entry.get("countries") or entry.get("outside") or key).split()),
            "outside" in entry,
            tuple(entry.get("lat", _ANYWHERE)),
            tuple(entry.get("lng", _ANYWHERE)),
        )
        for key, entry in data.table("vocabulary/assistant_regions")["regions"].items()
    }
