from dataclasses import replace
from datetime import timedelta
from itertools import groupby

import pytest

from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates, Place
from domain.itinerary.edits import model
from domain.itinerary.edits.editor import apply_edits
from domain.itinerary.empty_plan import empty_plan
from domain.itinerary.stops import Meal, Transfer
from domain.itinerary.times import span
from domain.requests.model import Pace, RequestFields
from domain.trips.proposals.optimize import optimize
from domain.trips.proposals.rainy_day import replan_for_rain
from tests.domain.bookings.scenes import assert_sound, at, booked_in, booking, hotel, journey, on, with_bookings
from tests.domain.itinerary.scenes import LONG_BEFORE, codes_of, plan_for, planner_under, stops_of

BY_THE_RIVER = Coordinates(16.468, 107.594)


async def fit(plan, *bookings):
    assert_sound(plan := await with_bookings(plan, *bookings))
    return plan


def nights_of(plan):
    return [day.overnight and day.overnight.name for day in plan.days]


def transfers_in(plan):
    return [stop for stop in stops_of(plan) if isinstance(stop, Transfer)]


async def test_nothing_is_planned_before_landing_or_after_leaving():
    there = journey("FLIGHT", "HAN", "HUI", at(2, "13:00"), at(2, "14:15"))
    back = journey("FLIGHT", "DAD", "HAN", at(4, "16:00"), at(4, "17:20"))
    plan = await fit(await plan_for("Huế", days=5, origin="Hà Nội"), there, back)
    landing, first, *_, last, leaving = stops_of(plan)
    assert [landing, leaving] == booked_in(plan)
    assert first.starts_at - landing.ends_at >= timedelta(minutes=30 + first.leg.minutes)
    assert (leaving.leg or last.leg).minutes > 90  # from Huế to Đà Nẵng's airport, perhaps with lunch there
    assert leaving.starts_at - last.ends_at >= timedelta(minutes=90 + (leaving.leg.minutes if leaving.leg else 0))
    assert (nights_of(plan), transfers_in(plan)) == ([None, "Hue", "Hue", None, None], [])
    assert "BOOKING_AWAY" in codes_of(plan)
    assert "Hue Imperial City" in [stop.name for stop in stops_of(plan)]

    again = await fit(plan)  # both are cancelled
    assert [stop.starts_at.date() for stop in transfers_in(again)] == [on(1), on(5)]
    assert all(day.visits for day in again.days)
    assert not [code for code in codes_of(again) if code.startswith("BOOKING_")]


async def test_a_flight_in_the_small_hours_shortens_the_evening_before_and_the_morning_after():
    lands = journey("FLIGHT", "SGN", "HAN", at(0, "23:50"), at(1, "02:00"))
    leaves = journey("FLIGHT", "HAN", "NRT", at(3, "00:20"), at(3, "07:35"))
    first, second, third = (await fit(await plan_for("Hà Nội"), lands, leaves)).days
    assert first.stops[1].starts_at.hour >= 8
    assert second.stops[-1].ends_at + timedelta(minutes=180 + 45) <= third.stops[0].starts_at
    assert len(third.stops) == 1


async def test_a_connection_elsewhere_is_no_part_of_the_trip():
    flights = [("CDG", "SGN", at(0, "13:00"), at(1, "06:30")), ("SGN", "HUI", at(1, "11:00"), at(1, "12:25"))]
    plan = await fit(await plan_for("Huế"), *(journey("FLIGHT", *each) for each in flights))
    assert list(plan.days[0].stops[:2]) == booked_in(plan)
    assert plan.days[0].visits


async def test_a_hotel_is_the_base_of_its_nights():
    plan = await fit(await plan_for("Huế", days=4), hotel("Sông Trăng", 1, 3, BY_THE_RIVER))
    assert nights_of(plan) == ["Sông Trăng", "Sông Trăng", "Hue", None]
    assert [day.start == BY_THE_RIVER for day in plan.days] == [True, True, True, False]
    [check_in] = booked_in(plan)
    assert (check_in.name, check_in.starts_at.date()) == ("Check in: Sông Trăng", on(1))
    assert check_in.starts_at.hour >= 14


@pytest.mark.parametrize(
    ("name", "address", "town"),
    [
        ("Mây", "1 Trần Phú, TP. Hội An, Đà Nẵng", "Hội An"),
        ("Mây", "12 Phố Huế, Da Nang 550000, Vietnam", "Đà Nẵng"),
        ("Saigon Riverside Hoi An", None, "Hội An"),
        ("Saigon Morin", None, None),
    ],
)
async def test_a_hotel_without_coordinates_is_placed_by_its_town_or_not_at_all(name, address, town):
    was = await plan_for("Đà Nẵng", "Hội An", days=3)
    plan = await fit(was, hotel(name, 1, 3, address=address))
    atlas = await planner_under().catalog.atlas()
    expected = [atlas.find(town).base.location] * 2 if town else [day.end for day in was.days[:2]]
    assert [day.end for day in plan.days[:2]] == expected
    assert f"BOOKING_HOTEL_{'ROUGHLY' if town else 'NOT'}_LOCATED" in codes_of(plan)


