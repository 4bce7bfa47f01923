"""Plans around confirmed bookings."""

from datetime import datetime

import pytest

from tests.adapters.exports.readers import calendar_of
from tests.resolvers.replanning.checks import overlaps, rearranged, silent_conflicts
from tests.resolvers.replanning.traveller import at, ends, minutes, on, place, starts


@pytest.mark.parametrize("destination", ["Hà Nội", "Huế", "Sài Gòn"])
async def test_a_hotel_near_the_base_changes_little_but_the_legs(traveller, destination):
    before = await traveller.plan(destination)
    base = before.days[0]["end"]
    hotel = place("Lotus Hotel", base["lat"] + 0.0027, base["lng"])  # 300 m north
    after = await before.book("LODGING", "Lotus Hotel", startDate=on(1), endDate=on(3), startPlace=hotel)
    assert after.days[0]["end"] == pytest.approx(hotel["location"])
    assert len(rearranged(before, after)) <= 2  # the check-in may take a visit's place


@pytest.mark.parametrize("when", [{"startDate": "2041-04-15"}, {"startsAt": "2041-04-15T09:00"}], ids=str)
async def test_a_rental_far_along_a_circuit_gets_a_proposal_or_a_notice(traveller, when):
    trip = await traveller.plan("Hà Giang", days=4, startDate="2041-04-15")
    rental = await trip.add_booking("RENTAL", "Motorbike", startPlace=place("Shop", 23.0642, 105.0008), **when)
    confirmed = await trip.decide("confirm", rental)
    if confirmed["proposal"]:
        trip = await trip.apply(confirmed["proposal"])
        assert rental in [stop["booking"]["id"] for stop in trip.stops("BookedStop")]
        assert silent_conflicts(trip) == []
    else:
        assert [notice["code"] for notice in confirmed["notices"]] == ["NO_PROPOSAL"]


@pytest.mark.parametrize(
    ("destination", "days", "airport", "leaves", "lands"),
    [("Sài Gòn", 3, "SGN", "00:05", "03:10"), ("Nha Trang", 2, "CXR", "01:30", "04:45")],
)
async def test_a_flight_home_just_after_the_last_midnight_is_planned(
    traveller, destination, days, airport, leaves, lands
):
    trip = await traveller.plan(destination, days=days)
    times = {"startsAt": at(days + 1, leaves), "endsAt": at(days + 1, lands)}
    trip = await trip.book("FLIGHT", "SQ 191", startPlace=place(airport), endPlace=place("SIN"), **times)
    assert (trip.stops()[-1]["name"], trip.stops()[-1]["startsAt"]) == ("SQ 191", f"{times['startsAt']}:00+07:00")
    assert trip.stops("Visit", day=days)
    assert silent_conflicts(trip) == []


@pytest.mark.parametrize("by_hand", [False, True], ids=["planned", "by hand"])
async def test_a_rental_is_returned_in_the_plan_and_in_the_calendar(traveller, by_hand):
    trip = await (traveller.create() if by_hand else traveller.plan("Đà Lạt"))
    shop, due = place("Shop", 11.9431, 108.4372), datetime.fromisoformat(at(3, "16:30+07:00"))
    trip = await trip.book("RENTAL", "Vespa", startsAt=at(1, "08:30"), endsAt=at(3, "16:30"), startPlace=shop)
    pick_up, *returns = trip.stops("BookedStop")
    assert pick_up["startsAt"] == at(1, "08:30:00+07:00")
    assert [due in (starts(stop), ends(stop)) for stop in returns] == [True]
    assert overlaps(trip) == []
    events = [event for event in await calendar(trip) if "Vespa" in event.summary.value]
    assert any(due in (event.dtstart.value, event.dtend.value) for event in events)


@pytest.mark.parametrize(
    ("zone", "start", "end", "leaves", "lands"),
    [("Europe/Berlin", "FRA", "SGN", "13:55", "07:05"), ("Europe/Amsterdam", "AMS", "BKK", "12:15", "05:40")],
)
async def test_an_overnight_flight_is_no_stay_in_the_calendar(traveller, zone, start, end, leaves, lands):
    trip = await traveller.create(timeZone=zone)
    times = {"startsAt": at(1, leaves), "endsAt": at(2, lands)}
    trip = await trip.book("FLIGHT", "XY 30", startPlace=place(start), endPlace=place(end), **times)
    events = [event for event in await calendar(trip) if "XY 30" in event.summary.value]
    assert [event.dtstart.value for event in events] == [starts(trip.stop("XY 30"))]


