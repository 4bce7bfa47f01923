"""Real roads from an OSRM server that holds a car graph."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise, product
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, FiniteFloat

from adapters.outside.errors import Rejected, Unavailable
from adapters.outside.service import Service
from domain.geo import Coordinates
from domain.travel.ports import RoadTable

Line = tuple[tuple[float, float], ...]

BLOCK = 100  # a server's default limit is 100 sources by 100 destinations
ROUTE_POINTS = 100
FAR_METERS = 500  # OSRM snaps a point to a road at any distance, even across the sea
KEEP = timedelta(days=7)


@dataclass(frozen=True)
class Osrm:
    service: Service

    async def table(self, points: Sequence[Coordinates]) -> RoadTable | None:
        # Each once and in one order, so that the same places make the same calls, which the cache knows.
        distinct = sorted(set(points), key=lambda point: (point.lat, point.lng))
        cells = np.zeros((2, len(distinct), len(distinct)))
        blocks = [slice(start, start + BLOCK) for start in range(0, len(distinct), BLOCK)]
        try:
            await asyncio.gather(*(self._fill(cells, distinct, *block) for block in product(blocks, blocks)))
        except Unavailable:
            return None
        for layer in cells:
            np.fill_diagonal(layer, 0)
        position = {point: index for index, point in enumerate(distinct)}
        order = np.array([position[point] for point in points], dtype=np.intp)
        return RoadTable(meters=cells[0][np.ix_(order, order)], seconds=cells[1][np.ix_(order, order)])

    async def paths(self, points: Sequence[Coordinates]) -> list[Line] | None:
        """A leg that has no road is a straight line."""
        stretches = (points[start : start + ROUTE_POINTS] for start in range(0, len(points) - 1, ROUTE_POINTS - 1))
        try:
            return [line for lines in await asyncio.gather(*map(self._lines, stretches)) for line in lines]
        except Unavailable:
            return None

    async def _fill(self, cells: NDArray[np.float64], points: list[Coordinates], rows: slice, columns: slice) -> None:
        sources, destinations = points[rows], points[columns]
        query = {"annotations": "duration,distance", "generate_hints": "false"}
        if rows != columns:
            query["sources"] = ";".join(map(str, range(len(sources))))
            query["destinations"] = ";".join(str(len(sources) + index) for index in range(len(destinations)))
        elif len(sources) == 1:
            return
        path = "/table/v1/driving/" + _listed(sources if rows == columns else sources + destinations)
        block = await self.service.get(path, query, _read_table, keep=KEEP)
        if block.shape != (2, len(sources), len(destinations)):
            raise Unavailable("OSRM sent a table of the wrong size.")
        cells[:, rows, columns] = block

    async def _lines(self, points: Sequence[Coordinates]) -> list[Line]:
        # Turning round at a stop is allowed, as it is between two cells of the table.
        query = {"overview": "full", "geometries": "geojson", "continue_straight": "false", "generate_hints": "false"}
        try:
            roads = await self.service.get("/route/v1/driving/" + _listed(points), query, _read_route, keep=KEEP)
        except Rejected as rejection:
            if b"NoRoute" not in rejection.body and b"NoSegment" not in rejection.body:
                raise
            if len(points) > 2:  # one leg without a road fails the call: find it by halves
                middle = len(points) // 2
                first, second = await asyncio.gather(self._lines(points[: middle + 1]), self._lines(points[middle:]))
                return first + second
            roads = [()]
        if len(roads) != len(points) - 1:
            raise Unavailable("OSRM sent a route with the wrong number of legs.")
        return [_door_to_door(*ends, road) for ends, road in zip(pairwise(points), roads, strict=True)]


def _listed(points: Sequence[Coordinates]) -> str:
    return ";".join(f"{point.lng:.6f},{point.lat:.6f}" for point in points)


def _door_to_door(start: Coordinates, end: Coordinates, road: Line) -> Line:
    first, last = (start.lng, start.lat), (end.lng, end.lat)
    between = () if start == end else road
    return (first, *(point for point in between if point not in (first, last)), last)


class _Waypoint(BaseModel):
    location: tuple[FiniteFloat, FiniteFloat]
    distance: float = 0  # from the point that was asked for

    @property
    def far(self) -> bool:
        return self.distance > FAR_METERS


class _Table(BaseModel):
    code: Literal["Ok"]
    distances: list[list[FiniteFloat | None]]
    durations: list[list[FiniteFloat | None]]
    sources: list[_Waypoint]
    destinations: list[_Waypoint]


class _Geometry(BaseModel):
    coordinates: Annotated[list[tuple[FiniteFloat, FiniteFloat]], Field(min_length=1)]


class _Route(BaseModel):
    geometry: _Geometry


class _Routes(BaseModel):
    code: Literal["Ok"]
    routes: Annotated[list[_Route], Field(min_length=1)]
    waypoints: list[_Waypoint]


def _read_table(body: bytes) -> NDArray[np.float64]:
    """Metres and seconds, as two layers."""
    table = _Table.model_validate_json(body)
    cells = np.array([table.distances, table.durations], dtype=np.float64)
    cells = cells.reshape(2, len(table.sources), len(table.destinations)).clip(min=0)
    cells[:, np.isnan(cells).any(axis=0)] = np.nan
    cells[:, [source.far for source in table.sources], :] = np.nan
    cells[:, :, [destination.far for destination in table.destinations]] = np.nan
    return cells


def _read_route(body: bytes) -> list[Line]:
    """The route's one line, cut where it first reaches each stop in turn."""
    reply = _Routes.model_validate_json(body)
    line = reply.routes[0].geometry.coordinates
    positions = np.array(line)
    roads: list[Line] = []
    start = 0
    for origin, stop in pairwise(reply.waypoints):
        apart = np.abs(positions[start:] - stop.location).max(axis=1)
        end = start + int(np.argmax(apart <= apart.min() + 2e-6))
        roads.append(() if origin.far or stop.far else tuple(line[start : end + 1]))
        start = end
    return roads
