"""A stateful property: whatever is done to a trip, its old versions stay as they were."""

from collections import Counter
from random import Random

import pytest

from domain.planner.news import ON_A_CHANGE
from tests.resolvers.replanning.random_changes import RandomChanges
from tests.resolvers.replanning.traveller import DAYS, NOTICES, Refused, Traveller

REQUESTS = [(["Hà Nội"], {}), (["Huế", "Hội An"], {"days": 4}), (["Hạ Long"], {"origin": "Hà Nội"})]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.release) for seed in range(1, 30))]
STEPS = 25


async def versions_of(trip):
    found = await trip.read(f"itineraries(first: {STEPS + 1}) {{ nodes {{ version {NOTICES} {DAYS} }} }}")
    return sorted(found["itineraries"]["nodes"], key=lambda each: each.pop("version"))


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_edits_proposals_and_restores(api, seed):
    random, traveller = Random(seed), await Traveller.of(api)
    destinations, wishes = REQUESTS[seed % len(REQUESTS)]
    trip, changes = await traveller.plan(*destinations, **wishes), await RandomChanges.around(api, destinations, random)
    history, filed, done = await versions_of(trip), [], Counter()

    for _ in range(STEPS):
        action = random.choices(["edit", "propose", "apply", "restore"], [10, 3, 3 * bool(filed), 2])[0]
        restored, is_refused = random.randint(1, trip.version), False
        try:
            if action == "edit":
                trip = await trip.edit(*(changes.edit(trip) for _ in range(random.choice([1, 1, 2]))))
            elif action == "propose":
                mode = random.choice(["OPTIMIZE", "RAINY_DAY", "RUNNING_LATE"])
                filed.append(await trip.propose(mode, **changes.replan(trip, mode)))
            elif action == "apply":
                trip = await trip.apply(random.choice(filed[-2:]))  # perhaps stale, or applied before
            else:
                trip = await traveller.save(
                    "restoreItinerary", tripId=trip.id, version=restored, baseVersion=trip.version
                )
        except Refused:
            is_refused = True
        saved = await versions_of(trip)
        assert saved[: len(history)] == history
        assert len(saved) - len(history) in ((0,) if is_refused or action == "propose" else (0, 1))
        assert action != "restore" or saved[-1] == without_news(history[restored - 1])
        history, done[action] = saved, done[action] + (not is_refused)
    assert done["edit"] >= 3


def without_news(version):
    """A restored version has its notices afresh, and so none that told of the change which first made it."""
    news = {"NOTHING_TO_CHANGE", "WHOLE_TRIP_REPLANNED", *ON_A_CHANGE}
    return version | {"notices": [notice for notice in version["notices"] if notice["code"] not in news]}
