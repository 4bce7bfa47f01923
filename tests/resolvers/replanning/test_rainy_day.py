import pytest

from tests.resolvers.replanning.checks import timetable
from tests.resolvers.replanning.traveller import at, on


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
    trip = await traveller.plan("Sa Pa", mustVisitSiteIds=["site_fansipan", "site_thung-lung-muong-hoa"])
    for day in (2, 1, 3):
        trip = await trip.replan("RAINY_DAY", date=on(day))
    told = " ".join((await trip.replan()).messages("STILL_OUTDOORS"))
    wet = [
        {visit["name"] for visit in trip.stops("Visit", day=day) if visit["site"]["indoorScore"] < 0.3}
        for day in (1, 2, 3)
    ]
    assert sum(map(bool, wet)) > 1 and all(name in told for names in wet for name in names)


@pytest.mark.parametrize("destination", ["Huế", "Đà Lạt", "Hà Nội", "Ninh Bình"])
async def test_another_day_changes_only_if_it_trades_a_visit(traveller, destination):
    before = await traveller.plan(destination, days=6, constraints=["CHILD_FRIENDLY"])
    after = await before.replan("RAINY_DAY", date=on(2))
    same = [day for day in (1, 3, 4, 5, 6) if _sites(before, day) == _sites(after, day)]
    assert same
    assert [timetable(after, day) for day in same] == [timetable(before, day) for day in same]


def _sites(trip, day):
    return {visit["site"]["id"] for visit in trip.stops("Visit", day=day)}


async def clear_it(trip):
    return await trip.edit(*({"removeStop": visit["key"]} for visit in trip.stops("Visit", day=2)))


async def start_it_late(trip):
    return await trip.replan(date=on(2), request={"dayStart": "10:00"})


async def oversleep(trip):
    return await trip.replan("RUNNING_LATE", at=at(2, "10:30"), nextStopKey=trip.stops(day=2)[0]["key"])


@pytest.mark.parametrize("shape", [clear_it, start_it_late, oversleep])
async def test_a_day_that_the_traveller_has_shaped_takes_in_nothing(traveller, shape):
    before = await shape(await traveller.plan("Phú Quốc"))
    after = await (await before.replan("RAINY_DAY", date=on(1))).replan("RAINY_DAY", date=on(3))
    assert timetable(after, 2) == timetable(before, 2)


async def test_a_ticket_for_an_outdoor_site_is_named_as_still_outdoors(traveller):
    trip = await (await traveller.plan("Đà Nẵng")).book("ACTIVITY", "Ba Na Hills", startDate=on(3))
    trip = await trip.replan("RAINY_DAY", date=on(3))
    assert ["Ba Na Hills" in message for message in trip.messages("STILL_OUTDOORS")] == [True]


@pytest.mark.parametrize(("destination", "day"), [("Đà Nẵng", 1), ("Đà Lạt", 2), ("Huế", 2), ("Ninh Bình", 3)])
async def test_a_prominent_site_is_lost_only_with_a_notice_and_from_a_dry_day_only_to_a_landmark(
    traveller, destination, day
):
    before = await traveller.plan(destination)
    after = await before.replan("RAINY_DAY", date=on(day))
    lost = [v for v in before.stops("Visit") if v["site"]["prominence"] >= 4 and not after.visit(v["site"]["id"])]
    assert all(visit["name"] in " ".join(after.messages("DID_NOT_FIT")) for visit in lost)
    landmarks = [visit for visit in before.stops("Visit", day=day) if visit["site"]["prominence"] == 5]
    assert landmarks or all(visit in before.stops(day=day) for visit in lost)


async def test_what_had_to_stay_in_the_rain_outlasts_a_later_replan(traveller):
    trip = await traveller.plan("Đà Nẵng", "Hội An", days=4, startDate="2041-09-10")
    wet = await trip.replan("RAINY_DAY", date="2041-09-12")
    assert outdoors(wet, 3)
    assert outdoors(await wet.replan(), 3) == outdoors(wet, 3)
