from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest

from domain.catalog.hours import known_windows
from domain.errors import Refusal
from domain.geo import Coordinates
from domain.itinerary.costs import total_cost
from domain.itinerary.edits import model
from domain.itinerary.edits.editor import apply_edits
from domain.itinerary.empty_plan import empty_plan
from domain.itinerary.quality import quality_of
from domain.itinerary.stops import Meal, Rest
from domain.itinerary.times import span
from domain.travel.legs import LegSource
from domain.travel.ports import RoadTable
from domain.travel.roads import straight_km
from tests.catalog_in_memory import bundled
from tests.domain.itinerary.scenes import (
    TUESDAY,
    assert_possible,
    codes_of,
    days_on_the_move,
    keys_of,
    plan_for,
    planner_under,
    stops_of,
)

CITADEL, LITERATURE = "site_hoang-thanh-thang-long", "site_van-mieu"
PARIS, ROME = Coordinates(48.8606, 2.3376), Coordinates(41.8902, 12.4922)


async def after(plan, *changes, planner=None):
    new = await apply_edits(planner or planner_under(), plan, changes)
    await assert_possible(new)
    return new


async def refused(plan, *changes):
    with pytest.raises(Refusal) as caught:
        await apply_edits(planner_under(), plan, changes)
    return caught.value


def own(name, start, minutes=60, location=None):
    start = datetime.fromisoformat(start)
    return model.AddCustomStop(name, start, start + timedelta(minutes=minutes), location)


@pytest.fixture
async def hanoi():
    return await plan_for("Hà Nội")


@pytest.fixture
async def two_visits():
    """One day in Hà Nội that holds only the Citadel and then the Temple of Literature."""
    plan = await plan_for("Hà Nội", days=1)
    clear = [model.RemoveStop(stop.key) for stop in stops_of(plan)]
    return await after(plan, *clear, model.AddVisit(CITADEL, 1, 0), model.AddVisit(LITERATURE, 1, 1))


async def test_a_longer_visit_pushes_what_follows_and_a_shorter_one_draws_it_back(two_visits):
    first, second = two_visits.days[0].stops
    longer = await after(two_visits, model.SetDuration(first.key, first.minutes + 30))
    assert longer.days[0].stops[1].starts_at == second.starts_at + timedelta(minutes=30)
    back = await after(longer, model.SetDuration(first.key, first.minutes))
    assert list(map(span, stops_of(back))) == list(map(span, stops_of(two_visits)))


async def test_a_removal_leaves_what_came_before_and_the_order_and_adds_everything_up_again(hanoi):
    day = hanoi.days[0]
    gone = day.visits[1]
    new = await after(hanoi, model.RemoveStop(gone.key))
    position = day.stops.index(gone)
    assert new.days[0].stops[:position] == day.stops[:position] and new.days[1:] == hanoi.days[1:]
    assert keys_of(new.days[0]) == [key for key in keys_of(day) if key != gone.key]
    assert (new.quality, new.cost) == (quality_of(new.days), total_cost(new.days, "VND"))
    assert new.summary != hanoi.summary
    assert (new.left_out[0].site_id, new.left_out[0].reason.code) == (gone.site_id, "REMOVED")

    again = await after(new, model.AddVisit(gone.site_id))
    assert gone.key in [stop.key for stop in stops_of(again)]
    assert gone.site_id not in [entry.site_id for entry in again.left_out]


@pytest.mark.parametrize("places", [("Huế", "Hội An"), ("Hạ Long",), ("Sa Pa", "Hà Nội"), ("Hà Giang",)])
async def test_locking_changes_nothing_else_and_any_visit_can_be_removed(places):
    plan = await plan_for(*places, days=5)
    locked = await after(plan, *(model.LockStop(stop.key) for stop in stops_of(plan)))
    assert stops_of(locked) == [replace(stop, locked=True) for stop in stops_of(plan)]
    assert set(codes_of(locked)) == set(codes_of(plan))
    longest = max(sum(leg.minutes for leg in day.legs) for day in plan.days)
    for visit in (visit for day in plan.days for visit in day.visits):
        new = await after(plan, model.RemoveStop(visit.key))
        assert days_on_the_move(new) == days_on_the_move(plan)
        assert max(leg.minutes for day in new.days for leg in day.legs) <= max(longest, 90)


async def test_a_rest_gives_way_before_dinner_does(hanoi):
    day, rest = next((d, s) for d in hanoi.days for s in d.stops if isinstance(s, Rest) and s.minutes >= 60)
    later = day.stops[day.stops.index(rest) + 1 :]
    start = (rest.ends_at - timedelta(minutes=20)).isoformat()
    shrunk = await after(hanoi, own("Laundry", start, 20))
    assert next(stop for stop in stops_of(shrunk) if stop.key == rest.key).minutes == rest.minutes - 20
    gone = await after(hanoi, own("Spa", rest.starts_at.isoformat(), rest.minutes, rest.location))
    assert rest.key not in [stop.key for stop in stops_of(gone)]
    for new in (shrunk, gone):
        assert set(map(span, later)) <= set(map(span, stops_of(new)))


