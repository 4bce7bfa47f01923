from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from domain.errors import Refusal
from domain.geo import Coordinates
from domain.itinerary.audit import Facts
from domain.itinerary.context import context_of
from domain.itinerary.diff import diff
from domain.itinerary.edits import model
from domain.itinerary.edits.meals import mend_meals
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.stops import CustomStop
from domain.itinerary.times import span
from domain.requests.model import Interest, Pace, RequestFields
from domain.trips.proposals.optimize import optimize
from domain.trips.proposals.rainy_day import replan_for_rain
from domain.trips.proposals.running_late import Delay, replan_for_delay
from tests.catalog_in_memory import bundled
from tests.domain.itinerary.scenes import (
    LONG_BEFORE,
    TUESDAY,
    assert_possible,
    codes_of,
    days_on_the_move,
    plan_for,
    planner_under,
    stops_of,
)
from tests.domain.itinerary.test_edits import after, own
from tests.support.audit import audit

ALL_DAY = range(24)


async def outdoors(day):
    sites = await bundled().sites([visit.site_id for visit in day.visits])
    return [visit for visit in day.visits if sites[visit.site_id].is_outdoor]


async def assert_as_good_as_planned(plan):
    await assert_possible(plan)
    atlas = await bundled().atlas()
    sites, restaurants = await bundled().sites_in(atlas.towns), await bundled().restaurants_in(atlas.towns)
    facts = Facts({site.id: site for site in sites}, {place.id: place for place in restaurants}, atlas.towns)
    assert audit(plan.days, plan.request, facts) == []


def unchosen(plan):
    """As if the planner had made it."""
    days = (replace(day, stops=tuple(replace(stop, chosen=False) for stop in day.stops)) for day in plan.days)
    return replace(plan, days=tuple(days))


def fixed(plan):
    return [replace(stop, leg=None) for stop in stops_of(plan) if stop.locked or isinstance(stop, CustomStop)]


@pytest.mark.parametrize(("place", "days"), [("Hà Nội", 3), ("Huế", 1), ("Hồ Chí Minh", 2)])
async def test_a_wet_day_ends_up_indoors_and_all_that_went_is_listed(place, days):
    plan = await plan_for(place, days=days)
    assert await outdoors(plan.days[0])
    new = await replan_for_rain(planner_under({TUESDAY: ALL_DAY}), plan, [TUESDAY], LONG_BEFORE)
    await assert_as_good_as_planned(new)
    assert await outdoors(new.days[0]) == [] and len(new.days[0].visits) >= 2
    assert [day.meals for day in new.days] == [day.meals for day in plan.days]
    gone = {v.site_id for day in plan.days for v in day.visits} - {v.site_id for day in new.days for v in day.visits}
    assert gone <= {entry.site_id for entry in new.left_out}


async def test_only_the_wet_hours_count_unless_the_forecast_has_none():
    plan = await plan_for("Hà Nội", days=1)
    last = (await outdoors(plan.days[0]))[-1]
    hours = range(last.starts_at.hour, 24)
    new = await replan_for_rain(planner_under({TUESDAY: hours}), plan, [], LONG_BEFORE)
    still_out = await outdoors(new.days[0])
    assert still_out and all(visit.starts_at.hour < hours[0] for visit in still_out)

    assert diff(plan.days, (await replan_for_rain(planner_under(), plan, [], LONG_BEFORE)).days) == []
    assumed = await replan_for_rain(planner_under(), plan, [TUESDAY], LONG_BEFORE)
    assert "RAIN_ASSUMED" in codes_of(assumed) and await outdoors(assumed.days[0]) == []


