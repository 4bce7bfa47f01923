from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from domain.geo import Coordinates


@dataclass(frozen=True, slots=True)
class RoadTable:
    """From the row's point to the column's. NaN where there is no road, or a point lies far from any."""

    meters: NDArray[np.float64]
    seconds: NDArray[np.float64]  # in free-flowing traffic


class Router(Protocol):
    """Real roads, for motor vehicles. Each call gives None when the service cannot be had."""

    async def table(self, points: Sequence[Coordinates]) -> RoadTable | None: ...

    async def paths(self, points: Sequence[Coordinates]) -> list[tuple[tuple[float, float], ...]] | None:
        """The line, as longitudes and latitudes, from each point to the next."""
