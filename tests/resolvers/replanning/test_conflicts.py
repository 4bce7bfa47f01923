"""An estimated journey overlaps nothing, and what cannot be reached says so for as long as that is true."""

from dataclasses import replace

import pytest

from adapters.catalog_files import read_bundled
from db.catalog.edits import load_if_changed
from tests.resolvers.replanning.checks import impossible_legs, overlaps, silent_conflicts
from tests.resolvers.replanning.traveller import Refused, at, custom_stop, minutes, place


def names(pairs):
    return [(a["name"], b["name"]) for a, b in pairs]


@pytest.mark.parametrize("has_a_booking", [True, False])
async def test_a_night_train_leaves_room_for_the_next_mornings_custom_stop(traveller, has_a_booking):
    trip = await traveller.plan("Hà Nội", "Sa Pa", days=5, budgetLevel="LOW")
    trip = await trip.edit(custom_stop("Sunrise", at(5, "06:00"), at(5, "06:30"), trip.days[-1]["start"]))
    if has_a_booking:
        trip = await trip.book("RESTAURANT", "Nhà hàng Sen", startsAt=at(1, "19:00"))
    trip = await trip.replan(request={"days": 6})  # left to itself, it would take the train a night later
    assert trip.stop("Sunrise")["startsAt"] == at(5, "06:00:00+07:00")
    assert (names(overlaps(trip)), silent_conflicts(trip)) == ([], [])


@pytest.mark.parametrize(
    ("destinations", "days", "day", "field"),
    [
        pytest.param(["Sa Pa"], 3, 3, (22.666, 106.258), id="a drive and the dinner before"),
        pytest.param(["Hà Giang", "Cao Bằng"], 5, 3, (17.47, 106.6), id="a flight and the dinner before"),
        pytest.param(["Hà Nội", "Sa Pa"], 5, 4, (22.3345, 103.8425), id="a night train and the booking"),
    ],
)
async def test_the_way_to_a_booking_at_dawn_overlaps_nothing(traveller, destinations, days, day, field):
    trip = await traveller.plan(*destinations, days=days)
    times = {"startsAt": at(day, "05:47"), "endsAt": at(day, "07:30")}
    trip = await trip.book("ACTIVITY", "Balloon ride", startPlace=place("Field", *field), **times)
    assert trip.stop("Balloon ride")["startsAt"] == at(day, "05:47:00+07:00")
    assert (names(overlaps(trip)), silent_conflicts(trip)) == ([], [])


@pytest.fixture
async def rushed(traveller):
    """Its second day has two bookings that are 12 km and 5 minutes apart."""
    trip = await traveller.plan("Huế", days=4)
    town, beach = place("Studio", 16.46, 107.59), place("Beach", 16.56, 107.64)
    trip = await trip.book("ACTIVITY", "Yoga", startsAt=at(2, "09:00"), endsAt=at(2, "10:00"), startPlace=town)
    return await trip.book("ACTIVITY", "Surfing", startsAt=at(2, "10:05"), endsAt=at(2, "12:00"), startPlace=beach)


async def book_a_table(trip):
    return await trip.book("RESTAURANT", "Sen", startsAt=at(4, "19:00"), startPlace=place("Sen", 16.46, 107.59))


async def remove_a_visit(trip):
    return await trip.edit({"removeStop": trip.stops("Visit")[-1]["key"]})


async def optimize(trip):
    return await trip.replan()


@pytest.mark.parametrize("change", [book_a_table, remove_a_visit, optimize])
async def test_a_booking_stays_hard_to_reach_through_other_changes(rushed, change):
    trip = await change(rushed)
    assert names(impossible_legs(trip)) == [("Yoga", "Surfing")]
    assert ["Surfing" in message for message in trip.messages("BOOKING_HARD_TO_REACH")] == [True]


async def test_the_notice_goes_with_its_cause(rushed):
    trip = await rushed.apply((await rushed.decide("cancel", rushed.stop("Yoga")["booking"]["id"]))["proposal"])
    assert (impossible_legs(trip), trip.messages("BOOKING_HARD_TO_REACH")) == ([], [])


async def test_a_copy_says_what_cannot_be_reached_in_it(rushed):
    copy = await rushed.copy()
    assert names(impossible_legs(copy)) == [("Yoga", "Surfing")]
    assert ["Surfing" in message for message in copy.messages("HARD_TO_REACH")] == [True]
    assert not [notice for notice in copy.notices if notice["code"].startswith("BOOKING_")]


async def test_a_restored_version_says_so_of_a_booking_that_was_cancelled_since(rushed):
    trip = await rushed.apply((await rushed.decide("cancel", rushed.stop("Yoga")["booking"]["id"]))["proposal"])
    trip = await trip.restore(rushed.version)
    assert (trip.stop("Yoga")["type"], names(impossible_legs(trip))) == ("CustomStop", [("Yoga", "Surfing")])
    assert ["Surfing" in message for message in trip.messages("BOOKING_HARD_TO_REACH")] == [True]


async def test_a_copy_does_not_repeat_the_news_of_a_change(traveller):
    trip = await (await traveller.plan("Huế", days=2)).replan()
    assert trip.messages("NOTHING_TO_CHANGE")
    assert (await trip.copy()).notices == [notice for notice in trip.notices if notice["code"] != "NOTHING_TO_CHANGE"]


async def test_a_trip_whose_destination_left_the_catalog_is_copied_and_restored_but_not_changed(traveller, database):
    trip, bundled = await traveller.plan("Hội An", days=2), read_bundled()
    others = tuple(place for place in bundled.destinations if place.id != "dest_hoi-an")
    await load_if_changed(database, "without Hội An", lambda: replace(bundled, destinations=others))
    assert (await trip.copy()).notices == trip.notices
    restored = await trip.restore(1)
    assert restored.days == trip.days
    with pytest.raises(Refused, match="NOT_FOUND: The catalog no longer lists one of"):
        await remove_a_visit(restored)


async def test_a_notice_gives_its_day_and_its_stop(rushed):
    visit = max(rushed.stops("Visit", day=3), key=minutes)
    trip = await rushed.edit({"setDuration": {"stopKey": visit["key"], "minutes": 5}})
    notices = (await trip.read("itinerary { notices { code day stopKey } }"))["itinerary"]["notices"]
    assert {"code": "BOOKING_HARD_TO_REACH", "day": 2, "stopKey": trip.stop("Surfing")["key"]} in notices
    assert {"code": "SHORT_VISIT", "day": 3, "stopKey": visit["key"]} in notices
    assert {"code": "WEATHER_FROM_CLIMATE", "day": None, "stopKey": None} in notices


@pytest.mark.parametrize(("clock", "is_too_early"), [("02:00", True), ("11:00", False)])
async def test_a_night_between_two_far_cities_is_a_flight_that_may_be_too_tight(traveller, clock, is_too_early):
    bar = custom_stop("Bar", at(1, "22:00"), at(1, "23:50"), {"lat": 21.03, "lng": 105.85})
    market = custom_stop("Market", at(2, clock), at(2, "12:00"), {"lat": 10.77, "lng": 106.7})
    trip = await (await traveller.create()).edit(bar, market)
    assert ["Market" in message for message in trip.messages("FLIGHT_ASSUMED")] == [True]
    assert ["Market" in message for message in trip.messages("HARD_TO_REACH")] == [True] * is_too_early
