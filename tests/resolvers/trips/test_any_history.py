"""A stateful property: whatever is done to a trip, old versions stay as they were and locked stops do not move."""

from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from domain.errors import Refusal
from domain.itinerary.edits.model import UnlockStop
from domain.itinerary.times import span
from domain.trips.edit import edit_itinerary
from domain.trips.manage import restore_itinerary
from domain.trips.proposals.decisions import apply_proposal
from domain.trips.proposals.replan import propose_replan
from tests.domain.itinerary.random_changes import random_edit, random_replan
from tests.domain.itinerary.scenes import assert_possible, stops_of
from tests.resolvers.trips.calls import caller_of
from tests.resolvers.trips.planned import planned_trip

REQUESTS = [{"destinations": ["Hà Nội"]}, {"destinations": ["Huế", "Hội An"], "days": 4}]
REQUESTS += [{"destinations": ["Hạ Long"], "origin": "Hà Nội", "days": 3}]
SEEDS = [*range(2), *(pytest.param(seed, marks=pytest.mark.release) for seed in range(2, 30))]
STEPS = 35


def locks_of(plan):
    return {stop.key: (span(stop), stop.location) for stop in stops_of(plan) if stop.locked}


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_edits_proposals_and_restores(api, owner, seed):
    random, uow, planner = Random(seed), api.services.trips.uow, api.services.planner
    trip, _ = await planned_trip(api, owner, **REQUESTS[seed % len(REQUESTS)])
    caller, filed, done = await caller_of(api, owner), [], Counter()

    async def saved():
        async with uow.reading() as repos:
            plans = await repos.itineraries.plans([(trip, version) for version in range(1, STEPS + 2)])
        return [plans[key] for key in sorted(plans)]

    history = await saved()
    visited = await planner.catalog.sites([visit.site_id for day in history[0].days for visit in day.visits])
    towns = sorted({site.town_id for site in visited.values()})
    sites, restaurants = await planner.catalog.sites_in(towns), await planner.catalog.restaurants_in(towns)

    for _ in range(STEPS):
        action = random.choices(["edit", "replan", "apply", "restore"], [10, 3, 3 * bool(filed), 1])[0]
        plan, version = history[-1], len(history)
        must_stay, expected, is_refused = locks_of(plan), None, False
        try:
            if action == "edit":
                edits = [random_edit(random, plan, sites, restaurants) for _ in range(random.choice([1, 1, 2]))]
                must_stay = {key: lock for key, lock in must_stay.items() if UnlockStop(key) not in edits}
                await edit_itinerary(uow, planner, caller, trip, version, edits, None)
            elif action == "replan":
                now = datetime(2031, 1, 1, tzinfo=UTC)
                filed.append((await propose_replan(uow, planner, caller, trip, random_replan(random, plan), now))[1])
            elif action == "apply":
                await apply_proposal(uow, caller, random.choice(filed[-2:]).id)
            else:
                number = random.randint(1, version)
                must_stay, expected = {}, history[number - 1]
                await restore_itinerary(uow, caller, trip, number, version, None)
        except Refusal:
            is_refused = True
        now_saved = await saved()
        assert now_saved[:version] == history
        assert len(now_saved) - version in ((0,) if is_refused or action == "replan" else (0, 1))
        assert must_stay.items() <= locks_of(now_saved[-1]).items()
        assert expected in (None, now_saved[-1])
        await assert_possible(now_saved[-1])
        history, done[action] = now_saved, done[action] + (not is_refused)
    assert done["edit"] >= 3
