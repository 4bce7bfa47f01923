from dataclasses import replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse

from adapters.outside import connect
from adapters.outside.retries import RetryPolicy
from adapters.weather.open_meteo import OpenMeteo
from db.cache.replies import StoredReplies
from domain.catalog.destination import Town
from domain.geo import Coordinates
from domain.i18n import Text
from domain.weather.forecasts import Forecasts
from tests.stand_ins.weather import OpenMeteoStandIn

TODAY = date(2026, 10, 20)
HANOI = Town(id="ha-noi", name=Text("Hà Nội", "Hanoi"), location=Coordinates(21.03, 105.85))


def abroad(zone):
    return replace(HANOI, country="", time_zone=zone)


def dates(first, count=1):
    return [TODAY + timedelta(days=first + offset) for offset in range(count)]


@pytest.fixture
def meteo():
    return OpenMeteoStandIn(today=TODAY)


@pytest.fixture
async def forecasts(database, stand_in, meteo):
    url = stand_in(meteo)
    async with connect(StoredReplies(database), None) as outside:
        source = OpenMeteo(*(outside.service(name, url, RetryPolicy(seconds=30)) for name in "ab"), today=lambda: TODAY)
        yield Forecasts(source, [source])


async def test_a_day_has_its_local_hours_and_rain_falls_in_the_hour_that_it_describes(forecasts):
    [day] = await forecasts.in_town(HANOI, dates(1))
    assert [hour.time.isoformat() for hour in day.hours] == [f"2026-10-21T{h:02}:00:00+07:00" for h in range(24)]
    assert [hour.temperature_c for hour in day.hours] == [10 + h for h in range(24)]
    assert [hour.time.hour for hour in day.hours if hour.rain_probability == 90] == [14, 15]
    assert (day.hours[12].uv_index, day.hours[12].pm25, day.hours[12].us_aqi) == (9.5, 20.5, 72)


async def test_the_sky_and_the_air_each_end_at_their_own_horizon(forecasts):
    days = await forecasts.in_town(HANOI, dates(0, 30))
    assert [day.source for day in days] == ["forecast"] * 16 + ["climate"] * 14
    assert [day.hours[12].us_aqi for day in days] == [72] * 7 + [None] * 23


async def test_one_reply_serves_every_coming_date_and_none_is_asked_for_far_ones(forecasts, meteo):
    for first in (16, 400, -200):
        assert [day.source for day in await forecasts.in_town(HANOI, dates(first, 2))] == ["climate"] * 2
    assert not meteo.calls
    for first in (1, 0, 5, 14):
        assert (await forecasts.in_town(HANOI, dates(first, 3)))[0].source == "forecast"
    assert len(meteo.calls) == 2


async def test_past_dates_are_clamped_too(forecasts):
    days = await forecasts.in_town(HANOI, dates(-95, 6))
    assert [day.source for day in days] == ["climate"] * 3 + ["forecast"] * 3


@pytest.mark.parametrize(("null_from", "source"), [(0, "climate"), (9, "climate"), (18, "forecast")])
async def test_a_day_that_is_mostly_null_gives_way_to_the_climate(forecasts, meteo, null_from, source):
    meteo.null_from = datetime(2026, 11, 4, null_from, tzinfo=meteo.zone)
    [day] = await forecasts.in_town(HANOI, dates(15))
    assert day.source == source
    assert (day.hours[20].temperature_c is None) == (source == "forecast")


async def test_values_that_cannot_be_are_unknown(forecasts, meteo):
    meteo.variables["precipitation_probability"] = lambda moment: -999
    [day] = await forecasts.in_town(HANOI, dates(1))
    assert (day.source, day.hours[9].rain_probability) == ("forecast", None)


async def test_hours_stay_true_across_a_change_of_the_clocks(forecasts, meteo):
    meteo.zone = ZoneInfo("Europe/Berlin")
    days = await forecasts.in_town(abroad("Europe/Berlin"), dates(4, 3))
    assert [len(day.hours) for day in days] == [24, 25, 24]
    assert all(hour.temperature_c == 10 + hour.time.hour for day in days for hour in day.hours)


@pytest.mark.parametrize("zone", ["Asia/Kolkata", "Pacific/Honolulu", "Pacific/Kiritimati"])
async def test_any_zone_gets_a_whole_day(forecasts, meteo, zone):
    meteo.zone = ZoneInfo(zone)
    [day] = await forecasts.in_town(abroad(zone), dates(0))
    assert len(day.hours) == 24
    assert all(hour.temperature_c is not None and hour.time.date() == TODAY for hour in day.hours)


@pytest.mark.parametrize(
    "fault",
    [
        PlainTextResponse("Unexpected error while streaming data: timeout"),
        PlainTextResponse('{"utc_offset_seconds": 0, "hourly": {"time": ["2026-'),
        JSONResponse([]),
        JSONResponse({"utc_offset_seconds": 0, "hourly": {"time": ["noon"], "uv_index": ["high"]}}),
        JSONResponse({"error": True, "reason": "Daily API request limit exceeded."}, 429),
        JSONResponse({"error": True, "reason": "Parameter 'end_date' is out of allowed range"}, 400),
        HTMLResponse("<h1>Bad gateway</h1>", 502),
    ],
)
async def test_when_the_service_fails_the_climate_stands_in_where_we_know_it(forecasts, meteo, fault):
    meteo.fault = fault
    assert (await forecasts.in_town(HANOI, dates(1)))[0].source == "climate"
    assert (await forecasts.in_town(abroad("Europe/Berlin"), dates(1)))[0].source == "unknown"
