"""A plan keeps what a client asks for in passing, and spares them what nobody wants."""

from datetime import date, time
from decimal import Decimal

import pytest

from adapters.exports.plain import as_text
from domain.catalog.restaurant import Diet, MealKind
from domain.catalog.transport import LegMode
from domain.itinerary.stops import Meal, Rest, Transfer, TripEnd, Visit
from domain.money import Money
from domain.requests.model import Arrangement, BudgetLevel, Constraint, Interest, Terminal


def seen(plan):
    return {stop.site_id for stop in plan.stops if isinstance(stop, Visit)}


def hotels(plan):
    return {day.overnight.location for day in plan.days if day.overnight} - {None}


def codes(plan):
    return {notice.code for notice in plan.notices}


async def test_a_limit_on_hotels_shapes_the_route(plan):
    free, limited = await plan("Miền Trung", days=10), await plan("Miền Trung", days=10, max_hotels=2)
    assert len(hotels(free)) > len(hotels(limited)) == 2 and "OVER_MAX_HOTELS" not in codes(limited)


async def test_places_that_need_more_hotels_say_so(plan):
    assert "OVER_MAX_HOTELS" in codes(await plan("Hà Nội", "Huế", "Sài Gòn", days=7, max_hotels=2))


async def test_a_region_that_is_one_stop_of_a_tour_has_nights(plan, bundled_catalog):
    result, atlas = await plan("Sài Gòn", "Miền Tây", "Côn Đảo", days=9), await bundled_catalog.atlas()
    assert any(atlas.nearest_town(at) in atlas.require("Miền Tây").towns for at in hotels(result))


async def test_a_text_about_da_nang_takes_in_hoi_an_and_a_form_does_not(plan):
    assert "site_pho-co-hoi-an" in seen(await plan(text="4 days in Da Nang"))
    assert "site_pho-co-hoi-an" not in seen(await plan(text="4 days in Da Nang, skip Hoi An"))
    assert "site_pho-co-hoi-an" not in seen(await plan("Đà Nẵng", days=4))


async def test_a_long_drive_from_home_stops_at_its_pass(plan):
    result = await plan("Mù Cang Chải", days=4, origin="Hà Nội", start_date=date(2027, 9, 15))
    assert "site_deo-khau-pha" in {visit.site_id for visit in result.days[0].visits}


async def test_no_long_outing_follows_a_flight_however_near_the_airport(plan):
    result = await plan("Đà Nẵng", days=4, arrival=Terminal(at=time(8, 30)), constraints=(Constraint.CHILD_FRIENDLY,))
    assert "site_ba-na-hills" in seen(result) and all(visit.minutes < 240 for visit in result.days[0].visits)


async def test_long_free_time_names_places_nearby_that_the_plan_lacks(plan):
    result = await plan("Hội An", days=6, free_days=2)
    offered = [name for stop in result.stops if isinstance(stop, Rest) for name in stop.nearby]
    assert len(offered) == len(set(offered)) >= 4
    assert {stop.name for stop in result.stops}.isdisjoint(offered) and offered[0] in as_text(result)


async def test_golf_is_only_for_those_who_ask(plan, bundled_catalog):
    async def rounds(**wishes):
        sites = await bundled_catalog.sites(seen(await plan("Lăng Cô", days=4, **wishes)))
        return sum("golf" in site.tags for site in sites.values())

    assert await rounds() == 0 < await rounds(tags=("golf",))


@pytest.mark.parametrize(("month", "is_met"), [(10, True), (7, False)])
async def test_flowers_count_only_in_their_months(plan, month, is_met):
    result = await plan("Hà Giang", days=4, tags=("flowers",), start_date=date(2027, month, 20), language="EN")
    assert any("chose it for the flowers" in visit.reason for day in result.days for visit in day.visits) is is_met
    assert ("THEME_NOT_MET" in codes(result)) is not is_met


async def test_no_meal_follows_straight_on_a_food_walk(plan, bundled_catalog):
    result = await plan("Hà Nội", "Huế", "Hội An", days=9, interests=(Interest.LOCAL_FOOD,))
    sites = await bundled_catalog.sites(seen(result))
    walks = [s for s in result.stops if isinstance(s, Visit) and sites[s.site_id].main_tag == "street_food"]
    meals = [stop for stop in result.stops if isinstance(stop, Meal) and stop.kind == "lunch"]
    assert walks and not any(0 <= (m.starts_at - w.ends_at).total_seconds() < 1800 for w in walks for m in meals)


async def test_a_halal_vegetarian_eats_in_vegetarian_kitchens(plan, bundled_catalog):
    result = await plan("Sài Gòn", days=3, diet=Diet.HALAL, vegetarian=True)
    ids = [stop.restaurant_id for stop in result.stops if isinstance(stop, Meal) and stop.restaurant_id]
    tables = (await bundled_catalog.restaurants(ids)).values()
    assert tables and all({Diet.VEGETARIAN, Diet.VEGAN} & set(table.diets) for table in tables)


async def test_a_backpacker_rides_the_loop_and_pays_for_a_bed(plan):
    result = await plan("Hà Nội", "Hà Giang", days=8, budget_level=BudgetLevel.LOW, language="EN")
    modes = {stop.mode for stop in result.stops if isinstance(stop, Transfer)}
    assert LegMode.MOTORBIKE in modes and all(leg.mode is not LegMode.MOTORBIKE for leg in result.days[0].legs)
    assert all("a bed in a hostel" in line.name for line in result.budget.lines if line.kind == "lodging")