@pytest.mark.parametrize("day", [1, 2, 3])
async def test_a_train_replaces_the_estimated_transfer_on_whatever_day(day):
    was = await plan_for("Hà Nội", "Huế", days=5)
    plan = await fit(was, journey("TRAIN", "Hà Nội", "Huế", at(day, "19:20")))
    assert (len(transfers_in(was)), transfers_in(plan)) == (1, [])
    assert nights_of(plan) == ["Hanoi"] * (day - 1) + ["TRAIN Hà Nội → Huế"] + ["Hue"] * (4 - day) + [None]
    [train] = booked_in(plan)
    assert 12 * 60 < train.minutes < 15 * 60
    assert "BOOKING_END_ESTIMATED" in codes_of(plan)
    assert all(
        (visit.location.lat > 20) == (visit.starts_at < train.starts_at) for d in plan.days for visit in d.visits
    )


async def test_landing_at_the_far_end_turns_the_route():
    was = await plan_for("Hà Nội", "Huế", "Hội An", days=7)
    lands = journey("FLIGHT", "SGN", "DAD", at(1, "07:00"), at(1, "08:20"))
    nights = nights_of(await fit(was, lands, journey("FLIGHT", "HAN", "SGN", at(7, "19:00"), at(7, "21:10"))))
    towns = [town for town, _ in groupby(nights)]
    assert (sorted(towns[:2]), towns[2:]) == (["Hoi An", "Hue"], ["Hanoi", None])


async def test_a_ticket_replaces_its_visit_and_other_days_stay():
    was = await plan_for("Huế", days=4)
    day = next(day for day in was.days if "Hue Imperial City" in [visit.name for visit in day.visits])
    visit = next(visit for visit in day.visits if visit.name == "Hue Imperial City")
    plan = await fit(was, booking("ACTIVITY", "Vé tham quan Đại Nội Huế", start_date=day.date))
    [ticket] = booked_in(plan)
    assert (ticket.reservation.site_id, ticket.starts_at, ticket.location) == (
        visit.site_id,
        visit.starts_at,
        visit.location,
    )
    assert [other for other in plan.days if other.date != day.date] == [other for other in was.days if other != day]
    assert visit.site_id not in [out.site_id for out in plan.left_out]


async def test_a_table_is_that_dinner_and_what_has_no_time_has_no_stop():
    table = booking("RESTAURANT", "Nhà Vườn", starts_at=at(2, "19:00"))
    plan = await fit(await plan_for("Huế"), table, booking("FLIGHT", "VN 1543", start_date=on(1)))
    assert [stop.name for stop in booked_in(plan)] == ["Nhà Vườn"]
    assert [stop.kind for stop in plan.days[1].stops if isinstance(stop, Meal) and stop.starts_at.hour > 15] == []
    assert "BOOKING_TIME_UNKNOWN" in codes_of(plan)


async def test_a_companions_flight_has_no_stop_and_a_tight_connection_is_told():
    flights = [journey("FLIGHT", "HAN", "HUI", at(1, "08:00"), at(1, "09:15")) for _ in range(2)]
    show = booking("ACTIVITY", "Ca Huế", starts_at=at(1, "09:20"), start_place=Place("Bến", BY_THE_RIVER))
    plan = await fit(await plan_for("Huế"), *flights, show)
    assert len(booked_in(plan)) == 2
    assert {"BOOKING_ALONGSIDE", "BOOKING_HARD_TO_REACH"} <= set(codes_of(plan))


async def test_locked_stops_stay_or_are_named():
    was = await plan_for("Huế")
    visit = was.days[0].visits[0]
    was = await apply_edits(planner_under(), was, [model.LockStop(visit.key)])
    kept = await fit(was, hotel("Sông Trăng", 1, 3, BY_THE_RIVER))
    assert [(s.starts_at, s.locked) for s in stops_of(kept) if s.key == visit.key] == [(visit.starts_at, True)]
    with pytest.raises(Refusal, match=visit.name) as refused:
        await fit(was, journey("FLIGHT", "HAN", "HUI", at(1, "20:00"), at(1, "21:15")))
    assert refused.value.code is ErrorCode.LOCKED


