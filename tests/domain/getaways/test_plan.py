from dataclasses import replace
from itertools import pairwise

import pytest

from domain.getaways.model import TasteWeights
from domain.itinerary.facts import FactStatus, GroundTopic, VerdictRating
from domain.itinerary.stops import CustomStop, Meal, Transfer, Visit
from domain.weather.forecast import WeatherSource
from domain.weather.forecasts import Forecasts
from tests.domain.getaways.conftest import money, names


def rating(plan, topic):
    return next(ground.rating for ground in plan.verdict.grounds if ground.topic is topic)


async def check_every_plan(offline, origin, **fields):
    listing = await offline.list(origin, **fields)
    for index, getaway in enumerate(listing.getaways):
        plan = (await offline.getaways.preview(listing.entry(index))).plan
        stops = [stop for day in plan.days for stop in day.stops]
        out, back, place = stops[0], stops[-1], getaway.candidate.place
        assert isinstance(out, Transfer) and isinstance(back, Transfer), place.name
        assert back.minutes <= out.minutes == getaway.candidate.way.minutes
        assert back.minutes == out.minutes or back.entrance == stops[-2].location
        assert (out.location, back.location) == (place.location, listing.wishes.home.location)
        for one, other in pairwise(stops):
            gap = (other.starts_at - one.ends_at).total_seconds() / 60
            assert gap >= (other.leg.minutes if other.leg else 0), (place.name, one.name, other.name)
        assert all(stop.starts_at.date() == day.date for day in plan.days for stop in day.stops)
        assert [day.date for day in plan.days] == listing.wishes.dates
        assert {fact.status for fact in plan.facts} == {FactStatus.ESTIMATED}


@pytest.mark.parametrize(("origin", "days"), [("Hà Nội", 2), ("Đà Nẵng", 1), ("Sài Gòn", 3), ("München", 2)])
async def test_the_days_fit_between_the_journeys_that_the_list_promised(offline, origin, days):
    await check_every_plan(offline, origin, days=days, count=3)


@pytest.mark.release
@pytest.mark.parametrize("days", [1, 2, 3, 7])
@pytest.mark.parametrize(
    "origin", ["Hà Nội", "Đà Nẵng", "Sài Gòn", "Phú Quốc", "Sa Pa", "München", "Lisbon", "Tallinn"]
)
async def test_every_getaway_can_be_planned(offline, origin, days):
    await check_every_plan(offline, origin, days=days, count=20, max_travel_hours=8)


async def test_a_catalog_place_goes_through_the_solver(offline):
    plan = await offline.plan("Hà Nội", "Ninh Bình", max_cost=money(3_000_000))
    assert "site_trang-an" in {visit.site_id for day in plan.days for visit in day.visits}
    assert plan.verdict.rating is VerdictRating.WORTH_IT and plan.verdict.total_cost.amount <= 3_000_000
    assert plan.request.origin_id == "dest_ha-noi"


@pytest.mark.parametrize(("origin", "place"), [("Hà Nội", "Ninh Bình"), ("München", "Salzburg")])
async def test_the_verdict_weighs_the_plans_own_budget_whose_fares_and_room_the_facts_state(offline, origin, place):
    plan = await offline.plan(origin, place)
    assert plan.verdict.total_cost == plan.budget.total
    lines = [line.amount.amount for line in plan.budget.lines if line.kind in ("transport", "lodging")]
    assert sorted(lines) == sorted(fact.price.amount for fact in plan.facts if fact.price)


async def test_a_place_without_sites_gets_an_outline_that_says_so(offline):
    plan = await offline.plan("München", "Salzburg")
    stops = [stop for day in plan.days for stop in day.stops]
    sights = [stop for stop in stops if isinstance(stop, CustomStop)]
    assert "Hohensalzburg Fortress" in {sight.name for sight in sights}
    assert all(sight.location is None and "suggestion" in sight.note for sight in sights)
    assert not any(isinstance(stop, Visit) or (isinstance(stop, Meal) and stop.restaurant_id) for stop in stops)
    assert [notice.code for notice in plan.notices] == ["OUTLINE_ONLY", "NOT_LOOKED_UP"]


async def test_more_road_than_the_stay_is_worth(offline):
    plan = await offline.plan("Phú Quốc", "Hà Nội", max_travel_hours=6)
    assert rating(plan, GroundTopic.TIME) is plan.verdict.rating is VerdictRating.NOT_WORTH_IT
    assert plan.verdict.text.startswith("Not worth it: too long on the road")


async def test_a_steep_place_is_a_doubt_only_for_one_who_would_rather_not_climb(offline):
    spared, keen = [
        await offline.plan("München", "Füssen", weights=TasteWeights(walking_tolerance=t)) for t in (0.2, 0.8)
    ]
    assert (spared.verdict.text, keen.verdict.text) == ("Think twice: more climbing than you like.", "Worth it.")


async def test_a_wet_forecast_sinks_a_place_in_the_list_and_in_the_verdict(offline, traveller_with):
    class StormOverHoiAn:
        async def in_town(self, town, dates):
            days = await Forecasts().in_town(town, dates)
            rain = 95 if town.id == "town_hoi-an" else 0
            hours = [tuple(replace(hour, rain_probability=rain) for hour in day.hours) for day in days]
            return [replace(d, source=WeatherSource.FORECAST, hours=h) for d, h in zip(days, hours, strict=True)]

    stormy = traveller_with(weather=StormOverHoiAn())
    assert names(await offline.list("Đà Nẵng"))[0] == "Hội An" != names(await stormy.list("Đà Nẵng"))[0]
    plan = await stormy.plan("Đà Nẵng", "Hội An")
    assert rating(plan, GroundTopic.WEATHER) is plan.verdict.rating is VerdictRating.NOT_WORTH_IT
