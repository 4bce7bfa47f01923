import asyncio
import os
import subprocess

import pytest
from starlette.responses import Response

from db.getaways.results import StoredResults
from domain import rate_limits
from domain.rate_limits import RateLimit
from tests.resolvers.getaways.conftest import DAYS, FACTS, GETAWAY, VERDICT, preview, recommend
from tests.resolvers.trips.calls import error_code, mutate, my_trips, refusal, sql
from tests.stand_in_model import StandInModel, says
from tests.stand_ins.search import Searxng
from tests.support.servers import LOTRINH


def ids(payload):
    return [getaway["id"] for getaway in payload["getaways"]]


async def test_list_compare_and_save(api, owner):
    listing = await recommend(api, origin="Đà Nẵng", maxCost={"amount": "3000000", "currency": "vnd"})
    first, second, *_ = listing["getaways"]
    assert first["score"] == pytest.approx(sum(part["value"] * part["weight"] for part in first["parts"]))
    node = await api(f"query($id: ID!) {{ node(id: $id) {{ ... on Getaway {{ {GETAWAY} }} }} }}", id=second["id"])
    assert node["node"] == second

    previews = [await preview(api, getaway, owner) for getaway in (first, second)]
    assert [each["getaway"]["name"] for each in previews] == ["Hoi An", "Hue"]
    assert await my_trips(api, owner) == []

    choice = {"getawayId": second["id"], "previewId": previews[1]["id"], "idempotencyKey": "once"}
    fields = f"trip {{ id title itinerary {{ version {DAYS} {FACTS} {VERDICT} }} }}"
    saved, again = [await mutate(api, owner, "planGetaway", fields, **choice) for _ in range(2)]
    assert saved == again and len(await my_trips(api, owner)) == 1
    assert saved["trip"]["itinerary"] == {"version": 1} | {k: previews[1][k] for k in ("days", "facts", "verdict")}

    wrong = await mutate(api, owner, "planGetaway", getawayId=first["id"], previewId=previews[1]["id"])
    assert refusal(wrong) == ("NOT_FOUND", "previewId")
    for id in (first["id"] + "9", "getaway_x_1", ""):
        assert refusal(await mutate(api, owner, "planGetaway", getawayId=id)) == ("NOT_FOUND", "getawayId")
    [error] = (await recommend(api, weights={"food": 2}))["errors"]
    assert error["field"] == ["input", "weights", "food"]


async def test_an_outline_keeps_its_language_and_is_never_replanned_into_the_default_town(api, owner):
    getaway = (await recommend(api))["getaways"][0]
    fields = "trip { id exportUrl(format: HTML) itinerary { summary } }"
    trip = (await mutate(api, owner, "planGetaway", fields, getawayId=getaway["id"]))["trip"]
    assert "from Munich and back" in trip["itinerary"]["summary"]
    assert "Journeys, lodging and food" in (await api.http.get(trip["exportUrl"])).text
    change = {"tripId": trip["id"], "mode": "OPTIMIZE", "request": {"text": "one more day"}}
    assert refusal(await mutate(api, owner, "proposeReplan", "", **change)) == ("INVALID", "request", "destinations")


async def test_a_getaway_says_what_was_not_looked_up_after_an_edit_too(api, owner):
    getaway = (await recommend(api, origin="Đà Nẵng"))["getaways"][0]
    fields = "trip { id itinerary { notices { code } days { stops { key } } } }"
    trip = (await mutate(api, owner, "planGetaway", fields, getawayId=getaway["id"]))["trip"]
    edits = [{"lockStop": trip["itinerary"]["days"][0]["stops"][1]["key"]}]
    edited = await mutate(api, owner, "editItinerary", fields, tripId=trip["id"], baseVersion=1, edits=edits)
    assert {"code": "NOT_LOOKED_UP"} in edited["trip"]["itinerary"]["notices"]