async def test_every_later_change_keeps_the_bookings_or_is_refused():
    planner, flight = planner_under(), journey("FLIGHT", "HUI", "HAN", at(3, "16:00"), at(3, "17:15"))
    plan = await fit(await plan_for("Huế"), flight, hotel("Sông Trăng", 1, 3, BY_THE_RIVER))
    key, last = booked_in(plan)[-1].key, plan.days[2].stops[-2]
    for new in (
        await optimize(planner, plan, RequestFields(pace=Pace.PACKED), LONG_BEFORE),
        await optimize(planner, plan, RequestFields(start_date=on(0), days=4), LONG_BEFORE),
        await replan_for_rain(planner, plan, [on(1), on(3)], plan.days[0].stops[0].starts_at - timedelta(1)),
        await apply_edits(planner, plan, [model.RemoveStop(last.key), model.SetDates(on(0), on(3))]),
    ):
        assert_sound(new)
        assert [replace(s, leg=None) for s in booked_in(new)] == [replace(s, leg=None) for s in booked_in(plan)]
        assert new.days[-2].end == BY_THE_RIVER
    for edit in (
        model.RemoveStop(key),
        model.UnlockStop(key),
        model.MoveStop(key, 2),
        model.SetDates(on(2)),
        model.SetDates(on(1), on(2)),
        model.AddCustomStop("One more coffee", at(3, "14:45"), at(3, "15:00")),
    ):
        with pytest.raises(Refusal) as refused:
            await apply_edits(planner, plan, [edit])
        assert refused.value.code is ErrorCode.LOCKED
    with pytest.raises(Refusal, match="outside the new dates"):
        await optimize(planner, plan, RequestFields(days=2), LONG_BEFORE)


async def test_a_trip_abroad_that_was_put_together_by_hand():
    shinjuku = Coordinates(35.69, 139.70)
    own = [
        model.AddCustomStop("Fly home, probably", at(3, "10:00"), at(3, "12:00")),
        model.AddCustomStop("Ghibli Museum", at(2, "10:00"), at(2, "12:00"), Coordinates(35.696, 139.57)),
    ]
    was = await apply_edits(planner_under(), empty_plan("Tokyo", on(1), on(3), "Asia/Tokyo"), own)
    there = journey("FLIGHT", "HAN", "NRT", at(1, "08:00"), at(1, "15:00"))
    plan = await fit(was, there, hotel("Shinjuku Inn", 1, 3, shinjuku), journey("FLIGHT", "NRT", "HAN", at(3, "11:00")))
    flight, check_in, museum, home = stops_of(plan)
    assert (f"{flight.starts_at:%H:%M%z}", f"{flight.ends_at:%H:%M%z}") == ("08:00+0700", "15:00+0900")
    assert check_in.starts_at >= flight.ends_at + timedelta(minutes=60 + check_in.leg.minutes)
    assert (plan.days[1].start, museum.name, home.leg.minutes > 45) == (shinjuku, "Ghibli Museum", True)
    assert "Fly home, probably" in plan.notices[0].message
    assert [(day.start, day.overnight) for day in (await fit(plan)).days] == [(None, None)] * 3


async def test_a_booked_cruise_is_that_night_and_an_early_ticket_has_its_town_the_night_before():
    plan = await plan_for("Hà Nội", "Hạ Long", "Ninh Bình", days=6)
    cruise = booking("ACTIVITY", "Du thuyền Vịnh Hạ Long", starts_at=at(3, "11:30"), ends_at=at(4, "11:00"))
    boat = booking("ACTIVITY", "Khu du lịch Tràng An", starts_at=at(2, "07:30"))
    new = await with_bookings(plan, cruise, boat)
    assert_sound(new)
    assert (new.days[2].stops[-1].name, new.days[2].overnight.name) == (cruise.facts.title,) * 2
    assert new.days[1].stops[0].name == boat.facts.title and new.days[1].stops[0].leg.minutes <= 45


async def test_a_long_drive_to_a_flight_has_time_to_spare_and_its_lunch():
    plan = await plan_for("Sa Pa")
    new = await with_bookings(plan, hotel("Sa Pa", 1, 3), journey("FLIGHT", "HAN", "SGN", at(3, "20:00")))
    drive, flight = new.days[-1].stops[-2:]
    assert span(flight)[0] - span(drive)[1] >= flight.minutes_before + 30
    assert "lunch" in new.days[-1].meals


async def test_a_lunch_that_a_flight_leaves_no_time_for_is_told():
    new = await fit(await plan_for("Huế"), journey("FLIGHT", "SGN", "HUI", at(1, "11:20"), at(1, "12:58")))
    assert "lunch" not in new.days[0].meals and codes_of(new).count("BOOKING_EAT_ON_THE_WAY") == 1


async def test_a_table_without_a_time_ends_before_the_next_day_s_train():
    flight, train = (
        journey("FLIGHT", "SGN", "HAN", at(1, "19:00"), at(1, "22:30")),
        journey("TRAIN", None, None, at(2, "00:00")),
    )
    new = await fit(
        empty_plan("Mine", on(1), on(2), None), flight, train, booking("RESTAURANT", "Phở", start_date=on(1))
    )
    assert [stop.reservation.kind for stop in booked_in(new)] == ["FLIGHT", "RESTAURANT", "TRAIN"]
