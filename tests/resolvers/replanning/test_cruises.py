"""A night is spent on board only while a cruise holds it."""

import pytest

from tests.resolvers.replanning.checks import overlaps, rearranged
from tests.resolvers.replanning.traveller import at, ends, minutes, place, starts

BAY = "site_vinh-ha-long"


async def nights(trip):
    days = (await trip.read("itinerary { days { overnight { name } } }"))["itinerary"]["days"]
    return [(day["overnight"] or {}).get("name") for day in days[:-1]]


@pytest.fixture
async def trip(traveller):
    trip = await traveller.plan("Hạ Long", origin="Hà Nội")
    assert await nights(trip) == ["On board, Ha Long Bay", "Ha Long"]
    return trip


@pytest.mark.parametrize("kind", ["BOAT", "ACTIVITY"])
async def test_a_booked_cruise_replaces_the_planned_one(trip, kind):
    pier = place("Tuần Châu marina", 20.9215, 106.988)
    times = {"startsAt": at(2, "12:00"), "endsAt": at(3, "10:30")}
    trip = await trip.book(kind, "Paradise cruise, Ha Long Bay", startPlace=pier, endPlace=pier, **times)
    assert not trip.visit(BAY)
    assert await nights(trip) == ["Ha Long", "Paradise cruise, Ha Long Bay"]


async def test_a_cruise_that_is_cut_short_leaves_a_night_ashore_and_stays_short(trip):
    trip = await trip.edit({"setDuration": {"stopKey": trip.visit(BAY)["key"], "minutes": 180}})
    assert await nights(trip) == ["Ha Long", "Ha Long"] and trip.messages("MEAL_MISSING")
    trip = await trip.replan(request={"pace": "RELAXED"})
    assert minutes(trip.visit(BAY)) == 180


async def test_one_who_misses_the_boat_sleeps_ashore(trip):
    trip = await trip.replan("RUNNING_LATE", at=at(1, "13:00"), nextStopKey=trip.stops("Transfer")[0]["key"])
    assert await nights(trip) == ["Ha Long", "Ha Long"]
    assert all(starts(visit).date() == ends(visit).date() for visit in trip.stops("Visit"))


async def test_a_flight_at_dawn_takes_the_traveller_off_the_boat(trip):
    trip = await trip.book("FLIGHT", "VN1", startsAt=at(2, "07:00"), startPlace=place("HPH"), endPlace=place("SGN"))
    assert overlaps(trip) == [] and not trip.messages("BOOKING_HARD_TO_REACH")
    assert "On board" not in (await nights(trip))[0]


async def test_booking_the_planned_cruise_changes_no_earlier_day(traveller):
    trip = await traveller.plan("Hà Nội", "Hạ Long", days=4)
    cruise = trip.visit(BAY)
    pier, times = {"name": "Tuần Châu", "location": cruise["location"]}, {k: cruise[k] for k in ("startsAt", "endsAt")}
    booked = await trip.book("BOAT", "Ha Long Bay cruise", startPlace=pier, endPlace=pier, **times)
    assert rearranged(trip, booked, [1, 2, 3]) == ["Ha Long Bay"]


async def test_a_notice_says_when_a_booking_takes_the_night_on_board(trip):
    trip = await trip.book(
        "RESTAURANT", "Cua Vàng", startsAt=at(1, "18:30"), startPlace=place("Cua Vàng", 20.96, 107.02)
    )
    assert "Ha Long Bay" in " ".join(trip.messages("NIGHT_ASHORE") + trip.messages("DID_NOT_FIT"))


async def test_a_cancelled_cruise_leaves_its_night_by_the_bay(traveller):
    pier, times = place("Marina", 20.922, 106.99), {"startsAt": at(3, "12:00"), "endsAt": at(4, "11:00")}
    trip = await traveller.plan("Hà Nội", "Hạ Long", days=4)
    trip = await trip.book("BOAT", "Ha Long Bay overnight cruise", startPlace=pier, endPlace=pier, **times)
    trip = await trip.apply((await trip.decide("cancel", trip.stop("cruise")["booking"]["id"]))["proposal"])
    assert "Ha Long" in (await nights(trip))[2]
