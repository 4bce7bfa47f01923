"""What makes a plan in one place good, beyond valid."""

from collections import Counter
from dataclasses import replace
from datetime import date, time, timedelta
from itertools import pairwise

import pytest

from domain.catalog.restaurant import MealKind
from domain.catalog.transport import LegMode
from domain.errors import Refusal
from domain.geo import Coordinates
from domain.i18n import Language
from domain.itinerary.stops import CustomStop, Meal, Rest
from domain.requests.model import Constraint, Interest, Pace, TravelMode
from tests.domain.planner.examples import WeatherBy, codes, dong, site_ids, stops, visits

MONDAY = date(2027, 3, 8)


@pytest.mark.parametrize("interest", [Interest.HISTORY, Interest.NATURE])
@pytest.mark.parametrize("place", ["Hà Nội", "Huế", "Hội An", "Đà Nẵng", "Hồ Chí Minh", "Ninh Bình"])
async def test_three_days_hold_every_landmark_in_full_and_varied_days(plan, bundled_catalog, place, interest):
    result = await plan(place, days=3, interests=(interest,))
    sites = await bundled_catalog.sites([*site_ids(result), *(out.site_id for out in result.left_out)])
    assert [out.site_id for out in result.left_out if sites[out.site_id].prominence == 5] == []
    for day in result.days:
        assert sum(visit.minutes for visit in day.visits) >= 180
        assert max(Counter(sites[visit.site_id].tags[0] for visit in day.visits).values()) <= 3
        for before, after in pairwise(day.stops):
            assert after.starts_at - before.ends_at - timedelta(
                minutes=after.leg.minutes if after.leg else 0
            ) <= timedelta(hours=1)


async def test_interests_and_diversity_change_the_sites(plan, bundled_catalog):
    async def share(interest, category):
        sites = await bundled_catalog.sites(site_ids(await plan("Hà Nội", days=4, interests=(interest,))))
        return sum(category in site.categories for site in sites.values())

    assert await share(Interest.MUSEUM, "museum") >= await share(Interest.SPIRITUAL, "museum") + 2
    assert await share(Interest.SPIRITUAL, "spiritual") >= await share(Interest.MUSEUM, "spiritual") + 2
    assert site_ids(await plan("Hà Nội", days=4, diversity=0)) != site_ids(await plan("Hà Nội", days=4, diversity=1))


@pytest.mark.unshared
async def test_the_same_request_gives_the_same_plan(plan):
    assert replace(await plan("Huế", days=2), timings=()) == replace(await plan("Huế", days=2), timings=())


async def test_a_plan_explains_itself_in_the_travellers_language(plan):
    result = await plan("Hà Nội", language=Language.EN, people=3, avoid_site_ids=("site_van-mieu",))
    count = len(visits(result))
    assert result.summary.en == f"1 day in Hanoi: {count} sites, 2 restaurants, quality {result.quality.total:.0%}."
    assert result.summary.vi.startswith(f"1 ngày ở Hà Nội: {count} điểm tham quan, 2 nhà hàng")
    assert any("the headline sight of Hanoi" in visit.reason for visit in visits(result))
    assert {out.site_id: out.reason.message for out in result.left_out}["site_van-mieu"] == "You asked to avoid it."
    assert result.cost.amount == sum(stop.cost.amount for stop in (*visits(result), *stops(result, Meal)) if stop.cost)
    assert all(meal.cost.amount in (150_000, 360_000, 900_000) for meal in stops(result, Meal))
    assert [timing.step for timing in result.timings][:3] == ["normalise", "journey", "candidates"]


async def test_rain_moves_outdoor_visits_to_the_dry_day(plan, bundled_catalog):
    async def outdoor_minutes(wet):
        weather = WeatherBy(lambda day, hour: {"rain_probability": 90 if day.day == wet else 0})
        result = await plan("Hà Nội", days=2, weather=weather)
        sites = await bundled_catalog.sites(site_ids(result))
        return [sum(v.minutes for v in day.visits if sites[v.site_id].is_outdoor) for day in result.days]

    wet, dry = await outdoor_minutes(wet=9)
    assert wet < dry - 90
    dry, wet = await outdoor_minutes(wet=10)
    assert wet < dry - 90


