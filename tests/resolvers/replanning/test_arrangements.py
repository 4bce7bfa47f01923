"""A plan keeps time for a gala, a celebration or a nap, and later changes respect them."""

from tests.resolvers.replanning.traveller import ends, minutes, starts

COMPANY = {"people": 35, "startDate": "2041-07-12", "arrangements": ["TEAM_BUILDING", "GALA_DINNER"]}


async def test_a_company_has_its_games_on_the_beach_and_its_gala_on_the_last_night(traveller):
    trip = await traveller.plan("Quy Nhơn", origin="Hồ Chí Minh", **COMPANY)
    games, gala = trip.stop("Team building"), trip.stop("Gala dinner")
    assert "Beach" in games["name"] and (ends(games).hour < 12 or starts(games).hour >= 15)
    assert [meal for meal in trip.stops("Meal", day=2) if meal["kind"] == "DINNER"] == [gala] and minutes(gala) >= 120
    assert trip.messages("EVENTS_TO_BOOK") and not trip.messages("THEME_NOT_MET")


async def test_events_outlast_a_replan_and_one_that_was_removed_stays_out(traveller):
    trip = await traveller.plan("Quy Nhơn", **COMPANY)
    gala = trip.stop("Gala dinner")
    trip = await (await trip.edit({"removeStop": trip.stop("Team building")["key"]})).replan()
    assert trip.stop("Gala dinner")["startsAt"] == gala["startsAt"]
    assert not [stop for stop in trip.stops() if "Team building" in stop["name"]]
    assert "Team building" in trip.messages("THEME_NOT_MET")[0]


async def test_a_celebration_can_be_added_later_and_has_a_restaurant_to_itself(traveller):
    trip = await (await traveller.plan("Hà Nội")).replan(request={"arrangements": ["CELEBRATION_DINNER"]})
    restaurant = trip.stop("Celebration dinner")["name"].removeprefix("Celebration dinner at ")
    assert restaurant != "your hotel" and restaurant not in [meal["name"] for meal in trip.stops("Meal")]


async def test_a_sunset_dinner_is_by_a_sunset_place(traveller):
    trip = await traveller.plan("Phú Quốc", days=4, startDate="2041-01-12", arrangements=["SUNSET_DINNER"])
    dinner = trip.stop("Sunset dinner")
    assert starts(dinner).hour == 17 and "your hotel" not in dinner["name"]


async def test_a_toddler_naps_every_day_and_is_in_early(traveller):
    trip = await traveller.plan("Hội An", days=4, constraints=["CHILD_FRIENDLY"], arrangements=["NAP"])
    for day in range(1, 5):
        [nap] = [rest for rest in trip.stops("Rest", day=day) if rest["name"].startswith("Nap")]
        assert 12 <= starts(nap).hour <= 14 and minutes(nap) >= 110
        assert f"{ends(trip.stops(day=day)[-1]):%H:%M}" <= "20:30"