async def test_rain_moves_neither_a_locked_visit_nor_the_past():
    plan = await plan_for("Hà Nội", days=2)
    tomorrow, visit = plan.days[1], (await outdoors(plan.days[1]))[-1]
    plan = await after(plan, model.LockStop(visit.key))
    now = tomorrow.stops[0].starts_at + timedelta(minutes=5)
    new = await replan_for_rain(planner_under({tomorrow.date: ALL_DAY}), plan, [tomorrow.date], now)
    assert (new.days[0], span(new.days[1].stops[0])) == (plan.days[0], span(tomorrow.stops[0]))
    assert [(stop.key, span(stop)) for stop in fixed(new)] == [(visit.key, span(visit))]
    assert visit.name in next(notice.message for notice in new.notices if notice.code == "STILL_OUTDOORS")


@pytest.mark.parametrize("place", ["Hà Nội", "Huế", "Hồ Chí Minh"])
async def test_after_a_late_start_the_day_keeps_its_meals_and_its_best(place):
    plan = await plan_for(place, days=2)
    day, at = plan.days[0], datetime.fromisoformat("2031-03-04T11:00+07:00")
    new = await replan_for_delay(planner_under(), plan, Delay(at, next_stop_key=day.stops[0].key))
    await assert_as_good_as_planned(new)
    assert new.days[0].stops[0].starts_at >= at and new.days[1] == plan.days[1]
    assert new.days[0].meals == day.meals and 2 * len(new.days[0].visits) >= len(day.visits)
    gone = {visit.site_id for visit in day.visits} - {visit.site_id for visit in new.days[0].visits}
    assert gone == {entry.site_id for entry in new.left_out if entry.reason.code == "OUT_OF_TIME"}


async def test_on_time_nothing_changes_and_a_lock_out_of_reach_is_named():
    plan = await plan_for("Hà Nội", days=1)
    first, second = plan.days[0].stops[:2]
    assert diff(plan.days, (await replan_for_delay(planner_under(), plan, Delay(first.ends_at))).days) == []
    plan = await after(plan, model.LockStop(second.key))
    with pytest.raises(Refusal, match="cannot be reached before") as caught:
        await replan_for_delay(planner_under(), plan, Delay(first.ends_at, location=Coordinates(21.2187, 105.8042)))
    assert caught.value.code == "LOCKED" and second.name in caught.value.message


async def test_optimizing_keeps_keys_even_after_the_dates_have_moved():
    plan = await plan_for("Huế")
    assert diff(plan.days, (await optimize(planner_under(), plan, None, LONG_BEFORE)).days) == []
    moved = await after(plan, model.SetDates(TUESDAY + timedelta(1)))
    new = await optimize(planner_under(), moved, None, LONG_BEFORE)
    await assert_possible(new)
    assert not [c for c in diff(moved.days, new.days) if c.kind == "added" and c.after.type == "meal"]


@pytest.mark.parametrize("places", [("Hạ Long",), ("Huế", "Hội An"), ("Sa Pa", "Hà Nội")])
@pytest.mark.parametrize("kind", ["visit", "transfer", "meal"])
async def test_optimizing_plans_around_any_kind_of_locked_stop(places, kind):
    plan = await plan_for(*places, days=5, origin="Hà Nội")
    plan = await after(plan, *(model.LockStop(stop.key) for stop in stops_of(plan) if stop.type == kind))
    new = await optimize(planner_under(), plan, None, LONG_BEFORE)
    await assert_possible(new)
    assert fixed(new) == fixed(plan)
    assert days_on_the_move(new) == days_on_the_move(plan)


async def test_optimizing_plans_around_what_the_planner_would_never_do():
    plan = await plan_for("Hà Nội")
    visit, near = plan.days[0].visits[0], Coordinates(21.04, 105.84)
    odd = [
        [model.LockStop(visit.key), model.AddVisit(visit.site_id, 3), model.LockStop(f"{visit.key}-2")],
        [own("Night walk", "2031-03-04T23:00", 9 * 60 + 10)],
        [own("A", "2031-03-04T22:01", 10, near), own("B", "2031-03-04T22:12", 10, Coordinates(21.0401, 105.84))],
    ]
    for changes in odd:
        was = await after(plan, *changes)
        new = await optimize(planner_under(), was, None, LONG_BEFORE)
        await assert_possible(new)
        assert fixed(new) == fixed(was)