async def test_bad_air_gives_a_notice_and_moves_children_indoors(plan, bundled_catalog):
    async def outdoor_minutes(aqi):
        weather = WeatherBy(lambda day, hour: {"us_aqi": aqi})
        result = await plan("Hà Nội", days=2, constraints=(Constraint.CHILD_FRIENDLY,), weather=weather)
        assert ("BAD_AIR" in codes(result)) == (aqi > 150)
        sites = await bundled_catalog.sites(site_ids(result))
        return sum(visit.minutes for visit in visits(result) if sites[visit.site_id].is_outdoor)

    assert await outdoor_minutes(190) < await outdoor_minutes(40) / 3


@pytest.mark.parametrize("place", ["Hà Nội", "Huế", "Hội An", "Đà Nẵng", "Hồ Chí Minh"])
@pytest.mark.parametrize("constraints", [(), (Constraint.ELDERLY_FRIENDLY,)])
async def test_a_full_day_in_town_still_eats_at_restaurants(plan, place, constraints):
    dinner = stops(await plan(place, start_date=date(2026, 12, 26), constraints=constraints), Meal)[-1]
    assert dinner.restaurant_id


async def test_a_walkable_site_is_one_visit_and_a_wide_one_is_several(plan):
    [old_town] = [v for v in visits(await plan("Hội An", must_visit_site_ids=("site_nha-co-tan-ky",))) if v.part_ids]
    assert old_town.site_id == "site_pho-co-hoi-an" and "site_nha-co-tan-ky" in old_town.part_ids
    in_hue = site_ids(await plan("Huế", days=2, must_visit_site_ids=("site_co-do-hue",)))
    assert "site_co-do-hue" not in in_hue and len({id for id in in_hue if id.startswith("site_lang-")}) >= 2


async def test_meals_rests_and_modes_follow_the_request(plan):
    result = await plan("Huế", days=2, pace=Pace.RELAXED, meals=tuple(MealKind))
    assert [[stop.kind for stop in day.stops if isinstance(stop, Meal)] for day in result.days] == [list(MealKind)] * 2
    assert any(rest.starts_at.hour < 15 for rest in stops(result, Rest))
    assert stops(await plan("Huế", meals=()), Meal) == []
    legs = [leg for day in (await plan("Hà Nội", days=2)).days for leg in day.legs]
    assert {leg.mode for leg in legs if leg.meters < 1000} == {LegMode.WALK}
    assert {leg.mode for leg in legs if leg.meters > 1200} == {LegMode.CAR}
    assert {leg.mode for leg in (await plan("Hà Nội", travel_mode=TravelMode.WALKING)).days[0].legs} == {LegMode.WALK}


async def test_days_start_and_end_where_and_when_they_are_told(plan):
    hotel, airport = Coordinates(21.06, 105.83), Coordinates(21.2187, 105.8042)
    first, last = (
        await plan("Hà Nội", days=2, start=hotel, end=airport, arrival_time=time(14), departure_time=time(15))
    ).days
    assert (first.start, first.end, last.start, last.end) == (hotel, hotel, hotel, airport)
    assert first.stops[0].starts_at.hour == 14 and last.stops[-1].ends_at.hour < 15


async def test_a_floating_market_starts_the_day_early_unless_told_otherwise(plan):
    [market] = [v for v in visits(await plan("Cần Thơ", days=2)) if v.site_id == "site_cho-noi-cai-rang"]
    assert market.starts_at.hour < 7
    assert min(v.starts_at.hour for v in visits(await plan("Cần Thơ", days=2, day_start=time(9)))) == 9


async def test_a_small_catalog_is_not_padded(plan):
    result = await plan("Hậu Giang", days=8)
    assert {"CATALOG_EXHAUSTED", "NO_RESTAURANT", "HOURS_ASSUMED"} <= codes(result)
    assert all(meal.dishes for meal in stops(result, Meal) if meal.restaurant_id is None)


