from datetime import date, time, timedelta
from itertools import pairwise

import pytest

from domain.catalog.restaurant import MealKind
from domain.catalog.transport import LegMode
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.stops import Transfer
from domain.itinerary.times import is_sleeper
from domain.requests.model import BudgetLevel, Stay
from domain.travel.network import TravelPreference, by_day
from domain.travel.roads import Waypoint
from tests.domain.planner.examples import a_request, codes, nights, site_ids, stops, visits


@pytest.mark.parametrize(
    ("one", "other", "mode", "hours"),
    [
        ("Hà Nội", "Ninh Bình", "car", (1.5, 2.5)),
        ("Hà Nội", "Hạ Long", "car", (2.25, 3.25)),
        ("Hà Nội", "Sa Pa", "car", (5.5, 7.25)),
        ("Hà Nội", "Hà Giang", "car", (5, 7)),
        ("Hà Giang", "Đồng Văn", "car", (4, 5.5)),
        ("Huế", "Hội An", "car", (2.25, 3.25)),
        ("Sài Gòn", "Cần Thơ", "car", (2.75, 3.75)),
        ("Hà Nội", "Sài Gòn", "flight", (4.5, 6.5)),
        ("Sài Gòn", "Phú Quốc", "flight", (3, 4.5)),
        ("Hà Tiên", "Phú Quốc", "boat", (2, 3.25)),
        ("Hà Nội", "Cát Bà", "boat", (3, 5)),
    ],
)
async def test_a_transfer_takes_what_travellers_report(bundled_catalog, one, other, mode, hours):
    atlas = await bundled_catalog.atlas()
    waypoints = [Waypoint.in_town(atlas.require(name).base) for name in (one, other)]
    passage = by_day(*waypoints, TravelPreference.of(a_request()))
    assert passage.mode == mode and hours[0] <= passage.minutes / 60 <= hours[1]


async def test_every_town_can_be_reached_from_a_big_city(bundled_catalog):
    atlas = await bundled_catalog.atlas()
    waypoints = {town.id: Waypoint.in_town(town) for town in atlas.towns.values() if town.country == "VN"}
    cities = [waypoints[atlas.require(name).base.id] for name in ("Hà Nội", "Sài Gòn")]
    assert [id for id, waypoint in waypoints.items() if not any(by_day(city, waypoint) for city in cities)] == []


async def test_destinations_come_in_order_along_the_country(plan):
    result = await plan("Hà Nội", "Sài Gòn", "Huế", "Hội An", days=10)
    latitudes = [round(day.end.lat) for day in result.days]
    assert latitudes == sorted(latitudes, reverse=True)
    assert {"site_van-mieu", "site_pho-co-hoi-an", "site_dinh-doc-lap"} <= site_ids(result)
    assert {transfer.mode for transfer in stops(result, Transfer)} >= {LegMode.FLIGHT, LegMode.CAR}
    assert "TIMETABLE_ESTIMATED" in codes(result)


async def test_visitors_are_based_where_visitors_stay(plan):
    assert set(nights(await plan("Quảng Nam", days=3))) == {"Hội An"}
    assert nights(await plan("Lào Cai", days=2)) == ["Sa Pa"]


async def test_fixed_nights_and_lodgings_hold(plan):
    hotel = Coordinates(15.89, 108.35)
    result = await plan("Huế", "Hội An", days=5, stays=(Stay("Huế", 1), Stay("Hội An", None, hotel)))
    assert sorted(nights(result)) == ["Huế", "Hội An", "Hội An", "Hội An"]
    assert {day.end for day in result.days[:-1] if day.overnight.name == "Hội An"} == {hotel}


async def test_neighbours_share_one_day(plan, bundled_catalog):
    sites = await bundled_catalog.sites(site_ids(await plan("Đà Nẵng", "Hội An")))
    assert {site.province for site in sites.values()} == {"Đà Nẵng", "Quảng Nam"}


async def test_an_origin_adds_both_journeys(plan):
    result = await plan("Côn Đảo", origin="Sài Gòn", days=3)
    out, home = result.days[0].stops[0], result.days[-1].stops[-1]
    assert (out.mode, home.mode) == (LegMode.FLIGHT, LegMode.FLIGHT)
    assert result.days[0].start == result.days[-1].end == home.location


async def test_the_way_from_another_continent_is_left_to_bookings(plan):
    result = await plan("Huế", origin="London", days=2)
    assert "LONG_HAUL" in codes(result)
    assert site_ids(result) == site_ids(await plan("Huế", days=2))


async def test_an_origin_with_no_way_out_in_the_hours_given_is_named(plan):
    with pytest.raises(Refusal, match="cannot be made safely") as refusal:
        await plan("Cao Bằng", "Hà Giang", origin="Cà Mau", days=5, day_start=time(13), day_end=time(19))
    assert refusal.value.field == ("origin",)