async def test_refusals_name_the_stop_and_the_cause(two_visits):
    first, second = two_visits.days[0].stops
    night = await refused(
        two_visits, model.MoveStop(second.key, 1, starts_at=datetime.fromisoformat("2031-03-04T23:00"))
    )
    assert (night.code, second.name in night.message, "closed" in night.message) == ("INFEASIBLE", True, True)

    pushed = await refused(two_visits, model.LockStop(second.key), model.SetDuration(first.key, first.minutes + 60))
    assert (pushed.code, pushed.field) == ("LOCKED", ("edits", "1", "setDuration"))
    assert first.name in pushed.message and f"“{second.name}” is locked" in pushed.message

    [island, *_] = await bundled().sites_in([(await bundled().atlas()).require("Phú Quốc").base.id])
    far = await refused(two_visits, model.AddVisit(island.id, 1))
    assert island.name.en in far.message and "no road" in far.message

    apart = own("A", "2031-03-04T19:00", 60, first.location), own("B", "2031-03-04T20:01", 60, Coordinates(21.1, 105.9))
    assert "no time to get from “A”" in (await refused(two_visits, *apart)).message


async def test_a_site_is_refused_on_its_closed_day_and_placed_on_an_open_one(hanoi):
    sites = await bundled().sites_in([(await bundled().atlas()).require("Hà Nội").base.id])
    monday = TUESDAY - timedelta(1)
    site = next(s for s in sites if not known_windows(s, monday, "VN") and known_windows(s, TUESDAY, "VN"))
    plan = empty_plan("Mine", monday, TUESDAY, None)
    assert "closed on Monday" in (await refused(plan, model.AddVisit(site.id, 1))).message
    assert [len(day.stops) for day in (await after(plan, model.AddVisit(site.id))).days] == [0, 1]


async def test_the_unwise_is_saved_with_a_notice(two_visits):
    first, _ = two_visits.days[0].stops
    new = await after(
        two_visits,
        model.SetDuration(first.key, 10),
        model.AddVisit(CITADEL, 1),
        own("Club", "2031-03-04T23:00", 120),
    )
    assert {"SHORT_VISIT", "VISITED_TWICE", "LATE_END"} <= set(codes_of(new))
    plan = await plan_for("Hà Nội", days=1, must_visit_site_ids=(CITADEL,))
    lunch = next(stop for stop in stops_of(plan) if isinstance(stop, Meal))
    new = await after(plan, model.RemoveStop(f"visit-{CITADEL}"), model.RemoveStop(lunch.key))
    assert {"MUST_VISIT_MISSING", "MEAL_MISSING"} <= set(codes_of(new))


async def test_one_edit_may_clash_if_a_later_one_mends_it():
    plan = await after(empty_plan("Mine", TUESDAY, TUESDAY, None), own("Old", "2031-03-04T09:00"))
    new = await after(plan, own("New", "2031-03-04T09:30"), model.RemoveStop(stops_of(plan)[0].key))
    assert [stop.name for stop in stops_of(new)] == ["New"]


async def test_a_stop_that_runs_into_the_next_day_delays_that_day(hanoi):
    new = await after(hanoi, own("Night walk", "2031-03-04T23:00", 9 * 60 + 10))
    assert new.days[1].stops[0].starts_at >= new.days[0].stops[-1].ends_at


async def test_a_hand_made_trip_takes_each_place_s_clock_and_flies_between_far_ones():
    plan = await after(
        empty_plan("Europe", TUESDAY, TUESDAY + timedelta(1), None),
        own("Colosseum", "2031-03-04T16:00", 60, ROME),
        own("Louvre", "2031-03-04T08:00Z", 60, PARIS),
    )
    louvre, colosseum = plan.days[0].stops
    assert [louvre.starts_at.isoformat(), plan.days[0].time_zone] == ["2031-03-04T09:00:00+01:00", "Europe/Paris"]
    assert (louvre.leg, colosseum.leg.mode) == (None, "flight") and "FLIGHT_ASSUMED" in codes_of(plan)
    assert (plan.request, plan.quality, plan.cost, plan.summary.en) == (None, None, None, "A 2-day trip with 2 stops.")
    assert "no time to get" in (await refused(plan, own("Lunch", "2031-03-04T14:30", 60, PARIS))).message


async def test_the_clocks_changing():
    spring = datetime.fromisoformat("2031-03-30").date()
    plan = empty_plan("Paris", spring - timedelta(1), spring, "Europe/Paris")
    assert "clocks go forward" in (await refused(plan, own("Never", "2031-03-30T02:30"))).message
    [night] = stops_of(await after(plan, own("Night", "2031-03-30T01:00", 180)))
    assert (night.minutes, night.ends_at.isoformat()) == (120, "2031-03-30T04:00:00+02:00")
    plan = await after(plan, own("Walk", "2031-03-29T09:00"))
    [walk] = stops_of(await after(plan, model.MoveStop(stops_of(plan)[0].key, 2)))
    assert walk.starts_at.isoformat() == "2031-03-30T09:00:00+02:00"

    autumn = datetime.fromisoformat("2031-10-26").date()
    twice = own("Summer", "2031-10-26T02:30+02:00", 20), own("Winter", "2031-10-26T02:10+01:00", 30)
    plan = await after(empty_plan("Paris", autumn, autumn, "Europe/Paris"), *reversed(twice))
    assert [stop.name for stop in stops_of(plan)] == ["Summer", "Winter"]


class Router:
    async def table(self, points):
        meters = straight_km(points) * 1400
        return RoadTable(meters, np.asarray(meters / 5))

    async def paths(self, points):
        return [((points[0].lng, points[0].lat), (105.0, 21.0), (points[1].lng, points[1].lat))]


async def test_new_legs_follow_real_roads_when_there_is_a_router(two_visits):
    first, second = two_visits.days[0].stops
    far = own("Airport", "2031-03-04T15:00", 30, Coordinates(21.2187, 105.8042))
    new = await after(two_visits, far, planner=replace(planner_under(), router=Router()))
    *kept, airport = new.days[0].stops
    assert kept == [first, second]
    assert (airport.leg.source, len(airport.leg.path)) == (LegSource.ROUTED, 3)
