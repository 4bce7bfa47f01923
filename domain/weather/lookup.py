"""Which place and dates someone means, when they ask for the weather."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import tzfpy

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.clock import VIETNAM_ZONE, check_year
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.i18n import Text

DEFAULT_DAYS, MAX_DAYS = 7, 30
YEARS = range(2000, 2101)
SAME_HEIGHT_KM = 5


def place_meant(atlas: Atlas, destination: str | None, location: Coordinates | None) -> Town:
    name = (destination or "").strip()
    if name and location:
        raise Refusal(ErrorCode.INVALID, "place_given_twice", "location")
    if location:
        return _spot(atlas, location.checked("location"))
    if not name:
        raise Refusal(ErrorCode.INVALID, "place_needed", "destination")
    return atlas.require(name, "destination").base


def dates_meant(town: Town, start: date | None, days: int | None, now: datetime) -> list[date]:
    days = DEFAULT_DAYS if days is None else days
    if not 1 <= days <= MAX_DAYS:
        raise Refusal(ErrorCode.INVALID, "forecast_length", "days", most=MAX_DAYS, value=days)
    start = start or now.astimezone(ZoneInfo(town.time_zone)).date()
    check_year(start, YEARS, "startDate")
    return [start + timedelta(days=offset) for offset in range(days)]


def time_zone_at(location: Coordinates) -> str:
    zone: str = tzfpy.get_tz(location.lng, location.lat) or "UTC"
    # The zone database files northern Vietnam under Bangkok. Thailand has no land this far north-east.
    north_east = (location.lat > 18.5 and location.lng > 102) or (location.lat > 16 and location.lng > 105.08)
    return VIETNAM_ZONE if zone == "Asia/Bangkok" and north_east else zone


def _spot(atlas: Atlas, location: Coordinates) -> Town:
    zone = time_zone_at(location)
    beside = atlas.nearest_town(location)
    near = beside.location.km_to(location) <= SAME_HEIGHT_KM
    return Town(
        id="",
        name=Text("", ""),
        location=location,
        elevation=beside.elevation if near else None,
        country="VN" if zone == VIETNAM_ZONE else "",
        time_zone=zone,
    )
