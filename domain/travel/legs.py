from dataclasses import dataclass
from enum import StrEnum

from domain.geo import Place


class LegMode(StrEnum):
    WALK = "walk"
    BICYCLE = "bicycle"
    MOTORBIKE = "motorbike"
    CAR = "car"
    BUS = "bus"
    TRAIN = "train"
    BOAT = "boat"
    FLIGHT = "flight"


class LegSource(StrEnum):
    ROUTED = "routed"
    ESTIMATED = "estimated"


@dataclass(frozen=True, slots=True)
class Leg:
    mode: LegMode
    minutes: int
    meters: int
    source: LegSource = LegSource.ESTIMATED
    path: tuple[tuple[float, float], ...] = ()  # longitude and latitude, as in GeoJSON
    piers: tuple[Place, ...] = ()  # where a boat is boarded or left; the minutes include the road to them
