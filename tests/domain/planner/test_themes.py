"""A plan has what people come for, is about what was asked, and has a rhythm."""

from datetime import date, time

import pytest

from domain.catalog.hours import daylight
from domain.catalog.restaurant import Diet, EateryKind, MealKind
from domain.clock import minute_of
from domain.itinerary.dining import is_known_for
from domain.itinerary.stops import Meal, Visit
from domain.requests.model import Constraint, Interest


def visits(plan):
    return [stop for stop in plan.stops if isinstance(stop, Visit)]


@pytest.fixture
def sites_of(bundled_catalog):
    async def sites_of(plan):
        sites = await bundled_catalog.sites([visit.site_id for visit in visits(plan)])
        return [(visit, sites[visit.site_id]) for visit in visits(plan)]

    return sites_of


@pytest.fixture
def tables_of(bundled_catalog):
    async def tables_of(plan):
        meals = [stop for stop in plan.stops if isinstance(stop, Meal) and stop.restaurant_id]
        restaurants = await bundled_catalog.restaurants([meal.restaurant_id for meal in meals])
        return [(meal, restaurants[meal.restaurant_id]) for meal in meals]

    return tables_of


@pytest.mark.parametrize("town", ["Hà Nội", "Huế", "Sài Gòn", "Ninh Bình", "Đà Lạt"])
async def test_three_days_hold_every_essential_and_the_headline_comes_before_the_last(plan, bundled_catalog, town):
    result = await plan(town, days=3)
    base = (await bundled_catalog.atlas()).require(town).base
    ranks = {site.id: site.essential_rank for site in await bundled_catalog.sites_in([base.id]) if site.essential_rank}
    dates = {visit.site_id: visit.starts_at.date() for visit in visits(result)}
    assert len(ranks) >= 4 and ranks.keys() <= dates.keys()
    assert dates[min(ranks, key=ranks.get)] < result.days[-1].date


async def test_shows_start_at_their_showtimes_and_sunset_places_end_at_sunset(plan, sites_of, bundled_catalog):
    towns, timed = (await bundled_catalog.atlas()).towns, 0
    for visit, site in [pair for town in ("Hà Nội", "Phú Quốc") for pair in await sites_of(await plan(town, days=4))]:
        if site.showtimes:
            assert visit.starts_at.time() in site.showtimes
        elif site.best_time == "sunset" and not site.essential_rank:
            assert minute_of(visit.ends_at) >= daylight(towns[site.town_id], visit.starts_at.date())[1] - 60
        timed += bool(site.showtimes)
    assert timed


async def test_a_beach_holiday_has_hours_on_the_beach_and_a_free_day(plan, sites_of):
    result = await plan("Phú Quốc", days=6, interests=(Interest.BEACH,))
    on_the_beach = [visit.minutes for visit, site in await sites_of(result) if site.tags[0] == "beach"]
    assert len(on_the_beach) >= 2 and min(on_the_beach) >= 120
    assert [len(day.visits) for day in result.days if day.is_free] == [0]


async def test_free_days_keep_their_meals_and_raise_no_complaint(plan):
    result = await plan("Hội An", days=5, free_days=2)
    free = [day for day in result.days if not day.visits]
    assert len(free) == 2 and all(day.meals == {MealKind.LUNCH, MealKind.DINNER} for day in free)
    assert {"LIGHT_DAY", "EMPTY_DAYS", "CATALOG_EXHAUSTED"}.isdisjoint(notice.code for notice in result.notices)


async def test_a_trek_walks_between_villages(plan, sites_of):
    result = await plan("Sa Pa", days=3, interests=(Interest.TREKKING,))
    assert len({visit.starts_at.date() for visit, site in await sites_of(result) if "hike" in site.tags}) >= 2


@pytest.mark.parametrize("tag", ["cooking_class", "cycling", "workshop"])
async def test_a_kind_of_site_that_is_asked_for_is_in_the_plan(plan, sites_of, tag):
    assert any(tag in site.tags for _, site in await sites_of(await plan("Hội An", days=2, tags=(tag,))))


async def test_a_wheelchair_meets_no_steps_and_has_fewer_visits(plan, sites_of):
    result = await plan("Đà Nẵng", "Hội An", days=5, constraints=(Constraint.STEP_FREE,))
    assert all(site.step_free is not False for _, site in await sites_of(result))
    assert (
        "site_ngu-hanh-son" in [out.site_id for out in result.left_out] and max(len(d.visits) for d in result.days) <= 4
    )


async def test_a_halal_family_is_never_sent_to_another_kitchen(plan, tables_of):
    result = await plan("Sài Gòn", "Bến Tre", days=4, diet=Diet.HALAL)
    tables = await tables_of(result)
    assert tables and all(Diet.HALAL in restaurant.diets for _, restaurant in tables)
    unnamed = [stop for stop in result.stops if isinstance(stop, Meal) and not stop.restaurant_id]
    assert unnamed and {stop.dishes for stop in unnamed} == {("món halal",)}