async def calendar(trip):
    url = (await trip.read("exportUrl(format: ICS)"))["exportUrl"]
    return calendar_of((await trip.traveller.api.http.get(url)).content).vevent_list


@pytest.mark.parametrize(("kind", "origin", "leaves"), [("FLIGHT", "CDG", "13:10"), ("BUS", "Sa Pa", "23:00")])
async def test_the_day_after_a_night_on_the_way_in_is_a_whole_day(traveller, kind, origin, leaves):
    trip = await traveller.plan("Hà Nội")
    ends = {"startPlace": {"name": origin}, "endPlace": {"name": "HAN" if kind == "FLIGHT" else "Hà Nội"}}
    trip = await trip.book(kind, "Overnight", startsAt=at(0, leaves), endsAt=at(1, "05:50"), **ends)
    assert len(trip.stops("Visit", day=1)) >= 3
    assert [meal["kind"] for meal in trip.stops("Meal", day=1)] == ["LUNCH", "DINNER"]


async def test_a_long_flight_after_the_last_midnight_takes_no_meal_from_the_last_day(traveller):
    ends = {"startPlace": {"name": "HAN"}, "endPlace": {"name": "CDG"}}
    trip = await (await traveller.plan("Hà Nội")).book(
        "FLIGHT", "VN19", startsAt=at(4, "00:40"), endsAt=at(4, "08:10"), **ends
    )
    assert [meal["kind"] for meal in trip.stops("Meal", day=3)] == ["LUNCH", "DINNER"]


async def test_a_proposal_is_titled_in_the_language_of_a_trip_that_was_made_by_hand(traveller):
    trip = await traveller.create()
    booking = await trip.add_booking("ACTIVITY", "Class", startsAt=at(1, "10:00"))
    confirmed = await traveller.mutate("confirmBooking", "proposal { title }", bookingId=booking)
    assert confirmed["proposal"]["title"] == "A plan around your bookings"


async def test_a_table_brings_no_new_visits_into_its_day(traveller):
    trip = await traveller.plan("Hội An", days=2)
    booked = await trip.book("RESTAURANT", "Morning Glory", startsAt=at(1, "19:00"))
    assert {visit["key"] for visit in booked.stops("Visit")} <= {visit["key"] for visit in trip.stops("Visit")}


async def test_a_check_in_moves_nothing_in_a_trip_that_was_made_by_hand(traveller):
    trip = await (await traveller.create()).edit(
        {"addVisit": {"siteId": "site_van-mieu", "day": 1}},
        {"moveStop": {"stopKey": "visit-site_van-mieu", "day": 1, "startsAt": at(1, "13:30")}},
    )
    hotel = {"name": "Metropole", "location": {"lat": 21.0255, "lng": 105.856}}
    booked = await trip.book("LODGING", "Metropole", startDate=on(1), endDate=on(3), startPlace=hotel)
    visit, check_in = booked.stops(day=1)
    assert visit["startsAt"] == trip.stops()[0]["startsAt"] and check_in["type"] == "BookedStop"


async def test_a_ticket_leaves_a_locked_visit_to_its_site_on_another_day(traveller):
    trip = await traveller.plan("Huế")
    citadel = trip.visit("site_dai-noi-hue")
    other_day = on(2) if citadel["startsAt"].startswith(on(1)) else on(1)
    trip = await trip.edit({"lockStop": citadel["key"]})
    trip = await trip.book("ACTIVITY", citadel["name"], startDate=other_day, startPlace={"name": citadel["name"]})
    assert trip.visit("site_dai-noi-hue")["startsAt"] == citadel["startsAt"] and trip.messages("VISITED_TWICE")


async def test_a_visit_that_a_booking_displaces_moves_to_another_day_of_a_trip_that_was_made_by_hand(traveller):
    visits = [("site_van-mieu", 1), ("site_nha-tu-hoa-lo", 1), ("site_chua-tran-quoc", 2)]
    trip = await (await traveller.create(2)).edit(*({"addVisit": {"siteId": id, "day": day}} for id, day in visits))
    trip = await trip.book("ACTIVITY", "Class", startsAt=at(1, "08:00"), endsAt=at(1, "17:00"))
    assert len(trip.stops("Visit", day=2)) == 3 and len(trip.messages("CHOICE_MOVED")) == 2


