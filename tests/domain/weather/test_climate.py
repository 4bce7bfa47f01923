from datetime import date

import pytest

from domain.catalog.destination import Town
from domain.geo import Coordinates
from domain.i18n import Text
from domain.weather.air import us_aqi
from domain.weather.climate import monthly_climate
from domain.weather.forecasts import Forecasts
from domain.weather.lookup import time_zone_at


def town(lat, lng, elevation=5, **more):
    return Town(id="town", name=Text("", ""), location=Coordinates(lat, lng), elevation=elevation, **more)


HANOI, HUE, SAIGON = town(21.03, 105.85), town(16.46, 107.59), town(10.78, 106.70)
SA_PA, LAO_CAI = town(22.34, 103.84, 1500), town(22.49, 103.97, 100)


async def typical(place, month):
    [day] = await Forecasts().in_town(place, [date(2027, month, 10)])
    assert day.source == "climate"
    return day.hours


async def test_every_vietnamese_town_has_a_believable_year(bundled_catalog):
    towns = [town for town in (await bundled_catalog.atlas()).towns.values() if town.country == "VN"]
    assert len(towns) > 63
    for place in towns:
        months = monthly_climate(place)
        assert [month.month for month in months] == list(range(1, 13)), place.id
        assert all(0 < month.low_c < month.high_c < 38 and 0 <= month.rainy_days < 25 for month in months), place.id


def test_height_chooses_the_zone_and_cools_it():
    assert monthly_climate(LAO_CAI)[0].high_c - monthly_climate(SA_PA)[0].high_c > 6
    tam_dao = town(21.46, 105.65, 930)
    assert 3 < monthly_climate(HANOI)[6].high_c - monthly_climate(tam_dao)[6].high_c < 8


@pytest.mark.parametrize("place", [town(11.55, 104.92, country="KH"), town(48.85, 2.35)])
async def test_no_climate_is_made_up_abroad(place):
    [day] = await Forecasts().in_town(place, [date(2027, 5, 1)])
    assert (monthly_climate(place), day.source, day.hours) == ([], "unknown", ())


async def test_a_day_runs_from_its_low_at_dawn_to_its_high_after_noon_and_knows_no_air():
    hours, july = await typical(HANOI, 7), monthly_climate(HANOI)[6]
    temperatures = [hour.temperature_c for hour in hours]
    assert (min(temperatures), max(temperatures)) == (temperatures[5], temperatures[14]) == (july.low_c, july.high_c)
    assert hours[0].time.isoformat() == "2027-07-10T00:00:00+07:00"
    assert {(hour.pm25, hour.us_aqi) for hour in hours} == {(None, None)}


@pytest.mark.parametrize(
    ("place", "month", "hour", "wet"),
    [
        (HUE, 10, 9, True),
        (HUE, 4, 15, False),
        (SAIGON, 9, 16, True),
        (SAIGON, 9, 9, False),
        (SAIGON, 2, 16, False),
        (HANOI, 8, 15, False),
        (SA_PA, 7, 3, True),
        (SA_PA, 7, 14, False),
    ],
)
async def test_rain_is_likely_only_in_the_wet_hours_of_wet_months(place, month, hour, wet):
    assert ((await typical(place, month))[hour].rain_probability >= 50) is wet


async def test_uv_follows_the_sun_and_the_cloud():
    saigon, hanoi = await typical(SAIGON, 3), await typical(HANOI, 1)
    assert saigon[12].uv_index > 8 > saigon[9].uv_index > saigon[21].uv_index == 0
    assert hanoi[12].uv_index < 5


@pytest.mark.parametrize(
    ("pm25", "index"), [(0, 0), (9.0, 50), (9.09, 50), (9.1, 51), (35.4, 100), (55.5, 151), (90, 175), (900, 500)]
)
def test_us_aqi(pm25, index):
    assert us_aqi(pm25) == index


@pytest.mark.parametrize(
    ("lat", "lng", "zone"),
    [
        (21.03, 105.85, "Asia/Ho_Chi_Minh"),
        (21.39, 103.02, "Asia/Ho_Chi_Minh"),
        (17.47, 106.60, "Asia/Ho_Chi_Minh"),
        (17.39, 104.76, "Asia/Bangkok"),
        (19.91, 99.83, "Asia/Bangkok"),
        (19.89, 102.14, "Asia/Vientiane"),
    ],
)
def test_northern_vietnam_is_told_from_its_neighbours(lat, lng, zone):
    assert time_zone_at(Coordinates(lat, lng)) == zone