async def test_dishes_are_sought_and_avoided(plan, tables_of):
    tables = await tables_of(await plan("Sài Gòn", days=1, dishes=("phở",)))
    assert any(is_known_for(restaurant, "phở") for _, restaurant in tables)
    tables = await tables_of(await plan("Nha Trang", days=4, avoid_dishes=("hải sản", "cá")))
    assert tables and not any(is_known_for(place, dish) for _, place in tables for dish in ("hải sản", "cá"))


async def test_a_counter_is_a_quick_lunch_at_most(plan, tables_of):
    tables = [pair for town in ("Hà Nội", "Sài Gòn", "Hội An") for pair in await tables_of(await plan(town, days=6))]
    longest = {EateryKind.COUNTER: 30, EateryKind.ONE_DISH: 45, EateryKind.RESTAURANT: 75}
    assert all(meal.minutes <= longest[restaurant.kind] for meal, restaurant in tables)
    assert not any(place.kind is EateryKind.COUNTER and meal.kind is MealKind.DINNER for meal, place in tables)


async def test_children_are_home_early(plan):
    result = await plan("Hà Nội", days=3, constraints=(Constraint.CHILD_FRIENDLY,), start_date=date(2027, 3, 12))
    assert max(stop.ends_at.time() for stop in result.stops) <= time(21, 15)


@pytest.mark.parametrize("town", ["Hà Nội", "Huế", "Sài Gòn"])
async def test_a_variant_keeps_the_essentials_and_changes_the_rest(plan, sites_of, tables_of, town):
    async def contents(variant):
        result = await plan(town, days=4, variant=variant)
        sites = [site for _, site in await sites_of(result)]
        others = {site.id for site in sites if not site.essential_rank} | {r.id for _, r in await tables_of(result)}
        return {site.id for site in sites if site.essential_rank}, others

    (essentials, others), (kept, new) = await contents(0), await contents(1)
    assert kept == essentials and len(new - others) >= len(new) / 4
    assert await contents(1) == (kept, new) != await contents(2)


async def test_nobody_is_sent_on_a_long_trek_or_to_a_prison_to_fill_an_afternoon(plan, sites_of):
    island = await plan("Côn Đảo", days=4, interests=(Interest.SPIRITUAL,))
    beach = await plan("Phú Quốc", days=6, interests=(Interest.BEACH,), start_date=date(2041, 1, 12))
    assert not [site for _, site in await sites_of(island) if site.tags[0] == "hike" and site.visit_minutes >= 150]
    assert not [site for _, site in await sites_of(beach) if site.tags[0] == "prison"]


async def test_a_late_riser_still_gets_the_bay_that_was_asked_for(plan):
    result = await plan(
        "Hà Nội", "Cát Bà", "Ninh Bình", days=9, must_visit_site_ids=("site_vinh-lan-ha",), day_start=time(9, 30)
    )
    assert "site_vinh-lan-ha" in [visit.site_id for visit in visits(result)]


@pytest.mark.parametrize("days", [2, 3, 4])
async def test_neighbours_are_seen_in_a_row(plan, days):
    order = [visit.site_id for visit in visits(await plan("Hà Nội", days=days))]
    assert abs(order.index("site_lang-bac") - order.index("site_chua-mot-cot")) <= 2


async def test_an_easy_day_goes_out_again_after_its_rest(plan):
    result = await plan("Huế", days=3, constraints=(Constraint.ELDERLY_FRIENDLY,))
    assert all(day.visits[-1].ends_at.time() > time(14, 30) for day in result.days)


@pytest.mark.parametrize(
    ("town", "days", "tag"), [("Nha Trang", 6, "hot_spring"), ("Hạ Long", 4, "bay"), ("Hội An", 6, "cooking_class")]
)
async def test_a_long_stay_is_not_filled_with_the_same_again(plan, sites_of, town, days, tag):
    result = await plan(town, days=days, constraints=(Constraint.CHILD_FRIENDLY,), start_date=date(2027, 11, 8))
    assert sum(site.tags[0] == tag for _, site in await sites_of(result)) <= 1


async def test_a_days_climb_starts_at_dawn(plan):
    result = await plan("Sa Pa", days=4, must_visit_site_ids=("site_leo-fansipan-tram-ton",), tags=("homestay",))
    [climb] = [visit for visit in visits(result) if visit.site_id == "site_leo-fansipan-tram-ton"]
    assert time(6) <= climb.starts_at.time() <= time(7)


async def test_a_guessed_pace_gives_way_to_a_must_visit(plan):
    result = await plan(text="Hà Nội 1 ngày với mẹ 70 tuổi: Văn Miếu, Hoàng thành, Lăng Bác và Hỏa Lò")
    assert len(result.request.must_visit_site_ids) == 4
    assert set(result.request.must_visit_site_ids) <= {visit.site_id for visit in visits(result)}