async def test_a_cancelled_flight_from_abroad_takes_its_airport_and_its_transfer_with_it(traveller):
    before, times = await traveller.plan("Hà Giang", days=4), {"startsAt": at(1, "07:00"), "endsAt": at(1, "09:00")}
    trip = await before.book("FLIGHT", "In", startPlace={"name": "BKK"}, endPlace={"name": "HAN"}, **times)
    assert [stop["type"] for stop in trip.stops(day=1)[:2]] == ["BookedStop", "Transfer"]
    trip = await trip.apply((await trip.decide("cancel", trip.stop("In")["booking"]["id"]))["proposal"])
    assert trip.days[0]["start"]["lat"] > 22
    assert trip.messages("IMPOSSIBLE_LEG") == []


async def test_a_check_in_waits_for_a_visit_that_the_traveller_lengthened(traveller):
    trip = await traveller.plan("Huế", "Hội An", days=5, startDate="2041-08-06")
    citadel = trip.visit("site_dai-noi-hue")
    moved = {"moveStop": {"stopKey": citadel["key"], "day": 2, "position": 0}}
    others = ({"removeStop": visit["key"]} for visit in trip.stops("Visit", day=2) if visit != citadel)
    trip = await trip.edit(*others, moved, {"setDuration": {"stopKey": citadel["key"], "minutes": 240}})
    hotel = {"startDate": "2041-08-07", "endDate": "2041-08-10", "startPlace": place("Riverside", 15.8775, 108.336)}
    trip = await trip.book("LODGING", "Riverside", **hotel)
    assert trip.visit("site_dai-noi-hue") in trip.stops(day=2)
    assert trip.stop("Check in")["startsAt"] > "2041-08-07T16:00:00+07:00"


async def test_a_booking_far_from_the_trip_says_so(traveller):
    trip = await traveller.plan("Hội An")
    near = await trip.book("RESTAURANT", "Sen", startsAt=at(1, "19:00"), startPlace=place("Sen", 15.879, 108.33))
    far = await near.book("RESTAURANT", "Pizza", startsAt=at(2, "19:00"), startPlace=place("Pizza", 21.029, 105.849))
    assert ["Pizza" in message and "Hanoi" in message for message in far.messages("BOOKING_FAR_AWAY")] == [True]


@pytest.mark.parametrize(
    ("day", "mine", "theirs"), [(1, ("HAN", "SGN"), ("SIN", "SGN")), (3, ("SGN", "HAN"), ("SGN", "SIN"))]
)
async def test_a_second_arrival_or_departure_is_a_companions(traveller, day, mine, theirs):
    trip = await traveller.plan("Sài Gòn")
    for title, hour, (start, end) in (("Mine", 10, mine), ("Theirs", 17, theirs)):
        before, times = trip, {"startsAt": at(day, f"{hour}:00"), "endsAt": at(day, f"{hour + 3}:00")}
        ends = {"startPlace": {"name": start}, "endPlace": {"name": end}}
        trip = await trip.book("FLIGHT", title, **ends, **times)
    assert trip.days == before.days
    assert ["Theirs" in message for message in trip.messages("BOOKING_ALONGSIDE")] == [True]


async def test_a_ride_across_town_does_not_become_a_transfer(traveller):
    request = {"days": 5, "startDate": "2041-06-13", "people": 4, "constraints": ["CHILD_FRIENDLY"]}
    trip = await traveller.plan("Đà Nẵng", "Hội An", **request)
    for leaves, lands, start, end in (("13T09:30", "13T10:50", "HAN", "DAD"), ("17T16:00", "17T17:20", "DAD", "HAN")):
        flight = {"startPlace": {"name": start}, "endPlace": {"name": end}}
        flight |= {"startsAt": f"2041-06-{leaves}", "endsAt": f"2041-06-{lands}"}
        confirmed = await trip.decide("confirm", await trip.add_booking("FLIGHT", start, **flight))
    trip = await trip.apply(confirmed["proposal"])
    assert min(map(minutes, trip.stops("Transfer"))) > 15


async def test_a_day_takes_in_what_a_flight_displaces_only_within_its_pace(traveller):
    trip = await traveller.plan("Hội An", startDate="2041-06-25")
    flight = {"startPlace": {"name": "DAD"}, "endPlace": {"name": "HAN"}}
    trip = await trip.book("FLIGHT", "Home", startsAt="2041-06-27T12:30", endsAt="2041-06-27T13:50", **flight)
    assert trip.messages("OVER_PACE") == []
