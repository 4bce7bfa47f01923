import numpy as np
from numpy.typing import NDArray

from domain.catalog.destination import Terrain
from domain.catalog.hours import daylight
from domain.clock import TICK, round_down, round_up
from domain.itinerary.limits import PASS_MINUTES
from domain.planner.outline.model import TimeBlock
from domain.travel.roads import Roads, Waypoint

FIRST_BOAT = 7 * 60 + 30
LAST_BOAT_BEFORE_DUSK = 30
AROUND_THE_BASE = PASS_MINUTES // 3  # between waypoints this near to the day's end, no leg is a pass


def on_the_tick(minutes: NDArray[np.int32]) -> NDArray[np.int32]:
    return (minutes + TICK - 1) // TICK * TICK


class Reach:
    """How far each waypoint is from a block's start and end, and so when a stop there can begin."""

    def __init__(self, block: TimeBlock, roads: Roads) -> None:
        self.block, self._index = block, roads.index
        self._there = on_the_tick(roads.minutes[roads.index[block.start]]).tolist()
        self._back = on_the_tick(roads.minutes[:, roads.index[block.end]]).tolist()
        self._in_mountains = Terrain.MOUNTAIN in (block.start.terrain, block.end.terrain)
        self._dawn, self._dusk = daylight(block.town, block.date, twilight=True)
        self.direct = self.of(block.end)[0]

    def of(self, waypoint: Waypoint) -> tuple[int, int]:
        """Minutes from the start, and to the end."""
        place = self._index[waypoint]
        return self._there[place], self._back[place]

    def narrow(
        self, waypoint: Waypoint, first: int, last: int, minutes: int, opens: int | None = None
    ) -> tuple[int, int]:
        """A window of starts, cut to what the block allows, with passes and crossings made in daylight."""
        there, back = self.of(waypoint)
        opens = self.block.opens if opens is None else opens
        first, last = max(first, opens + there), min(last, self.block.closes - back - minutes)
        if waypoint.pier:
            first = max(first, min(FIRST_BOAT, opens + 30) + waypoint.pier.minutes)
            last = min(last, self._dusk - LAST_BOAT_BEFORE_DUSK - waypoint.pier.minutes - minutes)
        if self._in_mountains or waypoint.terrain is Terrain.MOUNTAIN:
            if there > PASS_MINUTES:
                first = max(first, self._dawn + there)
            if back > AROUND_THE_BASE:
                last = min(last, self._dusk - AROUND_THE_BASE - back - minutes)
        return round_up(first), round_down(last)
