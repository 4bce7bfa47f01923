"""No plan breaks a hard rule, and the audit that says so can tell."""

from dataclasses import replace
from datetime import date, time, timedelta
from itertools import product
from random import Random

import pytest

from domain.errors import Refusal
from domain.itinerary.audit import Facts
from domain.itinerary.stops import Meal, Visit
from domain.planner.planner import Planner
from domain.planner.solver import solve, warm_up
from domain.planner.solver.stop_rules import Steps
from domain.requests.model import Constraint, Pace, TripRequest
from domain.weather.forecasts import Forecasts
from tests.domain.planner.examples import dong, visits
from tests.domain.planner.random_requests import TET, random_journey, random_request
from tests.support.audit import audit


@pytest.fixture
async def facts(bundled_catalog):
    towns = (await bundled_catalog.atlas()).towns
    sites, restaurants = await bundled_catalog.sites_in(towns), await bundled_catalog.restaurants_in(towns)
    return Facts({site.id: site for site in sites}, {place.id: place for place in restaurants}, towns)


@pytest.fixture
def hasty(bundled_catalog):
    """A short search makes worse plans, which must be just as valid."""
    warm_up()
    return Planner(bundled_catalog, Forecasts(), solver=lambda problem: solve(problem, Steps(100 * len(problem.tours))))


async def refusals_among(random_case, seeds, planner, facts):
    """Every plan that is made keeps the rules, and every refusal names its field."""
    atlas, refused = await planner.catalog.atlas(), 0
    for seed in seeds:
        request = random_case(Random(seed), atlas, list(facts.sites.values()))
        try:
            plan = await planner.plan(request)
        except Refusal as refusal:
            assert refusal.field, seed
            refused += 1
        else:
            assert audit(plan.days, request, facts) == [], seed
    return refused


@pytest.mark.parametrize(
    "batch", [0, *(pytest.param(n, marks=pytest.mark.slow if n < 3 else pytest.mark.release) for n in range(1, 30))]
)
async def test_random_requests(hasty, facts, batch):
    refused = await refusals_among(random_request, range(100 * batch, 100 * batch + 100), hasty, facts)
    assert refused <= 22  # some ask for the impossible


@pytest.mark.parametrize(
    "batch", [pytest.param(n, marks=pytest.mark.release if n else pytest.mark.slow) for n in range(10)]
)
async def test_random_journeys(hasty, facts, batch):
    refused = await refusals_among(random_journey, range(60 * batch, 60 * batch + 60), hasty, facts)
    assert refused <= 20


@pytest.mark.release
@pytest.mark.parametrize(("pace", "constraint"), list(product(Pace, [None, *Constraint])))
async def test_every_destination(hasty, facts, pace, constraint):
    random = Random(f"{pace}{constraint}")
    for destination in (await hasty.catalog.atlas()).destinations.values():
        if destination.base.country == "VN":
            request = TripRequest(
                destination_ids=(destination.id,),
                start_date=date(2027, 1, 1) + timedelta(random.randrange(365)),
                days=random.randint(1, 5),
                pace=pace,
                constraints=(constraint,) if constraint else (),
            )
            assert audit((await hasty.plan(request)).days, request, facts) == []


def with_stop(plan, kind, change):
    """The plan's days, with the first stop of a kind changed."""
    day = plan.days[0]
    target = next(stop for stop in day.stops if isinstance(stop, kind))
    return [replace(day, stops=tuple(change(stop) if stop is target else stop for stop in day.stops)), *plan.days[1:]]


def shifted(**by):
    return lambda stop: replace(
        stop, starts_at=stop.starts_at + timedelta(**by), ends_at=stop.ends_at + timedelta(**by)
    )


async def test_the_audit_finds_each_kind_of_fault(plan, facts):
    good = await plan("Huế", days=2)
    first, last = visits(good)[0], visits(good)[-1]
    meal = next(stop for stop in good.days[0].stops if isinstance(stop, Meal))

    def faults(days=good.days, site=None, restaurant=None, **asked):
        sites = {**facts.sites, first.site_id: replace(facts.sites[first.site_id], **site or {})}
        eatery = replace(facts.restaurants[meal.restaurant_id], **restaurant or {})
        known = Facts(sites, {**facts.restaurants, eatery.id: eatery}, facts.towns)
        return " ".join(audit(days, replace(good.request, **asked), known))

    at_tet = shifted(days=(TET - good.days[0].date).days)
    assert faults() == ""
    for fault, found in {
        "outside its hours": faults(site={"opening_hours": "20:00-21:00"}),
        "closed on that date": faults(site={"closed_months": (3,)}),
        "is closed on that": faults(
            with_stop(good, Visit, at_tet), site={"categories": ("museum",), "open_at_tet": False}
        ),
        "in the dark": faults(with_stop(good, Visit, shifted(hours=-5)), site={"outdoor_score": 1}),
        "is closed at lunch": faults(restaurant={"opening_hours": "17:00-22:00"}),
        "lunch is not at its time": faults(with_stop(good, Meal, shifted(hours=3))),
        "no time to get to": faults(with_stop(good, Visit, shifted(minutes=90))),
        "too quick": faults(with_stop(good, Visit, lambda stop: replace(stop, leg=None))),
        "visited twice": faults(with_stop(good, Visit, lambda stop: replace(stop, site_id=last.site_id))),
        "too many visits": faults(pace=Pace.RELAXED),
        "too many for the pace": faults(pace=Pace.RELAXED),
        "site_my-son is missing": faults(must_visit_site_ids=("site_my-son",)),
        "was to be avoided": faults(avoid_site_ids=(first.site_id,)),
        "is not child_friendly": faults(
            site={"suitable_for_children": False}, constraints=(Constraint.CHILD_FRIENDLY,)
        ),
        "over the ceiling": faults(max_cost=dong(1000)),
        "starts too early": faults(day_start=time(10)),
        "ends too late": faults(day_end=time(17)),
        "across the sea": faults(site={"town_id": "town_con-son"}),
        "does not start where": faults([replace(good.days[0], end=first.location), good.days[1]]),
    }.items():
        assert fault in found
