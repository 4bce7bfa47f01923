"""The first version of a trip that is put together by hand."""

import zoneinfo
from datetime import date, timedelta
from functools import cache

from domain.catalog.matching import is_a_slip
from domain.clock import VIETNAM_ZONE, YEARS, check_year
from domain.errors import ErrorCode, Refusal, Refusals
from domain.i18n import Language, Text
from domain.itinerary.plan import Day, Plan
from domain.text.normalize import squeeze
from domain.weather.forecast import DayForecast, WeatherSource

LONGEST_TRIP_DAYS = 366


def empty_plan(title: str, start: date, end: date, time_zone: str | None, language: Language = Language.VI) -> Plan:
    with Refusals() as found:
        with found.caught():
            zone = known_zone(time_zone.strip()) if time_zone and time_zone.strip() else VIETNAM_ZONE
        dates = trip_dates(start, end)
    days = tuple(Day(date=day, time_zone=zone, forecast=DayForecast(day, WeatherSource.UNKNOWN)) for day in dates)
    summary = Text(
        vi=f"Chuyến đi {len(days)} ngày, chưa có điểm dừng nào.", en=f"A {len(days)}-day trip with no stops yet."
    )
    return Plan(title=title, summary=summary, days=days, written_in=language)


def trip_dates(start: date, end: date) -> list[date]:
    with Refusals() as found:
        found.check(check_year, start, YEARS, "startDate")
        found.check(check_year, end, YEARS, "endDate")
    count = (end - start).days + 1
    if count < 1:
        raise Refusal(ErrorCode.INVALID, "dates_out_of_order", "endDate", start=start, end=end)
    if count > LONGEST_TRIP_DAYS:
        raise Refusal(ErrorCode.TOO_LARGE, "trip_length", "endDate", most=LONGEST_TRIP_DAYS, value=count)
    return [start + timedelta(days) for days in range(count)]


def known_zone(name: str) -> str:
    zones = _zones()
    if zone := zones.get(name.lower().replace(" ", "_")):
        return zone
    typed = squeeze(name[:80])
    near = [zone for zone in zones.values() if is_a_slip(typed, squeeze(zone)) or typed == squeeze(zone.split("/")[-1])]
    raise Refusal(ErrorCode.INVALID, "unknown_time_zone", "timeZone", name=name[:80], suggestions=near[:3])


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})}
