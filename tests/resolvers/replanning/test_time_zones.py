"""A booked flight takes the traveller to another clock."""

import pytest

from tests.resolvers.replanning.checks import silent_conflicts
from tests.resolvers.replanning.traveller import at, custom_stop, ends, on, place, starts


@pytest.mark.parametrize(
    ("zone", "start", "leaves", "end", "lands", "hotel"),
    [
        ("Asia/Seoul", "ICN", "00:50", "SFO", "18:30", (37.787, -122.408)),
        ("Australia/Sydney", "SYD", "07:00", "HNL", "19:50", (21.292, -157.843)),
    ],
)
async def test_a_check_in_follows_a_flight_that_lands_on_the_day_before_it_left(
    traveller, zone, start, leaves, end, lands, hotel
):
    trip = await traveller.create(days=5, timeZone=zone)
    times = {"startsAt": at(3, leaves), "endsAt": at(2, lands)}
    trip = await trip.book("FLIGHT", "XY 12", startPlace=place(start), endPlace=place(end), **times)
    trip = await trip.book(
        "LODGING", "Bay Hotel", startDate=on(2), endDate=on(5), startPlace=place("Bay Hotel", *hotel)
    )
    check_in = trip.stop("Bay Hotel")
    assert starts(check_in) > ends(trip.stop("XY 12"))
    assert check_in["startsAt"][:10] == on(2)
    assert (trip.messages("BOOKING_HARD_TO_REACH"), silent_conflicts(trip)) == ([], [])


@pytest.mark.parametrize(
    ("zone", "start", "end", "lands", "offset_before", "offset_after"),
    [
        ("Europe/Berlin", "FRA", "SIN", at(3, "06:50"), "+01:00", "+08:00"),
        ("Asia/Ho_Chi_Minh", "SGN", "DEL", at(2, "15:10"), "+07:00", "+05:30"),
    ],
)
async def test_a_stop_with_no_location_goes_by_the_clock_of_where_the_traveller_then_is(
    traveller, zone, start, end, lands, offset_before, offset_after
):
    trip = await traveller.create(days=4, timeZone=zone)
    trip = await trip.book(
        "FLIGHT", "XY 25", startPlace=place(start), endPlace=place(end), startsAt=at(2, "11:40"), endsAt=lands
    )
    trip = await trip.edit(*(custom_stop("Tea", at(day, "16:00"), at(day, "17:00")) for day in (1, 3, 4)))
    assert [stop["startsAt"] for stop in trip.stops("CustomStop")] == [
        at(1, f"16:00:00{offset_before}"),
        at(3, f"16:00:00{offset_after}"),
        at(4, f"16:00:00{offset_after}"),
    ]