async def test_a_new_request_moves_the_nights_to_suit_a_lock_or_names_it():
    plan = await plan_for("Hà Nội", "Huế", days=5)
    visit = plan.days[-1].visits[0]
    plan = await after(plan, model.LockStop(visit.key))
    longer = await optimize(planner_under(), plan, RequestFields(days=9), LONG_BEFORE)
    await assert_as_good_as_planned(longer)
    assert fixed(longer) == fixed(plan) and max(leg.minutes for day in longer.days for leg in day.legs) <= 180
    assert all(stop.starts_at.hour >= 5 for stop in stops_of(longer))
    for elsewhere in ("Cần Thơ", "Phú Quốc", "Quy Nhơn"):
        with pytest.raises(Refusal) as caught:
            await optimize(planner_under(), plan, RequestFields(destinations=(elsewhere,)), LONG_BEFORE)
        assert (caught.value.code, visit.name in caught.value.message) == ("LOCKED", True)


async def test_rain_on_a_lesser_visit_leaves_the_dry_days_alone():
    plan = await after(await plan_for("Hà Nội"), model.SetDates(TUESDAY, TUESDAY + timedelta(3)))
    seen = {id for day in plan.days for visit in day.visits for id in (visit.site_id, *visit.part_ids)}
    town = (await bundled().sites(seen))[plan.days[0].visits[0].site_id].town_id
    lesser = [s for s in await bundled().sites_in([town]) if s.is_outdoor and s.prominence <= 3 and s.id not in seen]
    site = min(lesser, key=lambda site: site.location.km_to(plan.days[0].start))
    plan = unchosen(await after(plan, model.AddVisit(site.id, 4)))
    new = await replan_for_rain(planner_under(), plan, [plan.days[3].date], LONG_BEFORE)
    assert await outdoors(new.days[3]) == [] and new.days[3].visits
    assert {(c.after or c.before).key for c in diff(plan.days[:3], new.days[:3]) if c.after.type != "rest"} <= {
        f"visit-{site.id}"
    }


async def test_a_meal_does_not_stay_behind_where_its_visit_was():
    plan = await plan_for("Huế", days=1)
    lunch = next(stop for stop in plan.days[0].stops if stop.type == "meal")
    plan = await after(plan, *(model.RemoveStop(stop.key) for stop in plan.days[0].stops if stop is not lunch))
    context = await context_of(planner_under(), plan)
    far = max(
        (
            r
            for r in context.restaurants.values()
            if lunch.kind in r.meals and r.location.km_to(plan.days[0].start) < 10
        ),
        key=lambda r: r.location.km_to(plan.days[0].start),
    )
    tomb = min(context.sights.allowed.values(), key=lambda site: site.location.km_to(far.location))
    was = await after(plan, model.SetRestaurant(lunch.key, far.id), model.AddVisit(tomb.id, 1, 0))
    now = await after(was, model.RemoveStop(f"visit-{tomb.id}"))
    now = unchosen(now)  # a restaurant that the traveller picked would stay
    draft = WorkingCopy(context, now.days, list(now.days))
    mend_meals(draft, 0, was.days[0], ())
    assert sum(leg.minutes for leg in draft.days[0].legs) <= 25 < sum(leg.minutes for leg in now.days[0].legs)


@pytest.mark.parametrize("destinations", [("Đà Nẵng",), ("Huế", "Hội An")])
async def test_optimizing_a_trip_under_way_leaves_its_past_alone(destinations):
    plan, planner = await plan_for(*destinations, days=4), planner_under()
    now = plan.days[1].stops[1].ends_at
    wish = RequestFields(interests=(Interest.NATURE, Interest.CRAFT_VILLAGE), pace=Pace.RELAXED)

    new = await optimize(planner, plan, wish, now)

    await assert_possible(new)
    changes = diff(plan.days, new.days)
    assert changes and all(stop.starts_at >= now for c in changes for stop in (c.before, c.after) if stop)
    assert not any(stop.locked for stop in stops_of(new))
