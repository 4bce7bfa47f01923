"""How long a ride is, and takes, where no router says."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from domain.catalog.destination import Terrain
from domain.catalog.transport import LegMode
from domain.geo import Coordinates
from domain.travel.highways import Stretches, along_highways

Matrix = NDArray[np.float64]

# A ride is slow near each end: for how many straight km, with what detour, and at what km/h.
NEAR_AN_END = {
    Terrain.METROPOLIS: (5, 1.35, 19),
    Terrain.PLAIN: (3, 1.35, 28),
    Terrain.HILLS: (20, 1.5, 38),
    Terrain.MOUNTAIN: (35, 1.8, 28),
}
AROUND_THE_BLOCK_KM = 0.1  # at each end, for one-way streets
UPLANDS = (50, 1.8, 28)
COUNTRY_ROAD = (25, 1.3, 42)
HIGHWAY_DETOUR = 1.2
HIGHWAY_KMH = {LegMode.CAR: 68, LegMode.MOTORBIKE: 45}
TOP_KMH = {LegMode.CAR: 90, LegMode.MOTORBIKE: 45}  # motorbikes may not use expressways
BETWEEN_TOWNS_KM = (30, 50)  # in a straight line; over this range, main roads take over from the rule of thumb
FEW_ROADS = 2  # times as soon in the mountains

_TERRAINS = list(NEAR_AN_END)
_NEAR_AN_END = np.array(list(NEAR_AN_END.values()), np.float64)


def rides(
    points: Sequence[Coordinates], terrains: Sequence[Terrain], straight: Matrix, vehicle: LegMode
) -> tuple[Matrix, Matrix]:
    """Road km and hours between each two points."""
    ground = np.array([_TERRAINS.index(terrain) for terrain in terrains], np.int64)[:, None]
    ways = _by_rule_of_thumb(straight, ground, ground.T, HIGHWAY_KMH[vehicle])
    is_high = ground == _TERRAINS.index(Terrain.MOUNTAIN)
    reach = np.where(is_high & is_high.T, FEW_ROADS * straight, straight)
    if (reach > BETWEEN_TOWNS_KM[0]).any():
        on_highways, apart = along_highways(
            points, TOP_KMH[vehicle], lambda km: _by_rule_of_thumb(km, ground, ground, HIGHWAY_KMH[vehicle])
        )
        is_served = (straight > 2 * (apart[:, None] + apart)) & (
            np.maximum(apart[:, None], apart) < BETWEEN_TOWNS_KM[1]
        )
        on_highways = np.minimum(on_highways, 2 * ways)  # past that, some minor road will do
        ways += is_served * np.interp(reach, BETWEEN_TOWNS_KM, (0, 1)) * (on_highways - ways)
    return ways.imag.copy(), ways.real.copy()


def _by_rule_of_thumb(straight: Matrix, one: NDArray[np.int64], other: NDArray[np.int64], kmh: float) -> Stretches:
    """The terrain near one end and the other, then country roads, and a highway for the rest."""
    hills, mountain = _TERRAINS.index(Terrain.HILLS), _TERRAINS.index(Terrain.MOUNTAIN)
    is_winding = (np.minimum(one, other) >= hills) & (np.maximum(one, other) == mountain)  # no plain lies between
    between, ways = straight, np.zeros(straight.shape, np.complex128)
    for end in (one, other):
        reach, detour, end_kmh = np.moveaxis(_NEAR_AN_END[end], -1, 0)
        if is_winding.any():
            reach, detour, end_kmh = map(np.where, [is_winding] * 3, UPLANDS, (reach, detour, end_kmh))
        near = np.minimum(straight / 2, reach)
        ways += (near * detour + np.minimum(near, AROUND_THE_BLOCK_KM)) * (1 / end_kmh + 1j)
        between = between - near
    country = np.minimum(between, COUNTRY_ROAD[0])
    ways += country * COUNTRY_ROAD[1] * (1 / COUNTRY_ROAD[2] + 1j)
    ways += (between - country) * HIGHWAY_DETOUR * (1 / kmh + 1j)
    return ways
