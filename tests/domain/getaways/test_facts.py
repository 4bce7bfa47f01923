"""A model that misbehaves in one way at a time, on a weekend from Munich to Salzburg."""

import asyncio

import pytest
from starlette.responses import Response

from domain.getaways.web.reader import Web
from domain.itinerary.facts import FactStatus, FactTopic, VerdictRating
from tests.domain.getaways.conftest import money
from tests.stand_in_model import fails, says
from tests.stand_ins.search import page

OUT = "train Munich to Salzburg"
TIMETABLE = page("Munich to Salzburg by train", "RJX 921 takes 1h 29m.", "https://www.rail.example/x")
HOTELS = page("Hotels in Salzburg", "Hotel Krone from €95 a night, Pension Adler €240. Haus Wartenberg is quiet.")


async def looked_up(online, topic, **fields):
    plan = await online.plan("München", "Salzburg", **fields)
    return [fact for fact in plan.facts if fact.topic is topic and fact.status is not FactStatus.ESTIMATED]


@pytest.mark.parametrize(
    ("claim", "number", "minutes"),
    [
        ({"train_number": "RJX921", "minutes": 89}, "RJX921", 89),
        ({"train_number": "RJX 92", "minutes": 89}, None, 89),
        ({"train_number": "JX 921", "minutes": 89}, None, 89),
        ({"train_number": "RJX 921", "minutes": 60}, "RJX 921", None),
    ],
)
async def test_a_train_number_and_a_time_must_stand_in_the_text(online, claim, number, minutes):
    online.search.pages[OUT], online.answers["one journey"] = [TIMETABLE], {"mode": "train", **claim}
    [fact] = await looked_up(online, FactTopic.WAY_OUT)
    assert (fact.status, fact.train_number, fact.minutes) == (FactStatus.VERIFIED, number, minutes)
    assert (fact.source, fact.url) == ("rail.example", "https://www.rail.example/x") and fact.checked_at
    assert ("RJX" in fact.text) is bool(number)


async def test_of_a_made_up_train_only_the_rough_duration_stays(online):
    online.search.pages[OUT] = [TIMETABLE]
    online.answers["one journey"] = {"mode": "train", "train_number": "ICE 7", "minutes": 45}
    plan = await online.plan("München", "Salzburg")
    rough, found = (fact for fact in plan.facts if fact.topic is FactTopic.WAY_OUT)
    assert (rough.status, found.status) == (FactStatus.ESTIMATED, FactStatus.NOT_FOUND)
    assert rough.minutes > 90 and "ICE" not in repr(plan)


async def test_the_days_give_way_to_a_ride_that_turns_out_longer(online):
    online.search.pages[OUT] = [page("Munich to Salzburg", "With the works, it takes 4 hours.")]
    online.answers["one journey"] = {"mode": "train", "minutes": 240}
    out, first, *_ = (await online.plan("München", "Salzburg")).days[0].stops
    assert out.minutes > 240 and first.starts_at >= out.ends_at


@pytest.mark.parametrize(
    ("name", "price", "shown"),
    [
        ("Hotel Krone", 95, 95),
        ("Hotel Krone", 9, None),  # a part of 95
        ("Hotel Krone", 100, None),  # the budget, echoed
        ("Pension Adler", 240, None),  # stated, but far over the budget
        ("Haus Wartenberg", 95, None),  # another hotel's
    ],
)
async def test_a_price_must_stand_in_the_text_and_near_the_budget(online, name, price, shown):
    online.search.pages["hotels"] = [HOTELS]
    online.answers["List the hotels"] = {"hotels": [{"name": name, "price": price, "currency": "EUR"}]}
    [fact] = await looked_up(online, FactTopic.LODGING, nightly_budget=money(100, "EUR"))
    assert (fact.name, fact.price) == (name, shown and money(shown, "EUR"))
    assert ("not confirmed" in fact.text) is (shown is None)


