"""OPTIMIZE changes what it was asked to, and little else."""

import pytest

from tests.resolvers.replanning.checks import rearranged, timetable
from tests.resolvers.replanning.traveller import on


@pytest.mark.parametrize("destinations", [["Hà Nội"], ["Huế", "Hội An"]], ids=" and ".join)
async def test_with_a_date_it_replans_that_day_alone(traveller, destinations):
    trip = await traveller.plan(*destinations, days=4)
    before = await trip.edit(*({"removeStop": visit["key"]} for visit in trip.stops("Visit", day=1)))
    after = await before.replan(date=on(1))
    assert [timetable(after, day) for day in (2, 3, 4)] == [timetable(before, day) for day in (2, 3, 4)]
    assert after.stops("Visit", day=1)


@pytest.mark.parametrize("destination", ["Hà Nội", "Đà Lạt"])
async def test_filling_an_added_day_leaves_the_others_much_as_they_were(traveller, destination):
    before = await (await traveller.plan(destination)).edit({"setDates": {"startDate": on(1), "endDate": on(4)}})
    after = await before.replan()
    assert len(after.stops("Visit", day=4)) >= 2
    assert len(rearranged(before, after, days=(1, 2, 3))) <= 3


async def test_it_keeps_the_language_of_a_trip_that_was_made_by_hand(traveller):
    trip = await (await traveller.create(language="EN")).replan(request={"destinations": ["Hà Nội"]})
    assert trip.request["language"] == "EN"
    assert trip.visit("site_van-mieu")["name"] == "Temple of Literature"


async def test_a_generated_title_follows_the_plan(traveller):
    trip = await traveller.plan("Hà Nội")
    assert trip.title == "3 days in Hanoi"
    trip = await trip.replan(request={"destinations": ["Đà Lạt"]})
    assert trip.title == "3 days in Da Lat"
    assert (await trip.replan(request={"days": 2})).title == "2 days in Da Lat"


async def test_the_travellers_own_title_stays(traveller):
    trip = await traveller.plan("Hà Nội")
    trip = await traveller.save("renameTrip", tripId=trip.id, title="Our honeymoon")
    assert (await trip.replan(request={"destinations": ["Đà Lạt"]})).title == "Our honeymoon"