async def test_a_far_must_visit_is_an_excursion_or_a_base(plan):
    one_day = await plan("Hà Nội", must_visit_site_ids=("site_vinh-ha-long",))
    [cruise] = visits(one_day)
    assert "LONG_EXCURSION" in codes(one_day) and cruise.included_meals == (MealKind.LUNCH,)
    assert cruise.location.km_to(Coordinates(20.92, 106.99)) < 10  # the pier, not the middle of the bay
    longer = await plan("Hà Nội", days=4, must_visit_site_ids=("site_pho-co-hoi-an",))
    assert nights(longer)[0] == "Hà Nội" and "site_pho-co-hoi-an" in site_ids(longer)


async def test_a_circuit_ends_each_day_in_the_next_town_and_sees_what_lies_on_the_way(plan):
    result = await plan("Hà Giang", days=4)
    assert len(set(nights(result))) >= 2 and result.days[0].start == result.days[-1].end
    assert {"site_cong-troi-quan-ba", "site_cot-co-lung-cu"} <= site_ids(result)
    for drive in stops(result, Transfer):
        assert 22 <= drive.meters / 1000 / (drive.minutes / 60) <= 30 and drive.ends_at.hour < 19


async def test_a_night_on_a_cruise(plan):
    result = await plan("Hạ Long", days=2)
    [cruise] = result.days[0].visits
    assert cruise.ends_at.date() == result.days[1].date and "NIGHT_ON_BOARD" in codes(result)
    assert "NIGHT_ON_BOARD" not in codes(await plan("Hạ Long", days=2, budget_level=BudgetLevel.LOW))


async def test_a_night_on_a_train(plan):
    result = await plan("Hà Nội", "Sa Pa", days=5)
    [train] = stops(result, Transfer)
    assert train.mode is LegMode.TRAIN and train.ends_at.date() == train.starts_at.date() + timedelta(1)
    assert "Trên tàu đêm" in nights(result)


async def test_an_island_site_is_reached_from_its_pier(plan):
    [island] = [
        v
        for v in visits(await plan("Hội An", must_visit_site_ids=("site_cu-lao-cham",), start_date=date(2027, 6, 8)))
        if v.site_id == "site_cu-lao-cham"
    ]
    assert island.leg.mode is LegMode.BOAT and len(island.leg.piers) == 1


@pytest.mark.parametrize("start", [date(2027, 3, 13), date(2027, 3, 11)])
async def test_a_weekly_market_decides_the_order(plan, start):
    result = await plan("Sa Pa", "Bắc Hà", days=4, start_date=start)
    assert "site_cho-bac-ha" in site_ids(result)


async def test_too_few_days_are_refused(plan):
    with pytest.raises(Refusal, match="2 days are too few") as refusal:
        await plan("Hà Nội", "Huế", "Sài Gòn", days=2)
    assert (refusal.value.code, refusal.value.field) == (ErrorCode.INFEASIBLE, ("days",))


async def test_thirty_days_and_twelve_destinations(plan):
    places = [
        "Hà Nội",
        "Sa Pa",
        "Hạ Long",
        "Ninh Bình",
        "Phong Nha",
        "Huế",
        "Hội An",
        "Quy Nhơn",
        "Nha Trang",
        "Đà Lạt",
    ]
    result = await plan(*places, "Sài Gòn", "Phú Quốc", days=30)
    assert "DESTINATION_UNSEEN" not in codes(result) and len(visits(result)) > 80


async def test_a_day_of_travel_takes_no_long_side_trip(plan):
    result = await plan("Miền Tây", origin="Sài Gòn", days=3)
    assert max(leg.minutes for day in (result.days[0], result.days[-1]) for leg in day.legs) <= 100


async def test_neighbours_along_a_coast_are_not_passed_twice(plan):
    result = await plan("Đà Nẵng", "Hội An", "Huế", days=5)
    in_hue = [day.end.lat > 16.3 for day in result.days]
    assert in_hue in (sorted(in_hue), sorted(in_hue, reverse=True))


@pytest.mark.parametrize("days", [3, 4, 5])
async def test_a_hop_across_town_is_no_transfer(plan, days):
    result = await plan("Huế", "Hội An", days=days)
    assert min(stop.minutes for day in result.days for stop in day.stops if isinstance(stop, Transfer)) >= 30


async def test_a_journey_is_followed_by_time_at_the_lodging(plan):
    names = [stop.name for stop in (await plan("Hà Nội", "Sa Pa", "Đà Lạt", days=8, origin="Sài Gòn")).stops]
    after = {later for earlier, later in pairwise(names) if "→" in earlier}
    assert after == {"Nhận phòng hoặc gửi hành lý, nghỉ ngơi", "Gửi hành lý, nghỉ sau đêm đi đường"}


async def test_a_title_names_a_region_and_not_its_towns(plan):
    assert (await plan("Hội An", "Việt Nam", days=9)).title == "9 ngày ở Việt Nam"


async def test_only_the_morning_after_a_sleeper_starts_with_the_bags(plan):
    result = await plan("Việt Nam", days=18, budget_level=BudgetLevel.LOW)
    mornings = {stop.starts_at.date() for stop in result.stops if stop.name == "Gửi hành lý, nghỉ sau đêm đi đường"}
    assert mornings and mornings <= {stop.ends_at.date() for stop in result.stops if is_sleeper(stop)}
