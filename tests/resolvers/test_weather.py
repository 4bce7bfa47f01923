from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest
from starlette.responses import Response

from tests.stand_ins.service import HANG
from tests.stand_ins.weather import OpenMeteoStandIn, OpenWeatherStandIn

FORECASTS = """
query ($destination: String, $location: CoordinatesInput, $startDate: Date, $days: Int) {
  forecasts(destination: $destination, location: $location, startDate: $startDate, days: $days) {
    date source credit hours { time temperatureC rainProbability uvIndex pm25 usAqi }
  }
}"""


def soon(days=2):
    return (datetime.now(UTC) + timedelta(days=days)).date().isoformat()


async def first_day(api, destination="Hà Nội"):
    return (await api(FORECASTS, destination=destination, startDate=soon(), days=1))["forecasts"][0]


async def test_with_no_service_a_name_however_typed_and_a_location_get_the_climate(api):
    places = [{"destination": name} for name in ("Hà Nội", " HANOI ", "dest_ha-noi")]
    for place in [*places, {"location": {"lat": 21.03, "lng": 105.85}}]:
        days = (await api(FORECASTS, startDate="2020-01-30", days=30, **place))["forecasts"]
        assert {(day["source"], day["credit"], len(day["hours"])) for day in days} == {("CLIMATE", None, 24)}
        assert (len(days), days[-1]["hours"][9]["time"]) == (30, "2020-02-28T09:00:00+07:00")


@pytest.mark.parametrize(("lat", "lng", "zone"), [(21.3, -157.86, "Pacific/Honolulu"), (-36.85, 174.76, "NZ")])
async def test_by_default_it_is_a_week_from_today_in_that_place(api, lat, lng, zone):
    before = datetime.now(ZoneInfo(zone)).date().isoformat()
    days = (await api(FORECASTS, location={"lat": lat, "lng": lng}))["forecasts"]
    assert days[0]["date"] in (before, datetime.now(ZoneInfo(zone)).date().isoformat())
    assert [(day["source"], day["hours"]) for day in days] == [("UNKNOWN", [])] * 7


async def test_mistakes_are_named(api):
    for variables, code, words in [
        ({}, "INVALID", "Give a destination"),
        ({"destination": " "}, "INVALID", "Give a destination"),
        ({"destination": "Huế", "location": {"lat": 1, "lng": 1}}, "INVALID", "not both"),
        ({"destination": "Hoi Ann"}, "UNKNOWN_DESTINATION", "Hoi An?"),
        ({"location": {"lat": 105.85, "lng": 21.03}}, "INVALID", "-90 to 90"),
        ({"destination": "Huế", "days": 0}, "INVALID", "1 to 30"),
        ({"destination": "Huế", "days": 31}, "INVALID", "1 to 30"),
        ({"destination": "Huế", "startDate": "9999-12-31"}, "INVALID", "2100"),
    ]:
        reply = await api.raw(FORECASTS, **variables)
        assert reply["data"] == {"forecasts": None}
        assert reply["errors"][0]["extensions"]["code"] == code
        assert words in reply["errors"][0]["message"]


async def test_a_forecast_is_credited_and_shared_among_replicas(start_api, stand_in):
    url = stand_in(meteo := OpenMeteoStandIn())
    day = await first_day(await start_api(open_meteo_base_url=url))
    assert day == await first_day(await start_api(open_meteo_base_url=url))
    assert day["source"] == "FORECAST" and "Open-Meteo.com" in day["credit"] and "Copernicus" in day["credit"]
    assert list(day["hours"][14].values())[1:] == [24, 90, 0, 20.5, 72]
    assert len(meteo.calls) == 2


async def test_a_hanging_service_is_waited_for_once(start_api, stand_in):
    meteo = OpenMeteoStandIn()
    meteo.fault = HANG
    api = await start_api(open_meteo_base_url=stand_in(meteo))
    assert [(await first_day(api, name))["source"] for name in ("Hà Nội", "Huế", "Hà Nội")] == ["CLIMATE"] * 3
    assert len(meteo.calls) == 2


async def test_with_a_key_the_air_comes_from_openweather_as_far_as_it_reaches(start_api, stand_in):
    air = {"openweather_base_url": stand_in(OpenWeatherStandIn()), "openweather_api_key": OpenWeatherStandIn.KEY}
    alone = await first_day(await start_api(**air))
    assert (alone["source"], alone["hours"][9]["pm25"], alone["hours"][9]["usAqi"]) == ("CLIMATE", 90, 175)
    both = await start_api(open_meteo_base_url=stand_in(OpenMeteoStandIn()), **air)
    days = (await both(FORECASTS, destination="Hà Nội", startDate=soon(), days=5))["forecasts"]
    assert (days[0]["hours"][9]["usAqi"], days[-1]["hours"][9]["usAqi"]) == (175, 72)


async def test_a_wrong_key_leaves_the_air_to_open_meteo(start_api, stand_in):
    api = await start_api(
        open_meteo_base_url=stand_in(OpenMeteoStandIn()),
        openweather_base_url=stand_in(OpenWeatherStandIn()),
        openweather_api_key="wrong",
    )
    assert (await first_day(api))["hours"][9]["usAqi"] == 72


@pytest.mark.slow
def test_no_log_holds_the_key(start_server, stand_in):
    weather = OpenWeatherStandIn()
    weather.fault = Response(None, 503)
    server = start_server(OPENWEATHER_BASE_URL=stand_in(weather), OPENWEATHER_API_KEY=weather.KEY, LOG_LEVEL="DEBUG")
    httpx.post(f"{server.url}/graphql", json={"query": FORECASTS, "variables": {"destination": "Huế"}}, timeout=60)
    server.stop()
    assert weather.calls[0].query_params["appid"] == weather.KEY
    assert "OpenWeatherMap answered with HTTP 503" in server.log
    assert weather.KEY not in server.log
