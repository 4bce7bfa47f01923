"""Random bookings, sensible or not, for random trips: each plan around them must be sound, and must stay so."""

from contextlib import suppress
from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from domain.catalog.transport import gateways
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates, Place
from domain.itinerary.edits.editor import apply_edits
from domain.itinerary.empty_plan import empty_plan
from domain.itinerary.stops import Visit
from domain.trips.proposals.optimizing import optimized
from tests.catalog_in_memory import bundled
from tests.domain.bookings.fitting.scenes import assert_sound, booked_in, booking, with_bookings
from tests.domain.itinerary.random_changes import random_edit
from tests.domain.itinerary.scenes import planner_under, stops_of
from tests.domain.planner.random_requests import random_request

VIETNAM = ZoneInfo("Asia/Ho_Chi_Minh")


def random_booking(random, plan, towns):
    day = random.choice(plan.days)
    start = datetime.combine(day.date, time(random.randrange(24), random.choice([0, 17, 30])))
    end = random.choice([None, start + timedelta(minutes=random.choice([70, 150, 700]))])

    def hub():
        town = random.choice(towns)
        known = [Place(hub.name.en, hub.location) for hub in gateways(town)]
        return random.choice([*known, *known, Place(town.name.vi), Place("NRT"), None])

    kind = random.choice(["FLIGHT", "FLIGHT", "TRAIN", "LODGING", "LODGING", "ACTIVITY", "RESTAURANT", "RENTAL"])
    if kind in ("FLIGHT", "TRAIN"):
        times = {"starts_at": start.replace(tzinfo=VIETNAM), "ends_at": end and end.replace(tzinfo=VIETNAM)}
        made = booking(kind, kind, start_place=hub(), end_place=hub(), **times)
        return made if made.facts.start_date == day.date else random_booking(random, plan, towns)
    near = day.end and Coordinates(day.end.lat + random.uniform(-0.05, 0.05), day.end.lng + random.uniform(-0.05, 0.05))
    place = Place("Somewhere", random.choice([near, near, None]))
    if kind == "LODGING":
        return booking(
            kind, kind, start_date=day.date, end_date=day.date + timedelta(random.randint(0, 3)), start_place=place
        )
    name = random.choice([kind, *(stop.name for stop in day.stops if isinstance(stop, Visit))])
    when = random.choice([{"start_date": day.date}, {"starts_at": start, "ends_at": end}])
    return booking(kind, name, start_place=place, **when)


async def check(seed):
    try:
        await fit_edit_and_replan(seed)
    except Refusal as refusal:  # two bookings may lie too far apart for the day between them
        if refusal.code is not ErrorCode.INFEASIBLE:
            raise


async def fit_edit_and_replan(seed):
    random, planner, catalog = Random(seed), planner_under(), bundled()
    atlas = await catalog.atlas()
    sites = await catalog.sites_in([town.id for town in atlas.towns.values() if town.country == "VN"])
    request = random_request(random, atlas, sites)
    try:
        plan = (
            empty_plan("Mine", request.start_date, request.dates[-1], None)
            if seed % 5 == 0
            else await planner.plan(request)
        )
    except Refusal:
        return
    towns = [atlas.destinations[id].base for id in (*request.destination_ids, *request.destination_ids, "dest_ha-noi")]
    bookings = [random_booking(random, plan, towns) for _ in range(random.randint(1, 4))]
    for count in (len(bookings) // 2, len(bookings)):
        plan = await with_bookings(plan, *bookings[:count])
        assert_sound(plan)
    journeys = [stop.key for stop in booked_in(plan) if stop.reservation.kind.is_journey]
    keys = [stop.key for stop in booked_in(plan)]
    near = [site for site in sites if site.town_id in {town.id for town in towns}]
    for _ in range(4):
        with suppress(Refusal):
            assert [
                stop.key for stop in booked_in(await apply_edits(planner, plan, [random_edit(random, plan, near, [])]))
            ] == keys
    if plan.request:
        assert_sound(again := await optimized(planner, plan, None))
        assert {stop.key for stop in booked_in(again)} == set(keys)
        assert [stop.key for stop in stops_of(again) if stop.key in journeys] == journeys
    assert_sound(without := await with_bookings(plan))
    assert not booked_in(without)


@pytest.mark.parametrize("seed", range(10))
async def test_some(seed):
    await check(seed)


@pytest.mark.release
@pytest.mark.parametrize("seed", range(10, 300))
async def test_many(seed):
    await check(seed)
