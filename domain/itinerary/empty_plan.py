"""The first version of a trip that is put together by hand."""

import zoneinfo
from datetime import date, timedelta
from functools import cache

from rapidfuzz import fuzz, process

from domain.clock import VIETNAM_ZONE, YEARS
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language, Text
from domain.itinerary.plan import Day, Plan
from domain.text.normalize import fold
from domain.weather.forecast import DayForecast, WeatherSource

LONGEST_TRIP_DAYS = 366


def empty_plan(title: str, start: date, end: date, time_zone: str | None, language: Language = Language.VI) -> Plan:
    zone = known_zone(time_zone.strip()) if time_zone and time_zone.strip() else VIETNAM_ZONE
    days = tuple(
        Day(date=day, time_zone=zone, forecast=DayForecast(day, WeatherSource.UNKNOWN))
        for day in trip_dates(start, end)
    )
    summary = Text(
        vi=f"Chuyến đi {len(days)} ngày, chưa có điểm dừng nào.", en=f"A {len(days)}-day trip with no stops yet."
    )
    return Plan(title=title, summary=summary, days=days, written_in=language)


def trip_dates(start: date, end: date) -> list[date]:
    for field, day in (("startDate", start), ("endDate", end)):
        if day.year not in YEARS:
            raise Refusal(ErrorCode.INVALID, f"A year lies from {YEARS[0]} to {YEARS[-1]}, not at {day.year}.", field)
    count = (end - start).days + 1
    if count < 1:
        raise Refusal(ErrorCode.INVALID, f"The trip ends on {end}, before it starts on {start}.", "endDate")
    if count > LONGEST_TRIP_DAYS:
        raise Refusal(ErrorCode.TOO_LARGE, f"A trip lasts at most {LONGEST_TRIP_DAYS} days, not {count}.", "endDate")
    return [start + timedelta(days) for days in range(count)]


def known_zone(name: str) -> str:
    zones = _zones()
    if zone := zones.get(name.lower().replace(" ", "_")):
        return zone
    nearest = process.extractOne(name[:80], list(zones.values()), scorer=fuzz.WRatio, processor=fold, score_cutoff=88)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"Give an IANA name, such as {VIETNAM_ZONE}."
    raise Refusal(ErrorCode.INVALID, f"Unknown time zone {name[:80]!r}. {hint}", "timeZone")


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})}
