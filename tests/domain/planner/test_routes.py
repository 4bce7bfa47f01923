"""The places, their order and the ways between them, as a guide would choose."""

from datetime import date, time
from itertools import combinations, groupby, pairwise

import pytest

from domain.catalog.timetables import trains_between
from domain.catalog.transport import LegMode, hubs_by_id
from domain.clock import minute_of
from domain.itinerary.stops import Transfer, Visit
from domain.itinerary.times import is_sleeper
from domain.requests.model import BudgetLevel, Interest, Stay, Terminal, TravelMode
from domain.travel.network import by_day
from domain.travel.roads import Waypoint


def seen(plan):
    return {id for stop in plan.stops if isinstance(stop, Visit) for id in (stop.site_id, *stop.part_ids)}


def towns(plan):
    nights = (day.overnight.name for day in plan.days if day.overnight and not is_sleeper(day.stops[-1]))
    return [name for name, _ in groupby(nights)]


def moves(plan):
    return [stop for stop in plan.stops if isinstance(stop, Transfer) and not stop.meets]


async def test_two_weeks_in_vietnam_run_one_way_and_hold_the_countrys_essentials(plan):
    result = await plan("Việt Nam", days=14)
    essentials = {"ho-hoan-kiem", "vinh-ha-long", "dai-noi-hue", "pho-co-hoi-an", "bao-tang-chung-tich-chien-tranh"}
    assert {f"site_{id}" for id in essentials} <= seen(result)
    latitudes = [day.end.lat for day in result.days]
    assert all(later < earlier + 1 for earlier, later in pairwise(latitudes))
    assert len(towns(result)) <= 7 and sum(map(is_sleeper, result.stops)) <= 1


@pytest.mark.parametrize("days", [14, 21])
async def test_sleepers_are_short_and_never_follow_one_another(plan, days):
    result = await plan("Việt Nam", days=days, budget_level=BudgetLevel.LOW)
    nights = [is_sleeper(day.stops[-1]) for day in result.days]
    assert any(nights) and not any(one and other for one, other in pairwise(nights))
    assert all(stop.minutes <= 14 * 60 for stop in result.stops if is_sleeper(stop))
    assert LegMode.BUS in {stop.mode for stop in result.stops if is_sleeper(stop)}


@pytest.mark.parametrize("names", [("Sài Gòn", "Hội An", "Huế", "Hà Nội"), ("Hà Nội", "Huế", "Hội An", "Sài Gòn")])
async def test_places_come_in_the_order_named(plan, names):
    result = await plan(*names, days=11)
    assert [name.split(" (")[0] for name in towns(result)] == list(names)


async def test_by_train_means_real_trains_at_their_times(plan):
    ends = {"arrival": Terminal("Hà Nội"), "departure": Terminal("Sài Gòn")}
    result = await plan("Việt Nam", days=14, transfer_modes=(LegMode.TRAIN,), **ends)
    long_moves = [move for move in moves(result) if move.minutes > 180]
    assert len(long_moves) >= 3 and (towns(result)[0], towns(result)[-1]) == ("Hà Nội", "Sài Gòn (Quận 1)")
    stations = {hub.name.vi: hub for hub in hubs_by_id().values()}
    for move in long_moves:
        assert move.departure in trains_between(*(stations[place.name] for place in move.via))
        assert 30 <= move.departure.leaves - minute_of(move.starts_at) <= 130 and move.departure.name in move.name


def test_a_train_keeps_its_published_times():
    stations = hubs_by_id()
    trains = trains_between(stations["hub_hue-station"], stations["hub_hanoi-station"])
    [train] = [each for each in trains if each.name == "SE4"]
    assert (train.leaves, train.arrives) == (minute_of(time(15, 10)), 24 * 60 + minute_of(time(4, 36)))
    assert (train.is_estimated, train.as_of) == (False, "2026-10")


async def test_a_journey_that_no_day_can_hold_gets_a_night_on_the_way(plan):
    result = await plan("Bến Tre", "Lâm Đồng", "Du Già", days=9)
    assert {"Bến Tre", "Đà Lạt", "Du Già", "Hà Nội"} <= set(towns(result))
    assert all(move.minutes <= 12 * 60 for move in moves(result))


