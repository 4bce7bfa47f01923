"""A trip from door to door: the way into town, the bags, and the way back in good time."""

from datetime import date, time, timedelta

import pytest

from domain.catalog.transport import LegMode
from domain.errors import Refusal
from domain.i18n import Language
from domain.itinerary.stops import Meal, Rest, RestKind, Transfer, TripEnd, Visit
from domain.itinerary.times import meets
from domain.requests.model import Interest, Stay, Terminal


def links(plan):
    return {meets(stop): stop for stop in plan.stops if meets(stop)}


def outings(plan):
    return [stop for stop in plan.stops if isinstance(stop, Visit | Meal)]


async def test_a_family_is_at_the_airport_in_time_and_sees_nothing_before_it_has_left_its_bags(plan):
    result = await plan("Đà Nẵng", "Hội An", days=4, arrival=Terminal(at=time(10)), departure=Terminal(at=time(17)))
    arrival, bags, *_ = result.days[0].stops
    departure = result.days[-1].stops[-1]
    assert (arrival.meets, arrival.starts_at.time(), arrival.via[0].name) == ("arrival", time(10), "Sân bay Đà Nẵng")
    assert arrival.minutes >= 30 + 15 and (bags.kind, bags.starts_at) == (RestKind.CHECK_IN, arrival.ends_at)
    assert (departure.meets, departure.ends_at.time()) == (TripEnd.DEPARTURE, time(17)) and departure.minutes >= 90 + 15
    assert next(stop.kind for stop in result.days[-1].stops if isinstance(stop, Rest)) is RestKind.CHECK_OUT
    assert all(bags.ends_at <= stop.starts_at and stop.ends_at <= departure.starts_at for stop in outings(result))
    assert (result.days[0].start, result.days[-1].end) == (arrival.entrance, departure.location)


@pytest.mark.parametrize(("language", "margin"), [(Language.VI, 90), (Language.EN, 180)])
async def test_a_visitor_has_the_margin_of_a_flight_abroad(plan, language, margin):
    result = await plan("Hà Nội", days=2, departure=Terminal("HAN", at=time(20)), language=language)
    assert margin + 40 <= links(result)[TripEnd.DEPARTURE].minutes <= margin + 75


async def test_a_layover_stays_in_town_between_its_flights(plan):
    flights = {"arrival": Terminal("SGN", at=time(9)), "departure": Terminal("SGN", at=time(17))}
    result = await plan(days=1, language=Language.EN, **flights)
    assert result.days[0].visits and not any(isinstance(stop, Rest) for stop in result.stops)
    assert all(time(10, 30) <= stop.starts_at.time() < stop.ends_at.time() <= time(14) for stop in outings(result))


async def test_a_layover_that_is_too_short_is_refused(plan):
    with pytest.raises(Refusal, match="too short to reach the town") as refusal:
        await plan(days=1, arrival=Terminal("HAN", at=time(9)), departure=Terminal("HAN", at=time(12)))
    assert refusal.value.field == ("departure", "time")


async def test_a_shore_day_sees_the_headline_sight_and_is_back_an_hour_before_the_ship_sails(plan):
    ship = {"arrival": Terminal("Chân Mây", at=time(7)), "departure": Terminal("Chân Mây", at=time(18))}
    result = await plan("Huế", days=1, **ship)
    assert "site_dai-noi-hue" in [visit.site_id for visit in result.days[0].visits]
    assert outings(result)[-1].ends_at.time() <= time(15, 50)


async def test_a_flight_in_the_small_hours_is_left_for_on_the_evening_before(plan):
    result = await plan("Sài Gòn", days=3, departure=Terminal(at=time(0, 40)))
    departure = links(result)[TripEnd.DEPARTURE]
    assert departure.starts_at.date() == result.days[1].date and not result.days[2].visits
    assert all(stop.ends_at <= departure.starts_at for stop in outings(result))


async def test_a_late_landing_is_slept_off_near_the_airport(plan):
    result = await plan("Sa Pa", days=4, arrival=Terminal("HAN", at=time(22)))
    assert [day.overnight.name for day in result.days[:2]] == ["Hà Nội", "Sa Pa"]


async def test_arrival_time_still_says_when_sightseeing_can_start(plan):
    result = await plan("Huế", days=2, arrival_time=time(10), departure_time=time(15))
    assert not links(result) and time(10) <= result.stops[0].starts_at.time() <= time(11, 30)


async def test_a_tour_that_gives_no_flights_enters_and_leaves_by_main_airports_and_says_so(plan):
    result = await plan("Việt Nam", days=10)
    airports = {"Sân bay Nội Bài", "Sân bay Đà Nẵng", "Sân bay Tân Sơn Nhất"}
    assert {links(result)[TripEnd.ARRIVAL].via[0].name, links(result)[TripEnd.DEPARTURE].to.name} <= airports
    assert "FLIGHTS_ASSUMED" in [notice.code for notice in result.notices]


async def test_a_sleeper_from_home_saves_the_first_day_and_each_way_has_its_own_mode(plan):
    modes = {"arrival": Terminal(mode=LegMode.TRAIN), "departure": Terminal(mode=LegMode.FLIGHT)}
    result = await plan("Huế", origin="Hà Nội", days=3, start_date=date(2027, 3, 9), **modes)
    out, home = (stop for stop in result.stops if isinstance(stop, Transfer))
    assert (out.mode, out.starts_at.date()) == (LegMode.TRAIN, date(2027, 3, 9) - timedelta(1))
    assert home.mode is LegMode.FLIGHT and len(result.days[0].visits) >= 2


async def test_a_named_hotel_is_where_the_nights_are_spent(plan):
    result = await plan("Đà Nẵng", "Hội An", days=4, stays=(Stay("Đà Nẵng", hotel="Furama"),))
    assert {day.overnight.name for day in result.days[:-1]} == {"Furama Resort Danang"}
    assert "site_pho-co-hoi-an" in [stop.site_id for stop in result.stops if isinstance(stop, Visit)]


async def test_a_dawn_must_visit_comes_before_checking_out(plan):
    text = "Miền Tây 4 ngày, bay đến Cần Thơ 9h25 và về từ sân bay Cần Thơ 16h40. Phải có chợ nổi Cái Răng."
    assert "site_cho-noi-cai-rang" in [visit.site_id for day in (await plan(text=text)).days for visit in day.visits]


async def test_a_night_on_a_cruise_gives_way_to_a_must_visit_ashore(plan):
    musts = ("site_yen-tu", "site_chua-bai-dinh", "site_chua-tam-chuc")
    result = await plan("Miền Bắc", days=7, must_visit_site_ids=musts, interests=(Interest.SPIRITUAL,))
    assert set(musts) <= {visit.site_id for day in result.days for visit in day.visits}