async def test_small_tickets_give_way_to_the_headlines(plan):
    wishes = {"days": 6, "budget_level": BudgetLevel.LOW}
    result = await plan("Hà Nội", "Hạ Long", **wishes, max_cost=Money(Decimal(1_400_000), "VND"))
    assert "site_vinh-ha-long" in seen(result) and result.cost.amount <= 1_400_000


async def test_a_title_names_the_towns_that_must_visits_lead_to(plan):
    result = await plan("Huế", days=7, must_visit_site_ids=("site_lang-sen",), language="EN")
    assert "Vinh" in result.title and "Hue" in result.title


async def test_the_turn_of_the_year_is_a_high_season(plan):
    assert "HIGH_SEASON" in codes(await plan("Phú Quốc", days=3, start_date=date(2027, 12, 22)))
    assert "HIGH_SEASON" not in codes(await plan("Phú Quốc", days=3, start_date=date(2027, 12, 10)))


async def test_one_who_avoids_seafood_is_not_sent_to_a_street_of_it(plan):
    text = "An evening of street food in Saigon"
    assert "site_pho-am-thuc-vinh-khanh" in seen(await plan(text=text, days=2))
    assert "site_pho-am-thuc-vinh-khanh" not in seen(await plan(text=f"{text}, I am allergic to seafood", days=2))


async def test_free_afternoons_have_no_visits(plan):
    result = await plan("Huế", days=4, arrangements=(Arrangement.FREE_AFTERNOONS,))
    afternoons = [(visit.starts_at.time(), visit.ends_at.time()) for day in result.days[:-1] for visit in day.visits]
    assert len(afternoons) > 4 and all(end <= time(13, 45) or start >= time(16, 15) for start, end in afternoons)


async def test_a_drive_with_nowhere_to_stop_has_its_lunch_on_the_way(plan):
    result = await plan("Sa Pa", "Điện Biên", days=5, start_date=date(2027, 9, 18))
    assert all(MealKind.LUNCH in day.meals for day in result.days)
    assert any(MealKind.LUNCH in stop.meals for stop in result.stops if isinstance(stop, Transfer))


async def test_a_day_trip_goes_home_from_a_last_stop_on_its_way(plan):
    result = await plan("Bến Tre", days=1, origin="Sài Gòn", must_visit_site_ids=("site_chua-vinh-trang",))
    out, *_, last, home = result.days[0].stops
    assert last.site_id == "site_chua-vinh-trang"
    assert home.entrance == last.location and not home.leg and home.minutes < out.minutes


async def towns_slept_in(plan, catalog):
    atlas = await catalog.atlas()
    return [atlas.nearest_town(day.end).id.removeprefix("town_") for day in plan.days if day.overnight and day.end]


async def test_a_loop_is_turned_round_rather_than_pass_through_home(plan, bundled_catalog):
    places = ("Mù Cang Chải", "Sa Pa", "Mộc Châu")
    result = await plan(*places, days=8, origin="Hà Nội", transfer_modes=(LegMode.CAR,), start_date=date(2027, 9, 15))
    assert {*await towns_slept_in(result, bundled_catalog)} == {"moc-chau", "mu-cang-chai", "sa-pa"}


async def test_no_day_trip_goes_back_along_the_way_in(plan, bundled_catalog):
    result = await plan("Bến Tre", "Cần Thơ", "Châu Đốc", "Cà Mau", days=7, origin="Sài Gòn")
    assert (await towns_slept_in(result, bundled_catalog)).count("dat-mui") <= 1


async def test_a_short_beach_holiday_flies_to_no_second_coast(plan):
    ends = {"arrival": Terminal("DAD"), "departure": Terminal("DAD"), "start_date": date(2027, 7, 24)}
    result = await plan("Miền Trung", days=9, interests=(Interest.BEACH, Interest.THEME_PARK), **ends)
    assert all(stop.mode is not LegMode.FLIGHT for stop in result.stops if isinstance(stop, Transfer))


async def test_flights_from_home_to_named_airports_are_planned_and_priced(plan):
    result = await plan(text="Quy Nhơn và Phú Yên 5 ngày. Bay từ Hà Nội vào Quy Nhơn, về từ Tuy Hòa.")
    assert [stop.meets for stop in result.stops if isinstance(stop, Transfer) and stop.meets] == list(TripEnd)
    assert sum("Hà Nội" in line.name for line in result.budget.lines) == 2


async def test_friday_prayers_are_at_noon_on_friday(plan):
    result = await plan(text="4 days in Saigon. We need to attend Friday prayers.", start_date=date(2027, 12, 15))
    [prayers] = [visit for visit in result.days[2].visits if "hoi-giao" in visit.site_id]
    assert (prayers.starts_at.time(), prayers.minutes) == (time(12), 60)


async def test_a_must_visit_is_seen_from_the_named_town_that_is_nearer_than_its_own(plan, bundled_catalog):
    result = await plan("Lăng Cô", days=3, must_visit_site_ids=("site_vuon-quoc-gia-bach-ma",))
    assert {*await towns_slept_in(result, bundled_catalog)} == {"lang-co"}


async def test_who_flies_in_flies_out_of_a_town_with_an_airport(plan):
    result = await plan(text="Tây Nguyên 6 ngày, bay đến Buôn Ma Thuột, về từ Pleiku")
    assert result.days[-1].stops[-1].meets is TripEnd.DEPARTURE


async def test_flights_from_home_that_were_asked_for_break_no_wish_for_trains(plan):
    ends = dict.fromkeys(("arrival", "departure"), Terminal(mode=LegMode.FLIGHT))
    result = await plan("Quy Nhơn", "Nha Trang", days=6, origin="Hà Nội", transfer_modes=(LegMode.TRAIN,), **ends)
    assert result.stops[0].mode is LegMode.FLIGHT and "TRANSFER_MODE_NOT_MET" not in codes(result)
