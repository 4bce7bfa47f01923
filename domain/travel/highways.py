"""The quickest ways along the main roads, which know the expressways and the passes that a straight line cannot.

A stretch is a complex number: hours, and km as its imaginary part. So stretches add up, and the least is the quickest.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import data
from domain.geo import Coordinates

Stretches = NDArray[np.complex128]

KM_A_DEGREE = np.array([111.2, 106.9])  # north and east, in the middle of Vietnam
ROADS_TRIED = 2  # the nearest to each point


class _Network(NamedTuple):
    junctions: NDArray[np.float64]  # in km
    ends: NDArray[np.int64]  # each road's two junctions
    lengths: Stretches  # of each road
    between: Stretches  # any two junctions


def along_highways(
    points: Sequence[Coordinates], top_kmh: float, to_the_road: Callable[[NDArray[np.float64]], Stretches]
) -> tuple[Stretches, NDArray[np.float64]]:
    """The way between each two points, and each one's straight km from a main road.

    `to_the_road` turns such km, in a row for each point, into the stretches that they take.
    """
    network = _network(top_kmh)
    roads, shares, apart = _nearest_roads(np.array([(point.lat, point.lng) for point in points]) * KM_A_DEGREE, network)
    joining, lengths = to_the_road(apart), network.lengths[roads]
    junctions = np.hstack([network.ends[roads, 0], network.ends[roads, 1]])
    to_junction = np.hstack([joining + shares * lengths, joining + (1 - shares) * lengths])
    used, junctions = np.unique(junctions, return_inverse=True)
    between, sides = network.between[used][:, used], range(junctions.shape[1])
    to_any = reduce(np.minimum, (to_junction[:, k, None] + between[junctions[:, k]] for k in sides))
    ways = reduce(np.minimum, (to_any[:, junctions[:, k]] + to_junction[:, k] for k in sides))
    along_one = joining[:, :1] + abs(shares[:, :1] - shares[:, 0]) * lengths[:, 0] + joining[:, 0]
    return np.where(roads[:, :1] == roads[:, 0], np.minimum(ways, along_one), ways), apart[:, 0]


def _nearest_roads(
    points: NDArray[np.float64], network: _Network
) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
    """For each point: those roads, how far along each it joins, from 0 to 1, and from how many km away."""
    starts, ends = network.junctions[network.ends.T]
    (north, east), (y, x) = (ends - starts).T, points.T[:, :, None] - starts.T[:, None]
    shares = np.clip((y * north + x * east) / (north**2 + east**2), 0, 1)
    apart = np.sqrt((y - shares * north) ** 2 + (x - shares * east) ** 2)
    roads = np.argpartition(apart, range(ROADS_TRIED), axis=1)[:, :ROADS_TRIED]
    return roads, np.take_along_axis(shares, roads, 1), np.take_along_axis(apart, roads, 1)


@cache
def _network(top_kmh: float) -> _Network:
    table = data.table("highways")
    number = {name: position for position, name in enumerate(table["junctions"])}
    ends = np.array([(number[one], number[other]) for one, other, _, _ in table["roads"]])
    lengths = np.array([max(minutes / 60, km / top_kmh) + km * 1j for _, _, km, minutes in table["roads"]])
    between = np.full((len(number), len(number)), np.inf, np.complex128)
    between[ends[:, 0], ends[:, 1]] = between[ends[:, 1], ends[:, 0]] = lengths
    np.fill_diagonal(between, 0)
    for through in range(len(number)):
        between = np.minimum(between, between[:, through, None] + between[through])
    return _Network(np.array(list(table["junctions"].values())) * KM_A_DEGREE, ends, lengths, between)