async def test_a_theme_and_the_season_change_the_places(plan):
    async def slept_in(interest, start):
        return set(towns(await plan("Việt Nam", days=9, interests=(interest,), start_date=start)))

    assert "Sa Pa" in await slept_in(Interest.TREKKING, date(2027, 4, 6))
    assert "Dương Đông (Phú Quốc)" in await slept_in(Interest.BEACH, date(2027, 12, 6))
    assert "Dương Đông (Phú Quốc)" not in await slept_in(Interest.BEACH, date(2027, 7, 6))


async def test_a_second_trip_leaves_out_what_was_seen(plan, bundled_catalog):
    result = await plan("Việt Nam", days=10, avoid_destinations=("Hà Nội", "Hạ Long", "Hội An", "Sài Gòn"))
    visited = {site.town_id for site in (await bundled_catalog.sites(seen(result))).values()}
    assert len(visited) >= 3 and visited.isdisjoint({"town_ha-noi", "town_ha-long", "town_hoi-an", "town_sai-gon"})


async def test_a_far_town_without_a_stay_has_a_day_of_its_own(plan):
    result = await plan(
        "Hà Nội", "Ninh Bình", days=4, stays=(Stay("Ninh Bình", nights=0),), departure=Terminal("HAN", at=time(19))
    )
    [day] = [day for day in result.days if "site_trang-an" in [visit.site_id for visit in day.visits]]
    out, back = (stop for stop in day.stops if isinstance(stop, Transfer))
    assert (out.to.name, back.to.name) == ("Tam Cốc", "Hà Nội") and day.start == day.end
    assert len([visit for visit in day.visits if out.ends_at <= visit.starts_at < back.starts_at]) >= 2


async def test_a_tour_does_not_turn_back_between_hue_and_hoi_an(plan):
    names = [name.split(" (")[0] for name in towns(await plan("Việt Nam", days=12))]
    assert names.index("Hà Nội") < names.index("Huế") < names.index("Hội An") < names.index("Sài Gòn")


async def test_a_province_has_its_landmark_and_a_mountain_drive_its_pass(plan):
    result = await plan("Hà Giang", "Cao Bằng", days=8, origin="Hà Nội", start_date=date(2027, 9, 20))
    assert LegMode.FLIGHT not in {move.mode for move in moves(result)}
    assert {"site_thac-ban-gioc", "site_deo-me-pia"} <= seen(result)


async def test_a_drive_of_over_eight_hours_between_must_visits_gets_a_night_on_the_way(plan):
    musts = ("site_thac-ban-gioc", "site_ho-ba-be")
    result = await plan("Hà Nội", "Hà Giang", days=11, must_visit_site_ids=musts, travel_mode=TravelMode.CAR)
    assert "Cao Bằng" in towns(result) and max(move.minutes for move in moves(result)) <= 8 * 60


async def test_a_day_trip_can_have_one_sight_in_its_own_town_and_one_far_off(plan):
    result = await plan(text="Day trip from Ho Chi Minh City to the Cu Chi tunnels and the Cao Dai temple")
    assert {"site_dia-dao-cu-chi", "site_toa-thanh-tay-ninh"} <= seen(result)


async def test_those_who_name_trains_beside_coaches_get_one(plan):
    result = await plan("Việt Nam", days=18, budget_level=BudgetLevel.LOW, transfer_modes=(LegMode.TRAIN, LegMode.BUS))
    assert {LegMode.TRAIN, LegMode.BUS} <= {move.mode for move in moves(result)}


async def test_no_boat_or_flight_joins_two_towns_unless_one_runs(bundled_catalog):
    places = [Waypoint.in_town(t) for t in (await bundled_catalog.atlas()).towns.values() if t.country == "VN"]
    ways = (by_day(*pair) for pair in combinations(places, 2))
    assert not [way for way in ways if way and way.mode in (LegMode.BOAT, LegMode.FLIGHT) and len(way.via) < 2]
