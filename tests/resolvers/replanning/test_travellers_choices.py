"""What the traveller added, moved or resized outlasts a replan, or a notice says why not."""

import pytest

from tests.resolvers.replanning.checks import is_named, rearranged
from tests.resolvers.replanning.traveller import at, custom_stop, minutes, on

MINOR_SITE = "site_van-thanh-hue"  # outdoors, and of too little prominence for any plan to choose it


async def optimize(trip):
    return await trip.replan()


async def book_a_hotel(trip):
    hotel = {"name": "Lotus Hotel", "location": {"lat": 16.4702, "lng": 107.5948}}
    return await trip.book("LODGING", "Lotus Hotel", startDate=on(1), endDate=on(3), startPlace=hotel)


@pytest.fixture
async def trip(traveller):
    return await traveller.plan("Huế")


@pytest.mark.parametrize("replan", [optimize, book_a_hotel])
async def test_an_added_visit_stays(trip, replan):
    assert not trip.visit(MINOR_SITE)
    trip = await replan(await trip.edit({"addVisit": {"siteId": MINOR_SITE}}))
    assert trip.visit(MINOR_SITE)


@pytest.mark.parametrize("replan", [optimize, book_a_hotel])
async def test_a_moved_visit_stays_on_its_day(trip, replan):
    tomb = trip.visit("site_lang-khai-dinh")
    day = 3 if tomb["startsAt"].startswith(on(2)) else 2
    trip = await replan(await trip.edit({"moveStop": {"stopKey": tomb["key"], "day": day}}))
    assert trip.visit("site_lang-khai-dinh")["startsAt"][:10] == on(day)


@pytest.mark.parametrize("replan", [optimize, book_a_hotel])
async def test_a_resized_visit_keeps_its_length(trip, replan):
    key = trip.visit("site_dai-noi-hue")["key"]
    trip = await replan(await trip.edit({"setDuration": {"stopKey": key, "minutes": 100}}))
    assert minutes(trip.visit("site_dai-noi-hue")) == 100


async def test_rain_keeps_an_added_visit_or_says_that_it_could_not(trip):
    trip = await trip.edit({"addVisit": {"siteId": MINOR_SITE}})
    added = trip.visit(MINOR_SITE)
    trip = await trip.replan("RAINY_DAY", date=added["startsAt"][:10])
    assert trip.visit(MINOR_SITE) or is_named(added["name"], trip.proposal_notices)


async def test_a_notice_names_an_added_visit_that_new_plans_leave_behind(trip):
    trip = await trip.edit({"addVisit": {"siteId": MINOR_SITE}})
    added = trip.visit(MINOR_SITE)
    trip = await trip.replan(request={"destinations": ["Phú Quốc"]})
    assert not trip.visit(MINOR_SITE)
    assert is_named(added["name"], trip.proposal_notices)


async def test_a_site_that_is_added_beside_a_ticket_for_it_stays(trip):
    citadel = trip.visit("site_dai-noi-hue")
    ticket = {"name": citadel["name"], "location": citadel["location"]}
    trip = await trip.book("ACTIVITY", citadel["name"], startDate=on(1), startPlace=ticket)
    clear = [{"removeStop": visit["key"]} for visit in trip.stops("Visit", day=3)]
    trip = await trip.edit(*clear, {"addVisit": {"siteId": "site_dai-noi-hue", "day": 3, "position": 0}})
    trip = await trip.replan("RUNNING_LATE", at=at(3, "08:45"))
    assert trip.visit("site_dai-noi-hue")["startsAt"][:10] == on(3)


@pytest.mark.parametrize("replan", [optimize, book_a_hotel])
async def test_a_removed_meal_stays_out(trip, replan):
    dinner = trip.stops("Meal", day=1)[-1]
    trip = await replan(await trip.edit({"removeStop": dinner["key"]}))
    assert [meal["kind"] for meal in trip.stops("Meal", day=1)] == ["LUNCH"]
    assert trip.messages("MEAL_MISSING")


async def test_a_day_that_was_cleared_is_planned_with_its_meals(trip):
    trip = await trip.edit(*({"removeStop": stop["key"]} for stop in trip.stops("Visit", "Meal", day=2)))
    trip = await trip.replan(date=on(2))
    inside = [kind for visit in trip.stops("Visit", day=2) for kind in visit["includedMeals"]]
    assert sorted([*inside, *(meal["kind"] for meal in trip.stops("Meal", day=2))]) == ["DINNER", "LUNCH"]


