"""A request that can be met is not refused."""

import pytest

from tests.resolvers.replanning.traveller import on


@pytest.mark.parametrize(
    ("hours", "empty_day"),
    [({"arrivalTime": "20:00", "dayEnd": "18:00"}, 1), ({"departureTime": "08:30", "dayStart": "10:00"}, 3)],
    ids=["a late arrival", "an early departure"],
)
async def test_a_day_with_no_hours_is_empty(traveller, hours, empty_day):
    trip = await traveller.plan("Đà Nẵng", **hours)
    assert trip.stops(day=empty_day) == []
    assert [day for day in (1, 2, 3) if not trip.stops("Visit", day=day)] == [empty_day]


async def test_so_is_one_that_the_text_leaves_no_hours(traveller):
    request = {"text": "4 days in Hue, landing at 7pm, back by 5pm each day", "startDate": on(1)}
    trip = await traveller.save("recommendTrip", request=request)
    assert [bool(trip.stops("Visit", day=day)) for day in (1, 2, 3, 4)] == [False, True, True, True]


@pytest.mark.parametrize(
    ("destinations", "wishes"),
    [
        (["Hà Giang"], {"days": 4, "startDate": "2041-08-19"}),
        (["Đà Lạt", "Nha Trang"], {"days": 5, "startDate": "2041-10-22", "constraints": ["CHILD_FRIENDLY"]}),
        (["Mekong Delta"], {"days": 5, "startDate": "2041-10-30"}),
        (["Hà Nội", "Ninh Bình", "Hạ Long"], {"days": 7, "startDate": "2041-11-23"}),
        (["Quảng Bình", "Huế", "Hội An"], {"days": 7, "startDate": "2041-12-01"}),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
async def test_a_plans_own_visits_fit_as_must_visits(traveller, destinations, wishes):
    sites = [visit["site"]["id"] for visit in (await traveller.plan(*destinations, **wishes)).stops("Visit")]
    again = await traveller.plan(*destinations, **wishes, mustVisitSiteIds=sites)
    assert [site for site in sites if not again.visit(site)] == []
