import pytest

from tests.resolvers.replanning.traveller import Refused, at, custom_stop, minutes, starts


async def test_a_flight_takes_as_long_in_the_editor_as_in_the_planner(traveller):
    planned = await traveller.plan("Hà Nội", "Đà Nẵng", days=4, constraints=["ELDERLY_FRIENDLY"])
    [flight] = [stop for stop in planned.stops("Transfer") if "by air" in stop["name"]]
    lodging = next(day["start"] for day in planned.days if flight in day["stops"])
    by_hand = await (await traveller.create()).edit(
        custom_stop("Leave", at(1, "07:00"), at(1, "08:00"), lodging),
        custom_stop("Arrive", at(1, "18:00"), at(1, "19:00"), flight["location"]),
    )
    assert by_hand.stop("Arrive")["leg"] == {"mode": "FLIGHT", "minutes": minutes(flight)}


async def test_a_day_without_a_lodging_starts_where_the_night_was_spent(traveller):
    camp = custom_stop("Camping", at(1, "22:00"), at(2, "08:45"), {"lat": 11.89, "lng": 108.41})
    trip = await (await traveller.create()).edit(camp, {"addVisit": {"siteId": "site_bao-tang-lam-dong", "day": 2}})
    museum = trip.visit("site_bao-tang-lam-dong")
    assert museum["leg"]["minutes"] > 10 and f"{starts(museum):%H:%M}" >= "09:00"
    with pytest.raises(Refused, match="Camping"):
        await trip.edit({"moveStop": {"stopKey": museum["key"], "day": 2, "startsAt": at(2, "08:50")}})
