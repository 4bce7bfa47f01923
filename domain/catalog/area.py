import math
from collections.abc import Collection
from dataclasses import dataclass

from domain.errors import ErrorCode, Refusal, Refusals
from domain.geo import EARTH_RADIUS_KM, Coordinates

WIDEST_KM = 20_000


@dataclass(frozen=True, slots=True)
class Bounds:
    """A west edge that lies east of the east edge makes a box across the 180th meridian."""

    south_west: Coordinates
    north_east: Coordinates

    @property
    def middle(self) -> Coordinates:
        one, other = self.south_west, self.north_east
        return Coordinates(round((one.lat + other.lat) / 2, 7), round((one.lng + other.lng) / 2, 7))

    def check(self, *field: str) -> None:
        with Refusals() as found:
            found.check(self.south_west.checked, *field, "southWest")
            found.check(self.north_east.checked, *field, "northEast")
        if self.south_west.lat > self.north_east.lat:
            raise Refusal(ErrorCode.INVALID, "area_upside_down", *field)

    def widen(self, km: float) -> "Bounds":
        up = math.degrees(km / EARTH_RADIUS_KM)
        south, north = self.south_west.lat - up, self.north_east.lat + up
        across = up / max(1e-9, math.cos(math.radians(min(90, max(-south, north)))))
        west, east = self.south_west.lng - across, self.north_east.lng + across
        if east - west >= 360:
            return Bounds(Coordinates(south, -180), Coordinates(north, 180))
        return Bounds(Coordinates(south, (west + 180) % 360 - 180), Coordinates(north, 180 - (180 - east) % 360))


def bounds_of(points: Collection[Coordinates]) -> Bounds:
    lats, lngs = [point.lat for point in points], [point.lng for point in points]
    return Bounds(Coordinates(min(lats), min(lngs)), Coordinates(max(lats), max(lngs)))


@dataclass(frozen=True, slots=True)
class Circle:
    centre: Coordinates
    radius_km: float

    @property
    def bounds(self) -> Bounds:
        return bounds_of([self.centre]).widen(self.radius_km)

    def check(self, *field: str) -> None:
        with Refusals() as found:
            found.check(self.centre.checked, *field, "location")
            if not 0 < self.radius_km <= WIDEST_KM:
                raise Refusal(ErrorCode.INVALID, "bad_radius", *field, "radiusKm", most=WIDEST_KM, value=self.radius_km)


def on_a_sphere(location: Coordinates) -> tuple[float, float, float]:
    """As a point on a sphere of radius 1."""
    lat, lng = math.radians(location.lat), math.radians(location.lng)
    return math.cos(lat) * math.cos(lng), math.cos(lat) * math.sin(lng), math.sin(lat)