async def test_a_verdict_does_not_outlast_a_replan_of_the_whole_trip(api, owner):
    getaway = (await recommend(api, origin="Đà Nẵng"))["getaways"][0]
    trip = (await mutate(api, owner, "planGetaway", "trip { id }", getawayId=getaway["id"]))["trip"]
    change = {"tripId": trip["id"], "mode": "OPTIMIZE", "request": {"destinations": ["Huế"]}}
    proposal = (await mutate(api, owner, "proposeReplan", "proposal { id }", **change))["proposal"]
    fields = f"trip {{ itinerary {{ {FACTS} {VERDICT} }} }}"
    applied = await mutate(api, owner, "applyProposal", fields, proposalId=proposal["id"])
    assert applied["trip"]["itinerary"] == {"facts": [], "verdict": None}


async def test_the_cache_spans_replicas_and_spellings_for_a_day(api, start_api, database):
    first = await recommend(api, maxCost={"amount": "500", "currency": "EUR"})
    same = {
        "origin": " munich ",
        "days": 2,
        "weights": {"food": 0.5},
        "maxCost": {"amount": "500.00", "currency": "eur"},
    }
    await sql(database, "UPDATE getaway_results SET created_at = now() - interval '23 hours'")
    await sql(
        database, """UPDATE getaway_results SET body = jsonb_set(body::jsonb, '{made_at}', to_jsonb(created_at))"""
    )
    cached = await recommend(await start_api(), **same)
    assert cached["getaways"] == first["getaways"] and cached["ageSeconds"] >= 23 * 3600 - 1
    assert ids(await recommend(api, **same | {"days": 3})) != ids(first)

    fresh = await recommend(api, **same, refresh=True)
    assert ids(first) != ids(fresh) == ids(await recommend(api, **same)) and fresh["ageSeconds"] < 3600
    await sql(database, "UPDATE getaway_results SET created_at = now() - interval '25 hours'")
    latest = await recommend(api, **same)
    assert ids(latest) != ids(fresh)

    assert await StoredResults(database).clear() == 1
    assert ids(await recommend(api, **same)) != ids(latest)
    assert await preview(api, latest["getaways"][0])


async def test_what_a_failed_search_left_out_is_not_cached(start_api, stand_in):
    search = Searxng()
    api = await start_api(searxng_base_url=stand_in(search), llm_base_url=stand_in(StandInModel(says({}))) + "/v1")
    search.next_faults.append(Response(status_code=403))
    failed, whole, cached = [await recommend(api) for _ in range(3)]
    assert {"code": "SEARCH_FAILED"} in failed["notices"] and len(failed["getaways"]) == 5
    assert ids(failed) != ids(whole) == ids(cached)

    search.next_faults.append(Response(status_code=403))
    failed, whole, cached = [await preview(api, whole["getaways"][0]) for _ in range(3)]
    assert ["FAILED" in {fact["status"] for fact in each["facts"]} for each in (failed, whole)] == [True, False]
    assert failed["id"] != whole["id"] == cached["id"]


async def test_each_mutation_counts_as_a_plan_and_saving_as_a_new_guest(start_api, monkeypatch):
    monkeypatch.setattr(rate_limits, "GUESTS", RateLimit("guests", 10**10, per_token=1, per_address=1))
    api = await start_api(rate_limit=True)
    save = 'planGetaway(input: {getawayId: "x"})'
    for call in ('recommendGetaways(input: {origin: "Huế"})', 'previewGetaway(input: {getawayId: "x"})', save):
        many = " ".join(f"a{n}: {call} {{ __typename }}" for n in range(11))
        assert error_code(await api.raw(f"mutation {{ {many} }}")) == "TOO_LARGE"
    twice = await api.raw(f"mutation {{ a: {save} {{ __typename }} b: {save} {{ __typename }} }}")
    assert error_code(twice) == "RATE_LIMITED"


@pytest.mark.slow
async def test_a_command_clears_the_cache(api, database_url):
    first = await recommend(api)
    command, env = [*LOTRINH, "getaways", "clear-cache"], os.environ | {"DATABASE_URL": database_url}
    done = await asyncio.to_thread(subprocess.run, command, env=env, capture_output=True, text=True)
    assert done.stdout == "Cleared 1 cached result.\n", done.stderr
    assert ids(await recommend(api)) != ids(first)
