"""OPTIMIZE changes what it was asked to, and little else."""

import pytest

from domain.itinerary.limits import PACE
from domain.requests.model import Pace
from tests.resolvers.replanning.checks import overlaps, rearranged, timetable
from tests.resolvers.replanning.traveller import at, custom_stop, minutes, on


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


async def test_new_hours_keep_the_order_of_the_towns(traveller):
    trip = await traveller.plan("Huế", "Phong Nha", days=5)
    later = await trip.replan(request={"arrivalTime": "21:30", "departureTime": "07:00"})
    assert all("Phong Nha by" in stop["name"] for each in (trip, later) for stop in each.stops("Transfer")[-1:])
    assert len(later.stops("Transfer")) == len(trip.stops("Transfer")) == 1


async def test_to_ask_for_the_visits_that_a_plan_has_changes_nothing(traveller):
    trip = await traveller.plan("Hà Nội", "Ninh Bình", days=4, pace="PACKED")
    again = await trip.replan(request={"mustVisitSiteIds": [visit["site"]["id"] for visit in trip.stops("Visit")]})
    assert again.days == trip.days


async def test_a_trip_that_is_cut_short_on_a_travel_day_still_goes_home_and_can_be_planned_anew(traveller):
    trip = await traveller.plan("Huế", "Hội An", days=6, origin="Hồ Chí Minh", startDate="2041-05-07")
    moves_on = trip.stops("Transfer")[1]["startsAt"][:10]
    short = await trip.edit({"setDates": {"startDate": "2041-05-07", "endDate": moves_on}})
    assert len(short.stops("Transfer")) == 3 and overlaps(short) == []
    arrives = short.stops("Transfer")[1]["startsAt"]
    is_seen = any(visit["startsAt"] > arrives for visit in short.stops("Visit"))
    assert bool(short.messages("DESTINATION_UNSEEN")) != is_seen
    assert not (await short.replan()).messages("DESTINATION_UNSEEN")


async def test_a_day_that_no_longer_goes_home_gets_its_dinner_and_the_new_last_day_is_said_to_be_empty(traveller):
    trip = await traveller.plan("Mũi Né", days=2, origin="Hồ Chí Minh")
    trip = await trip.edit({"setDates": {"startDate": on(1), "endDate": on(3)}})
    assert trip.stops("Meal", day=2)[-1]["kind"] == "DINNER"
    assert trip.messages("EMPTY_DAYS") and not trip.messages("MEAL_DOES_NOT_FIT")


@pytest.mark.parametrize("change", [{"startDate": on(8)}, {"people": 4}, {"language": "VI"}])
async def test_a_request_with_the_same_tastes_keeps_each_day(traveller, change):
    def by_the_clock(trip):
        return [[(visit["key"], visit["startsAt"][11:]) for visit in trip.stops("Visit", day=day)] for day in (1, 2, 3)]

    trip = await traveller.plan("Hội An")
    assert by_the_clock(await trip.replan(request=change)) == by_the_clock(trip)


async def test_a_long_stop_of_the_travellers_own_fills_its_day(traveller):
    trip = await traveller.plan("Hồ Chí Minh")
    clear = [{"removeStop": stop["key"]} for stop in trip.stops("Visit", "Meal", day=2)]
    trip = await (await trip.edit(*clear, custom_stop("Conference", at(2, "09:00"), at(2, "16:30")))).replan()
    assert len(trip.stops("Visit", day=2)) <= 1 and not trip.messages("LIGHT_DAY")


async def test_a_new_diet_changes_only_the_meals(traveller):
    food_walks = ["site_dao-an-toi-nha-trang", "site_dao-an-sang-xom-moi"]  # which are meals
    before = await traveller.plan("Nha Trang", days=4, avoidSiteIds=food_walks)
    after = await before.replan(request={"vegetarian": True})

    def visits(trip, day=None):
        return {visit["key"] for visit in trip.stops("Visit", day=day)}

    def load(day):
        rides = sum(stop["leg"]["minutes"] for stop in before.stops(day=day) if stop["leg"])
        return rides + sum(map(minutes, before.stops("Visit", day=day)))

    # On a day that is at the limit of its pace, the ride to another restaurant may move a visit to another day.
    with_room = [day for day in (1, 2, 3, 4) if load(day) < PACE[Pace.MODERATE].minutes - 20]
    assert visits(after) == visits(before) and with_room
    assert all(visits(after, day) >= visits(before, day) for day in with_room)


async def test_it_adds_nothing_to_a_day_that_a_locked_visit_fills(traveller):
    outings = {"mustVisitSiteIds": ["site_vinh-nha-trang", "site_vinwonders-nha-trang"]}
    # A vegetarian's dinner takes no ride.
    trip = await traveller.plan("Nha Trang", days=4, startDate="2041-07-09", vegetarian=True, **outings)
    long = [visit["key"] for visit in trip.stops("Visit") if minutes(visit) > 300]
    trip = await trip.edit(*({"lockStop": key} for key in long))
    for interest in ("MUSEUM", "HISTORY", "SPIRITUAL"):
        trip = await trip.replan(request={"pace": "RELAXED", "interests": [interest]})
        assert (len(long), trip.messages("OVER_PACE")) == (2, [])


async def test_it_brings_a_lunch_that_an_edit_pushed_back_into_its_hours(traveller):
    trip = await traveller.plan("Đà Lạt")
    lunch = trip.stops("Meal", day=2)[0]
    later = ({"removeStop": visit["key"]} for visit in trip.stops("Visit", day=2) if visit["endsAt"] > lunch["endsAt"])
    trip = await trip.edit(*later, custom_stop("Call", at(2, "08:00"), at(2, "10:30")))
    assert trip.messages("ODD_MEALTIME")
    assert (await trip.replan()).messages("ODD_MEALTIME") == []


async def test_it_finds_restaurants_again_for_meals_that_lost_theirs_over_tet(traveller):
    trip = await traveller.plan("Sài Gòn", startDate="2041-01-18")
    for start in ("2041-02-01", "2041-01-18"):
        trip = await trip.edit({"setDates": {"startDate": start}})
    before, after = (
        [meal for meal in each.stops("Meal") if "nearby" in meal["name"]] for each in (trip, await trip.replan())
    )
    assert len(after) < len(before) / 2
