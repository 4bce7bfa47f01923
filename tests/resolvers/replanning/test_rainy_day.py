import pytest

from tests.resolvers.replanning.traveller import on


def outdoors(trip, day):
    return {visit["name"] for visit in trip.stops("Visit", day=day) if visit["site"]["indoorScore"] < 0.5}


@pytest.mark.parametrize(("destination", "first", "second"), [("Hà Nội", 1, 2), ("Huế", 2, 1), ("Đà Lạt", 2, 3)])
async def test_a_second_wet_day_moves_nothing_outdoors_into_the_first(traveller, destination, first, second):
    once = await (await traveller.plan(destination)).replan("RAINY_DAY", date=on(first))
    twice = await once.replan("RAINY_DAY", date=on(second))
    assert outdoors(twice, first) - outdoors(once, first) == set()


@pytest.mark.parametrize(("language", "claim"), [("EN", "forecast shows"), ("VI", "dự báo không cho thấy")])
async def test_it_cites_no_forecast_where_there_is_none(traveller, language, claim):
    proposal = await (await traveller.plan("Huế", language=language)).propose("RAINY_DAY", date=on(2))
    notices = {notice["code"]: notice["message"] for notice in proposal["notices"]}
    assert len(notices) == len(proposal["notices"])  # and says nothing twice
    assert {"WEATHER_FROM_CLIMATE", "RAIN_ASSUMED"} <= set(notices)
    assert claim not in notices["RAIN_ASSUMED"].lower()


async def test_each_wet_day_names_what_is_still_outdoors_for_as_long_as_it_is(traveller):
    trip = await traveller.plan("Sa Pa")
    for day in (2, 1, 3):
        trip = await trip.replan("RAINY_DAY", date=on(day))
    told = " ".join((await trip.replan()).messages("STILL_OUTDOORS"))
    wet = [
        {visit["name"] for visit in trip.stops("Visit", day=day) if visit["site"]["indoorScore"] < 0.3}
        for day in (1, 2, 3)
    ]
    assert sum(map(bool, wet)) > 1 and all(name in told for names in wet for name in names)
