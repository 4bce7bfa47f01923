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
