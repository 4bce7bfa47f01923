"""The world's towns of 15,000 people or more, from GeoNames. hatch_build.py writes the file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TOWNS = Path(__file__).parent / "vendor" / "towns.jsonl"


class City(NamedTuple):
    id: int
    name: str
    other_names: list[str]
    lat: float
    lng: float
    population: int
    country: str
    region: str
    time_zone: str
    currency: str | None


def read_cities() -> Iterator[City]:
    """Line by line, since parsing the file in one call would hold the GIL throughout."""
    with TOWNS.open(encoding="utf-8") as file:
        for line in file:
            yield City(*json.loads(line))