@pytest.mark.parametrize("replan", [optimize, book_a_hotel])
async def test_a_day_keeps_the_wishes_that_were_made_for_it_alone(trip, replan):
    easy = await trip.replan(date=on(2), request={"pace": "RELAXED", "dayStart": "10:00"})
    assert len(easy.stops("Visit", day=2)) < len(trip.stops("Visit", day=2))
    later = await replan(easy)
    assert rearranged(easy, later, [2]) == [] and later.stops(day=2)[0]["startsAt"] >= at(2, "10:00")
    assert len((await later.replan(date=on(2))).stops("Visit", day=2)) > len(easy.stops("Visit", day=2))


async def test_a_stop_of_ones_own_in_the_place_of_a_dinner_is_no_missing_meal(trip):
    without = await trip.edit({"removeStop": trip.stops("Meal", day=1)[-1]["key"]})
    later = ({"removeStop": stop["key"]} for stop in without.stops(day=1) if stop["endsAt"] > at(1, "18:30"))
    party = await without.edit(*later, custom_stop("Birthday dinner", at(1, "19:00"), at(1, "21:00")))
    assert (len(without.messages("MEAL_MISSING")), party.messages("MEAL_MISSING")) == (1, [])


async def test_a_meal_without_a_restaurant_does_not_stay_by_visits_that_are_gone(traveller):
    sites = ("site_bai-sao-phu-quoc", "site_nha-tu-phu-quoc")
    trip = await traveller.plan("Phú Quốc", days=1, mustVisitSiteIds=sites)
    trip = await trip.edit({"setRestaurant": {"stopKey": trip.stops("Meal")[0]["key"], "restaurantId": None}})
    for visit in trip.stops("Visit"):
        trip = await trip.edit({"removeStop": visit["key"]})
    assert trip.stops("Meal")[0]["location"] == trip.days[0]["start"]


async def test_an_early_stop_with_no_place_comes_before_that_days_drive(traveller):
    trip = await traveller.plan("Huế", "Hội An")
    [day] = [day["number"] for day in trip.days if trip.stops("Transfer", day=day["number"])]
    trip = await (await trip.edit(custom_stop("Call home", at(day, "06:45"), at(day, "07:00")))).replan()
    assert trip.stops(day=day)[0]["name"] == "Call home"


async def test_a_part_that_is_added_by_itself_does_not_take_the_place_of_its_whole(traveller):
    trip = await (await traveller.plan("Hội An")).edit({"addVisit": {"siteId": "site_bao-tang-gom-su-mau-dich"}})
    trip = await trip.replan(request={"pace": "PACKED"})
    sites = [visit["site"]["id"] for visit in trip.stops("Visit")]
    assert {"site_pho-co-hoi-an", "site_bao-tang-gom-su-mau-dich"} <= set(sites)
    assert trip.messages("VISITED_TWICE") == []


async def test_two_rests_become_one_when_the_visits_between_them_go(traveller):
    trip = await traveller.plan("Huế", constraints=["CHILD_FRIENDLY"])
    besides_visits = {
        day: [stop["type"] for stop in trip.stops(day=day) if stop["type"] != "Visit"] for day in (1, 2, 3)
    }
    day = next(day for day, types in besides_visits.items() if types == ["Meal", "Rest", "Rest", "Meal"])
    trip = await trip.edit(*({"removeStop": visit["key"]} for visit in trip.stops("Visit", day=day)))
    assert [stop["type"] for stop in trip.stops(day=day)] == ["Meal", "Rest", "Meal"]


async def test_a_lunch_beside_a_visit_that_includes_one_is_a_second_lunch(traveller):
    trip = await traveller.plan("Đà Nẵng", mustVisitSiteIds=["site_ba-na-hills"])
    [day] = [day["number"] for day in trip.days if trip.visit("site_ba-na-hills") in day["stops"]]
    assert len((await trip.edit({"addMeal": {"day": day, "kind": "LUNCH"}})).messages("MEAL_TWICE")) == 1