async def test_a_budget_that_a_page_echoes_is_no_price_and_nobody_is_told_ours(online):
    online.search.pages["hotels"] = [page("Hotel Krone, Salzburg", "One of the best hotels under €137.")]
    online.answers["List the hotels"] = {"hotels": [{"name": "Hotel Krone", "price": 137, "currency": "EUR"}]}
    [fact] = await looked_up(online, FactTopic.LODGING, nightly_budget=money(137, "EUR"))
    assert fact.price is None
    assert "137" not in " ".join(online.search.queries + online.prompts).replace("under €137", "")


async def test_a_verified_price_goes_into_the_cost_and_the_verdict(online):
    online.search.pages["hotels"] = [page("Hotel Krone in Salzburg", "Doubles cost 220 € a night.")]
    online.answers["List the hotels"] = {"hotels": [{"name": "Hotel Krone", "price": 220}]}
    plan = await online.plan("München", "Salzburg", nightly_budget=money(150, "EUR"), max_cost=money(320, "EUR"))
    assert (plan.verdict.rating, plan.verdict.text) == (VerdictRating.NOT_WORTH_IT, "Not worth it: over the budget.")


async def test_made_up_hotels_and_dishes_are_dropped(online):
    online.search.pages |= {"hotels": [HOTELS], "dishes": [page("Eating in Salzburg", "Try Kasnocken.")]}
    online.answers["List the hotels"] = {"hotels": [{"name": "Grand Mozart Palace", "price": 95}]}
    online.answers["local dishes"] = {"names": ["Unicorn strudel", "Kasnocken", "kasnocken\0"]}
    plan = await online.plan("München", "Salzburg")
    assert [fact.name.lower() for fact in plan.facts if fact.status is FactStatus.VERIFIED] == ["kasnocken"]
    assert "Unicorn" not in repr(plan) and "Grand Mozart" not in repr(plan)


async def test_results_about_elsewhere_or_with_no_web_address_never_reach_the_model(online):
    trap = page("Salzburg dumplings", url="javascript:alert(1)")
    online.search.pages["dishes"] = [page("Eating in Vienna", "Try Sachertorte."), trap]
    online.search.pages["traditional food"] = [page("Inns of Salzburg", "Try Kasnocken."), page("Graz", "Backhendl")]
    online.answers["local dishes"] = {"names": ["Sachertorte", "Backhendl", "Kasnocken"]}
    assert [fact.name for fact in await looked_up(online, FactTopic.FOOD)] == ["Kasnocken"]
    [prompt] = online.prompts
    assert not any(word in prompt for word in ("Sachertorte", "Backhendl", "dumplings"))


async def test_food_is_searched_for_twice_and_then_not_found(online):
    online.answers["local dishes"] = {"names": ["Kasnocken"]}
    assert [fact.status for fact in await looked_up(online, FactTopic.FOOD)] == [FactStatus.NOT_FOUND]
    assert len({query for query in online.search.queries if "dishes" in query or "food" in query}) == 2
    assert online.prompts == []


@pytest.mark.parametrize("fault", ["search", "model", "nonsense"])
async def test_one_failed_part_leaves_the_others_standing(online, fault):
    online.search.pages |= {OUT: [TIMETABLE], "hotels": Response(status_code=429) if fault == "search" else [HOTELS]}
    online.answers["one journey"] = {"mode": "train", "minutes": 89}
    online.answers["List the hotels"] = fails(400) if fault == "model" else says("I would rather not.")
    plan = await online.plan("München", "Salzburg")
    statuses = {fact.topic: fact.status for fact in plan.facts}  # of the last fact on each topic
    assert statuses[FactTopic.LODGING] is FactStatus.FAILED
    assert (statuses[FactTopic.WAY_OUT], statuses[FactTopic.FOOD]) == (FactStatus.VERIFIED, FactStatus.NOT_FOUND)
    assert plan.verdict and len(plan.days[0].stops) > 2


async def test_the_parts_are_looked_up_side_by_side(offline, traveller_with):
    together = asyncio.Barrier(4)

    class Meeting:
        async def search(self, query):
            if "traditional" not in query:
                await asyncio.wait_for(together.wait(), 30)
            return []

    entry = (await offline.list("München")).entry(0)
    plan = (await traveller_with(web=Web(Meeting(), None)).getaways.preview(entry)).plan
    assert sum(fact.status is FactStatus.NOT_FOUND for fact in plan.facts) == 4
