from datetime import date, timedelta

from domain.itinerary.edits.model import LockStop, SetDates
from domain.itinerary.stops import Transfer
from tests.domain.itinerary.scenes import TUESDAY, codes_of, keys_of, plan_for, stops_of
from tests.domain.itinerary.test_edits import after, own, refused


def day(number):
    return TUESDAY + timedelta(number)


def sites_in(plan):
    return {visit.site_id for day in plan.days for visit in day.visits}


async def test_a_week_later_the_plan_is_the_same_with_that_week_s_weather():
    plan = await after(await plan_for("Huế"), own("Call", "2031-03-05T22:00", 20))
    new = await after(plan, SetDates(day(7)))
    assert list(map(keys_of, new.days)) == list(map(keys_of, plan.days))
    assert [stop.starts_at - timedelta(7) for stop in stops_of(new)] == [stop.starts_at for stop in stops_of(plan)]
    assert [one.forecast.hours[0].time.date() for one in new.days] == [day(7), day(8), day(9)]


async def test_what_a_new_weekday_closes_moves_or_is_listed():
    plan = await plan_for("Hà Nội")
    for shift in range(1, 7):
        new = await after(plan, SetDates(day(shift)))
        listed = {entry.site_id for entry in new.left_out if entry.reason.code == "NO_LONGER_FITS"}
        assert sites_in(plan) - sites_in(new) == listed and len(listed) <= 2
        assert ("DID_NOT_FIT" in codes_of(new)) == bool(listed)


async def test_a_locked_stop_keeps_its_real_date_or_the_dates_are_refused():
    plan = await plan_for("Hà Nội")
    visit = plan.days[1].visits[0]
    plan = await after(plan, LockStop(visit.key))
    [kept] = [stop for stop in (await after(plan, SetDates(day(1)))).days[0].stops if stop.locked]
    assert (kept.key, kept.starts_at) == (visit.key, visit.starts_at)
    refusal = await refused(plan, SetDates(day(2)))
    assert (refusal.code, refusal.field[-1], visit.name in refusal.message) == ("LOCKED", "startDate", True)


async def test_shortening_keeps_the_dates_of_the_rest_and_lists_what_is_lost():
    plan = await after(await plan_for("Hà Nội"), own("Farewell", "2031-03-04T22:00"))
    new = await after(plan, SetDates(day(1), day(2)))
    for was, now in zip(plan.days[1:], new.days, strict=True):
        assert {visit.key for visit in was.visits} <= set(keys_of(now))
    assert "Farewell" in next(notice.message for notice in new.notices if notice.code == "DID_NOT_FIT")
    assert sites_in(plan) - sites_in(new) <= {entry.site_id for entry in new.left_out}


async def test_the_journeys_from_and_to_home_stay_at_the_ends():
    plan = await plan_for("Ninh Bình", origin="Hà Nội")
    for first, last in [(-1, 4), (0, 1), (1, 2)]:
        new = await after(plan, SetDates(day(first), day(last)))
        stops = stops_of(new)
        assert [stop.starts_at.date() for stop in stops if isinstance(stop, Transfer)] == [day(first), day(last)]
        assert (new.days[0].start, new.days[-1].end) == (plan.days[0].start, plan.days[-1].end)
        assert [bool(one.overnight) for one in new.days] == [True] * (last - first) + [False]
    assert "EMPTY_DAYS" in codes_of(await after(plan, SetDates(day(0), day(5))))


async def test_a_trip_has_at_most_366_days_in_order():
    plan = await plan_for("Huế", days=1)
    assert len((await after(plan, SetDates(day(0), day(365)))).days) == 366
    assert (await refused(plan, SetDates(day(0), day(366)))).code == "TOO_LARGE"
    assert (await refused(plan, SetDates(day(0), day(-1)))).field == ("edits", "0", "setDates", "endDate")


async def test_new_dates_put_no_meal_out_of_its_time_and_no_visit_in_the_dark():
    june = date(2031, 6, 10)
    plan = await plan_for("Đà Lạt", origin="Hồ Chí Minh", start_date=june, days=4)
    locked = await after(plan, LockStop(plan.days[2].visits[0].key))
    for was, dates in [
        (plan, SetDates(date(2031, 12, 16))),
        (plan, SetDates(june + timedelta(1), june + timedelta(3))),
        (plan, SetDates(june, june + timedelta(1))),
        (locked, SetDates(june + timedelta(1))),
    ]:
        new = await after(was, dates)
        assert not {"ODD_MEALTIME", "ODD_HOUR", "OVER_PACE", "LATE_END"} & set(codes_of(new)), dates
        assert all(one.meals == {"lunch", "dinner"} for one in new.days[1:-1])
        assert sites_in(was) - sites_in(new) <= {entry.site_id for entry in new.left_out}


async def test_new_dates_do_not_strand_a_locked_stop_in_another_town():
    plan = await plan_for("Huế", "Quy Nhơn", days=6)
    visit = plan.days[-1].visits[0]
    refusal = await refused(await after(plan, LockStop(visit.key)), SetDates(day(5)))
    assert (refusal.code, visit.name in refusal.message) == ("LOCKED", True)
