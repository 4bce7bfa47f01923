import pytest

from tests.resolvers.replanning.traveller import Refused, at


async def test_lunch_is_taken_on_a_drive_that_now_passes_its_hours(traveller):
    trip = await traveller.plan("Mộc Châu", days=2, origin="Hà Nội", travelMode="CAR")
    drive = trip.stops("Transfer")[0]
    late = await trip.replan("RUNNING_LATE", at=at(1, "10:30"), nextStopKey=drive["key"])
    assert late.stops("Transfer")[0]["startsAt"] >= at(1, "10:30")
    assert not late.messages("MEAL_MISSING")


async def test_one_who_is_still_where_a_drive_sets_out_has_it_ahead(traveller):
    trip = await traveller.plan("Ninh Bình", days=2, origin="Hà Nội", travelMode="CAR")
    drive = trip.stops("Transfer")[0]
    late = await trip.replan("RUNNING_LATE", at=drive["endsAt"], location=trip.days[0]["start"])
    assert late.stops("Transfer")[0]["startsAt"] >= drive["endsAt"]


async def test_a_flight_is_a_notice_while_it_can_be_caught_and_then_a_refusal_with_the_true_time(traveller):
    ends = {"startPlace": {"name": "SGN"}, "endPlace": {"name": "SIN"}}
    trip = await traveller.plan("Hồ Chí Minh", days=2)
    trip = await trip.book("FLIGHT", "SQ185", startsAt=at(2, "19:40"), **ends)
    in_town = {"location": {"lat": 10.776, "lng": 106.7}}
    proposal = await trip.propose("RUNNING_LATE", at=at(2, "17:30"), **in_town)
    assert "BOOKING_HARD_TO_REACH" in [notice["code"] for notice in proposal["notices"]]
    with pytest.raises(Refused, match=r"cannot be reached before 19:[45]"):
        await trip.propose("RUNNING_LATE", at=at(2, "19:20"), **in_town)


async def test_a_train_can_be_caught_until_it_leaves(traveller):
    times = {"startsAt": at(2, "14:25"), "endsAt": at(2, "17:40")}
    trip = await traveller.plan("Huế", "Đà Nẵng", days=4)
    trip = await trip.book("TRAIN", "HD3", startPlace={"name": "Ga Huế"}, endPlace={"name": "Ga Đà Nẵng"}, **times)
    station = trip.stop("HD3")["origin"]["location"]
    near = station | {"lat": station["lat"] + 0.002}
    proposal = await trip.propose("RUNNING_LATE", at=at(2, "14:18"), location=near)
    assert "BOOKING_HARD_TO_REACH" in [notice["code"] for notice in proposal["notices"]]
    with pytest.raises(Refused, match="cannot be reached before 14:2"):
        await trip.propose("RUNNING_LATE", at=at(2, "14:24"), location=near)


async def test_a_close_call_is_told_through_later_edits_and_a_worse_delay_is_refused(traveller):
    ends = {"startPlace": {"name": "HAN"}, "endPlace": {"name": "SIN"}}
    trip, lake = await traveller.plan("Hà Nội", days=2), {"lat": 21.0287, "lng": 105.852}
    trip = await trip.book("FLIGHT", "Home", startsAt=at(2, "18:30"), endsAt=at(2, "23:00"), **ends)
    trip = await trip.replan("RUNNING_LATE", at=at(2, "15:45"), location=lake)
    trip = await trip.edit({"lockStop": trip.stops("Visit", day=1)[0]["key"]})
    assert ["Home" in message for message in trip.messages("BOOKING_HARD_TO_REACH")] == [True]
    assert trip.days[1]["timeZone"] == "Asia/Ho_Chi_Minh"  # and not that of where the flight lands
    with pytest.raises(Refused, match="too late to check in"):
        await trip.propose("RUNNING_LATE", at=at(2, "17:30"), location=lake)
