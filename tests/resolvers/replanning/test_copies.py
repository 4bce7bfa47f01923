"""A copy has no bookings, but the journeys that were booked still shape it."""

import pytest

from tests.resolvers.replanning.checks import overlaps, rearranged
from tests.resolvers.replanning.traveller import at, ends, on, starts


@pytest.fixture
async def copy(traveller):
    trip = await traveller.plan("Phú Quốc")
    for title, day, hour, start, end in (("Out", 1, 10, "SGN", "PQC"), ("Home", 3, 16, "PQC", "SGN")):
        times = {"startsAt": at(day, f"{hour}:00"), "endsAt": at(day, f"{hour + 1}:00")}
        trip = await trip.book("FLIGHT", title, startPlace={"name": start}, endPlace={"name": end}, **times)
    return await trip.copy()


async def test_a_flight_becomes_a_custom_stop_that_leads_from_one_airport_to_the_other(copy):
    out, home = copy.stops("CustomStop")
    assert (out["origin"]["location"], out["location"]) == (home["location"], home["origin"]["location"])
    assert out["location"]["lng"] == pytest.approx(104, abs=0.1)


async def test_it_moves_to_other_dates_with_its_flights(copy):
    moved = await copy.edit({"setDates": {"startDate": on(36)}})
    assert [stop["startsAt"][:16] for stop in moved.stops("CustomStop")] == [at(36, "10:00"), at(38, "16:00")]
    assert rearranged(copy, moved) == []


@pytest.mark.parametrize("change", [{}, {"request": {"pace": "PACKED"}}], ids=str)
async def test_a_replan_keeps_between_its_flights(copy, change):
    trip = await copy.replan(**change)
    first, *between, last = trip.stops()
    assert (first["name"], last["name"], trip.stops("Transfer"), overlaps(trip)) == ("Out", "Home", [], [])
    assert (starts(last) - ends(between[-1])).seconds >= 90 * 60  # to check in


async def test_a_ticket_still_counts_as_the_visit_to_its_site(traveller):
    trip = await traveller.plan("Hà Nội", mustVisitSiteIds=["site_van-mieu"])
    copy = await (await trip.book("ACTIVITY", "Temple of Literature", startsAt=at(2, "09:00"))).copy()
    assert (copy.messages("MUST_VISIT_MISSING"), (await copy.replan()).visit("site_van-mieu")) == ([], None)


@pytest.fixture
async def red_eye(traveller):
    """It leaves in the small hours after the last day, for a place two hours ahead."""
    ends = {"startPlace": {"name": "HAN"}, "endPlace": {"name": "NRT"}}
    trip = await traveller.plan("Hà Nội")
    return await (await trip.book("FLIGHT", "Home", startsAt=at(4, "00:30"), endsAt=at(4, "07:30"), **ends)).copy()


async def test_a_flight_after_the_last_midnight_stays_so_through_a_replan_and_new_dates(red_eye):
    trip = await (await red_eye.replan()).edit({"setDates": {"startDate": on(8)}})
    assert (trip.stop("Home")["startsAt"], trip.messages("PAST_MIDNIGHT")) == (at(11, "00:30:00+07:00"), [])


async def test_a_flight_is_retimed_by_the_clock_of_each_of_its_ends(red_eye):
    times = {"startsAt": at(3, "23:50"), "endsAt": at(4, "06:50")}
    cleared = ({"removeStop": stop["key"]} for stop in red_eye.stops("Visit", "Meal", day=3))
    trip = await red_eye.edit(*cleared, {"updateCustomStop": {"stopKey": red_eye.stop("Home")["key"], **times}})
    assert [trip.stop("Home")[end] for end in times] == [at(3, "23:50:00+07:00"), at(4, "06:50:00+09:00")]
