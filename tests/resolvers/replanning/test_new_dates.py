from tests.resolvers.replanning.checks import rearranged
from tests.resolvers.replanning.traveller import at, custom_stop, minutes, on


async def test_a_must_visit_of_a_day_that_is_cut_takes_the_place_of_other_visits(traveller):
    musts = ["site_pho-co-hoi-an", "site_my-son"]
    trip = await traveller.plan("Hội An", days=3, mustVisitSiteIds=musts)
    kept = next(day for day in (1, 2, 3) if not any(trip.visit(id) in trip.stops(day=day) for id in musts))
    trip = await trip.edit({"setDates": {"startDate": on(kept), "endDate": on(kept)}})
    assert any(map(trip.visit, musts))


async def test_no_dinner_is_planned_after_the_way_home(traveller):
    trip = await traveller.plan("Hội An", origin="Đà Nẵng")
    trip = await trip.edit({"setDates": {"startDate": on(1), "endDate": on(2)}})
    assert trip.stops()[-1]["type"] == "Transfer"


async def test_a_site_that_is_closed_on_its_new_date_is_said_to_be(traveller):
    museum = "site_bao-tang-dan-toc-hoc-viet-nam"
    trip = await traveller.plan("Hà Nội", days=1, mustVisitSiteIds=[museum])
    monday = await trip.edit({"setDates": {"startDate": on(7)}})
    [told] = [message for message in monday.messages("DID_NOT_FIT") if trip.visit(museum)["name"] in message]
    assert told.startswith("Closed on the new date")


async def test_an_added_first_day_with_only_the_journey_is_said_to_be_empty(traveller):
    trip = await traveller.plan("Cần Thơ", days=2, origin="Sài Gòn")
    trip = await trip.edit({"setDates": {"startDate": on(0), "endDate": on(2)}})
    assert ([stop["type"] for stop in trip.stops(day=1)], len(trip.messages("EMPTY_DAYS"))) == (["Transfer"], 1)


async def test_cutting_the_first_day_names_a_stop_at_home_and_a_cruise_and_moves_neither(traveller):
    trip = await traveller.plan("Hạ Long", origin="Hà Nội")
    trip = await trip.edit(custom_stop("Coffee", at(1, "06:45"), at(1, "07:15")))
    trip = await trip.edit({"setDates": {"startDate": on(2), "endDate": on(3)}})
    [told] = trip.messages("DID_NOT_FIT")
    assert ("Coffee" in told, "Ha Long Bay" in told, trip.visit("site_vinh-ha-long")) == (True, True, None)


async def test_a_day_that_is_over_the_pace_takes_in_no_visit_of_a_day_that_is_cut(traveller):
    trip = await traveller.plan("Huế", days=2, pace="RELAXED")
    trip = await trip.edit({"moveStop": {"stopKey": min(trip.stops("Visit", day=2), key=minutes)["key"], "day": 1}})
    assert trip.messages("OVER_PACE")
    cut = await trip.edit({"setDates": {"startDate": on(1), "endDate": on(1)}})
    assert rearranged(trip, cut, days=[1]) == []
