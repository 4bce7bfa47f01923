from functools import cache
from importlib.resources import files

import tzfpy

import data
from domain.catalog.imports.ports import Locale
from domain.geo import Coordinates


def locale_at(location: Coordinates) -> Locale | None:
    """The country is that of the time zone. The open sea has neither."""
    zone = tzfpy.get_tz(location.lng, location.lat)
    # The tz database gives northern Vietnam Bangkok's zone. Laos lies between the two, so a box tells them apart.
    if zone == "Asia/Bangkok" and location.lat > (16.5 if location.lng > 105 else 18.55) and location.lng > 102:
        zone = "Asia/Ho_Chi_Minh"
    if (country := _countries().get(zone)) is None:
        return None
    users = data.table("importing")["countries"]
    return Locale(country, zone, next((code for code in users if country in users[code].split()), None))


@cache
def _countries() -> dict[str, str]:
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {zone: country for country, _, zone, *_ in rows}
