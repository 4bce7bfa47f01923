"""Reads a folder of independent data, whose layout docs/catalog.md gives."""

import csv
import json
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from domain.catalog.validation import Geocoder, Record
from domain.errors import LotrinhError
from domain.geo import EARTH_RADIUS_KM, Coordinates
from domain.text.normalize import fold

Ring = NDArray[np.float64]  # longitudes and latitudes, closed


class Reference:
    def __init__(self, folder: Path) -> None:
        path = folder
        try:
            self.sites = _records(path := folder / "pois.csv")
            self.restaurants = _records(path := folder / "restaurants.csv")
            self._outlines = _outlines(path := folder / "provinces_63.geojson")
        except OSError as error:
            raise LotrinhError(f"{path} cannot be read: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError, csv.Error) as error:
            raise LotrinhError(f"{path} is not laid out as docs/catalog.md says: {error!r}.") from None

    def whereabouts(self, location: Coordinates, province: str) -> Geocoder:
        rings = self._rings_of(province)
        if _holds(rings, location):
            return Geocoder(0, on_land=True)
        on_land = any(_holds(other, location) for other in self._outlines.values())
        return Geocoder(min(_km_to(ring, location) for ring in rings), on_land)

    def _rings_of(self, province: str) -> list[Ring]:
        """By the end of its name, as "Thừa Thiên Huế" is also called "Huế"."""
        for name, rings in self._outlines.items():
            if f" {fold(province)}".endswith(f" {name}"):
                return rings
        raise LotrinhError(f"The reference has no outline of {province}.")


def _records(path: Path) -> list[Record]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            Record(
                row.get("source") or "osm",
                tuple(filter(None, (row["name"], row.get("name_en")))),
                Coordinates(float(row["lat"]), float(row["lng"])),
            )
            for row in csv.DictReader(file)
            if not (row.get("source") or "").startswith("unverified")
        ]


def _outlines(path: Path) -> dict[str, list[Ring]]:
    outlines = {}
    for feature in json.loads(path.read_bytes())["features"]:
        shape = feature["geometry"]
        polygons = [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]
        outlines[fold(feature["properties"]["name"])] = [np.array(ring)[:, :2] for each in polygons for ring in each]
    return outlines


def _holds(rings: list[Ring], location: Coordinates) -> bool:
    """A ray to the east from inside crosses the rings an odd number of times."""
    crossings = 0
    for ring in rings:
        spans = (ring[:-1, 1] > location.lat) != (ring[1:, 1] > location.lat)
        (x0, y0), (x1, y1) = ring[:-1][spans].T, ring[1:][spans].T
        crossings += int(np.sum(x0 + (location.lat - y0) * (x1 - x0) / (y1 - y0) > location.lng))
    return crossings % 2 == 1


def _km_to(ring: Ring, location: Coordinates) -> float:
    flat = np.radians(ring - (location.lng, location.lat)) * (math.cos(math.radians(location.lat)), 1)
    start, edge = flat[:-1], np.diff(flat, axis=0)
    along = np.clip(-(start * edge).sum(axis=1) / np.maximum((edge**2).sum(axis=1), 1e-30), 0, 1)
    return float(np.linalg.norm(start + along[:, None] * edge, axis=1).min()) * EARTH_RADIUS_KM