async def test_tet_closes_museums_and_warns(plan, bundled_catalog):
    result = await plan("Hà Nội", days=2, start_date=date(2027, 2, 6))
    sites = await bundled_catalog.sites(site_ids(result))
    assert "TET" in codes(result) and "site_van-mieu" in sites
    assert all(site.open_at_tet for site in sites.values() if "museum" in site.categories)


async def test_a_ceiling_holds_and_is_named_as_a_cause(plan):
    result = await plan("Huế", days=2, people=2, max_cost=dong(700_000))
    assert result.cost.amount <= 700_000 and len(visits(result)) >= 6
    assert {out.site_id: out.reason.code for out in result.left_out}["site_dai-noi-hue"] == "OVER_BUDGET"


async def test_locked_stops_stay_where_they_are(plan):
    visit = replace((await plan("Huế", days=2)).days[1].visits[0], locked=True)
    at = visit.starts_at.replace(hour=15, minute=7) - timedelta(1)
    call = CustomStop(
        key="call", name="A call", location=None, starts_at=at, ends_at=at + timedelta(minutes=40), locked=True
    )
    result = await plan("Huế", days=2, interests=(Interest.NATURE,), locked=[visit, call])
    assert [replace(s, leg=None) for day in result.days for s in day.stops if s.locked] == [
        call,
        replace(visit, leg=None),
    ]


@pytest.mark.parametrize(
    ("place", "fields", "field", "cause"),
    [
        (
            "Hà Nội",
            {"start_date": MONDAY, "must_visit_site_ids": ("site_van-mieu", "site_lang-bac")},
            ("mustVisitSiteIds", "1"),
            "closed on every day",
        ),
        (
            "Hà Nội",
            {"must_visit_site_ids": ("site_chua-huong-ha-noi", "site_vuon-quoc-gia-ba-vi")},
            ("mustVisitSiteIds",),
            "no time for",
        ),
        ("Hà Nội", {"must_visit_site_ids": ("site_dia-dao-cu-chi",)}, ("mustVisitSiteIds",), "1 day is too few"),
        ("Hà Nội", {"max_cost": dong(60_000)}, ("maxCost",), "cheapest meals"),
        ("Huế", {"max_cost": dong(250_000), "must_visit_site_ids": ("site_dai-noi-hue",)}, ("maxCost",), "Imperial"),
        ("Hà Nội", {"start": Coordinates(20.25, 105.97)}, ("start",), "km from Hanoi"),
    ],
)
async def test_what_cannot_be_planned_names_its_cause(plan, place, fields, field, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        await plan(place, **fields)
    assert refusal.value.field[: len(field)] == field


async def test_a_dislike_spares_a_landmark_that_is_mainly_something_else(plan):
    ids = site_ids(await plan("Hà Nội", days=3, dislikes=(Interest.SPIRITUAL,)))
    assert "site_van-mieu" in ids and not [id for id in ids if id.startswith("site_chua-")]


async def test_famous_neighbours_share_a_day_and_no_dish_is_had_twice(plan, bundled_catalog):
    result = await plan("Hà Nội", days=3)
    day_of = {visit.site_id: day.date for day in result.days for visit in day.visits}
    assert day_of["site_ho-hoan-kiem"] == day_of["site_den-ngoc-son"]
    assert day_of["site_chua-mot-cot"] == day_of["site_lang-bac"]
    restaurants = await bundled_catalog.restaurants([meal.restaurant_id for meal in stops(result, Meal)])
    dishes = [place.specialties[0].split()[:2] for place in restaurants.values() if place.specialties[0] != "món Việt"]
    assert len(restaurants) == 6 and len(set(map(tuple, dishes))) == len(dishes) >= 3


@pytest.mark.parametrize("text", ["Huế 2 ngày, ăn chay", "hue 2 ngay an chay", "2 days in Hue, we are vegetarians"])
async def test_vegetarians_eat_only_at_vegetarian_restaurants(plan, text):
    meals = stops(await plan(text=text), Meal)
    assert any(meal.restaurant_id for meal in meals) and all("món chay" in meal.dishes for meal in meals)
    others = stops(await plan(text="Huế 2 ngày, không ăn chay"), Meal)
    assert not any("món chay" in meal.dishes for meal in others)
