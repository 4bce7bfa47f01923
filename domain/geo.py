import math
from dataclasses import dataclass

from domain.errors import ErrorCode, Refusal, Refusals

EARTH_RADIUS_KM = 6371.0088


@dataclass(frozen=True, slots=True)
class Coordinates:
    lat: float
    lng: float

    def km_to(self, other: "Coordinates") -> float:
        """The great-circle distance."""
        lat, other_lat = math.radians(self.lat), math.radians(other.lat)
        across = math.cos(lat) * math.cos(other_lat) * math.sin(math.radians(other.lng - self.lng) / 2) ** 2
        return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(math.sin((other_lat - lat) / 2) ** 2 + across)))

    def checked(self, *field: str | int) -> "Coordinates":
        """These coordinates, if they are on the globe."""
        with Refusals() as found:
            for name, value, most in (("lat", self.lat, 90), ("lng", self.lng, 180)):
                if not abs(value) <= most:
                    found.add(
                        Refusal(ErrorCode.INVALID, "out_of_range", *field, name, least=-most, most=most, value=value)
                    )
        return self


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    location: Coordinates | None = None
    time_zone: str | None = None


def km_between(one: Coordinates | None, other: Coordinates | None) -> float:
    """Nothing, if either position is unknown."""
    return one.km_to(other) if one and other else 0
