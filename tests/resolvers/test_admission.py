import asyncio
import hashlib
import json
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from db.rate_limits.counters import SharedCounters
from domain.language_model import ModelFailure
from domain.rate_limits import CLIENT, Client, RateLimit, RateLimited, RateLimitedModel, RateLimiter
from lotrinh.web.admission import Admitted
from resolvers.api import schema
from resolvers.guards import work
from tests.resolvers.trips.calls import empty_trip, guest, mutate, read, saved_trip

GUEST = "mutation { createGuest { accessToken } }"
PLAN = 'recommendTrip(input: {request: {text: "Huế"}}) { errors { code } }'
THREE = RateLimit("things", 3600, per_token=3, per_address=5)


def code_of(reply):
    return reply["errors"][0]["extensions"]["code"]


def versions(first):
    return f"nodes {{ itineraries(first: {first}) {{ nodes {{ days {{ stops {{ id }} }} }} }} }}"


@pytest.mark.parametrize(
    ("query", "variables"),
    [
        (f"{{ viewer {{ trips(first: 100) {{ {versions(100)} }} }} }}", {}),
        (f"query($n: Int = 100) {{ viewer {{ trips(first: $n) {{ {versions('$n')} }} }} }}", {}),
        (
            "query($n: Int) { viewer { trips(first: $n) { ...T } } } "
            f"fragment T on TripConnection {{ {versions('$n')} }}",
            {"n": 100},
        ),
        ("mutation { ... on Mutation { " + " ".join(f"a{n}: {PLAN}" for n in range(11)) + " } }", {}),
    ],
)
async def test_pages_and_plans_count_towards_the_cost(api, query, variables):
    reply = await api.raw(query, **variables)
    assert code_of(reply) == "TOO_LARGE" and "100,000" in reply["errors"][0]["message"]
    if variables:
        assert await api(query, n=10) == {"viewer": None}


async def test_a_full_queue_refuses_at_once_and_then_empties(api, monkeypatch):
    monkeypatch.setattr(work.PLANS_IN_HAND, "per_address", 2)
    body = {"query": f"mutation {{ {PLAN} }}"}
    replies = await asyncio.gather(*(api.http.post("/graphql", json=body) for _ in range(5)))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 503, 503, 503]
    assert code_of(replies[-1].json()) == "BUSY" and replies[-1].headers["Retry-After"] == "1"
    assert "2 plans and edits" in replies[-1].text
    assert (await api.http.post("/graphql", json=body)).status_code == 200


def test_every_root_field_declares_its_work():
    roots = (schema._schema.query_type, schema._schema.mutation_type, schema._schema.subscription_type)
    declared = {name: work.work_of(field) for root in roots for name, field in root.fields.items()}
    assert work.FREE not in declared.values()
    assert all(declared[name].is_planning for name in ("previewEdits", "editItinerary", "proposeBookings"))


async def test_every_route_declares_its_work(api):
    assert [route for route in api.app.routes if not isinstance(route.app, Admitted)] == []


async def test_variables_are_bounded_before_they_are_coerced(api):
    query = "query($input: EditItineraryInput!) { previewEdits(input: $input) { errors { code } } }"
    reply = await api.raw(query, input={"edits": [{"wrong": 1}] * 50_000})
    assert code_of(reply) == "TOO_LARGE" and "2,000 values" in reply["errors"][0]["message"]


async def test_a_hundred_of_the_fullest_edits_are_within_that_bound(api):
    token = await guest(api)
    starts = [datetime(2031, 3, 4, 1) + timedelta(minutes=30 * n) for n in range(101)]  # noqa: DTZ001
    stops = [
        {"name": "Stop", "startsAt": f"{start:%FT%T}", "endsAt": f"{end:%FT%T}", "location": {"lat": 16, "lng": 107}}
        for start, end in pairwise(starts)
    ]
    edits = [{"addCustomStop": stop} for stop in stops]
    edited = await mutate(api, token, "editItinerary", tripId=await empty_trip(api, token), baseVersion=1, edits=edits)
    assert edited["errors"] == []


async def test_edits_and_downloads_have_rate_limits(start_api, monkeypatch):
    for kind in (work.EDIT, work.DOWNLOAD):
        monkeypatch.setitem(vars(kind), "rate_limit", replace(THREE, name=kind.rate_limit.name, seconds=10**10))
    api = await start_api(rate_limit=True)
    token = await guest(api)
    trip = await saved_trip(api, token)
    preview = f'previewEdits(input: {{tripId: "{trip}", baseVersion: 1, edits: []}}) {{ errors {{ code }} }}'
    assert await api(f"{{ a: {preview} b: {preview} }}", token)
    assert code_of(await api.raw(f"{{ a: {preview} b: {preview} }}", token)) == "RATE_LIMITED"
    link = (await read(api, token, trip, "exportUrl(format: ICS)"))["exportUrl"]
    replies = [await api.http.get(link) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert code_of(replies[-1].json()) == "RATE_LIMITED" and "3 downloads" in replies[-1].text


async def test_replicas_share_an_exact_rate_limit_and_only_a_trusted_proxy_names_the_caller(start_api, monkeypatch):
    monkeypatch.setitem(vars(work.SIGN_UP), "rate_limit", replace(THREE, seconds=10**10))
    direct, proxied = await start_api(rate_limit=True), await start_api(rate_limit=True, trusted_proxies="127.0.0.0/8")

    async def ask(api, **headers):
        return await api.http.post("/graphql", json={"query": GUEST}, headers=headers)

    replies = await asyncio.gather(*(ask(api) for api in (direct, proxied) * 6))
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [429] * 7
    forwarded = {"X-Forwarded-For": "203.0.113.9"}
    refused = await ask(direct, **forwarded)
    assert code_of(refused.json()) == "RATE_LIMITED" and int(refused.headers["Retry-After"]) > 0
    assert (await ask(proxied, **forwarded)).status_code == 200


async def test_tallies_reach_the_other_replica_and_end_with_their_period(database):
    now = [7200.0]
    one, other = (RateLimiter(SharedCounters(database), lambda: now[0]) for _ in range(2))
    client = Client("2001:db8::1", "Bearer secret")
    for rate_limiter in (one, one, other):
        rate_limiter.tally(client, THREE)
        await rate_limiter.flush()
    with pytest.raises(RateLimited, match=r"One token may have 3 things an hour\. Try again in 3600 s"):
        other.tally(client, THREE)
    other.tally(Client("2001:db8::2"), THREE)
    other.tally(Client("2001:db8::3"), THREE)
    with pytest.raises(RateLimited, match="One address"):
        other.tally(Client("2001:db8::4"), THREE)
    now[0] += 3600
    other.tally(client, THREE)


async def test_a_model_past_its_rate_limit_fails_over_to_plain_code(database, monkeypatch):
    class Echo:
        async def fill(self, shape, messages):
            return shape

    monkeypatch.setattr("domain.rate_limits.MODEL_CALLS", THREE)
    model = RateLimitedModel(Echo(), RateLimiter(SharedCounters(database), lambda: 0))
    CLIENT.set(Client("127.0.0.1", "Bearer secret"))
    assert [await model.fill(n, []) for n in range(3)] == [0, 1, 2]
    with pytest.raises(ModelFailure):
        await model.fill(3, [])


async def test_a_persisted_query_is_learnt_and_then_served_by_its_hash(api):
    query = '{ site(id: "site_van-mieu") { prominence } }'
    extensions = {"persistedQuery": {"version": 1, "sha256Hash": hashlib.sha256(query.encode()).hexdigest()}}

    async def by_hash():
        return (await api.http.get("/graphql", params={"extensions": json.dumps(extensions)})).json()

    assert code_of(await by_hash()) == "PERSISTED_QUERY_NOT_FOUND"
    assert (
        await api.http.post("/graphql", json={"query": "{ __typename }", "extensions": extensions})
    ).status_code == 400
    await api.http.post("/graphql", json={"query": query, "extensions": extensions})
    assert await by_hash() == {"data": {"site": {"prominence": 5}}}


async def test_a_client_that_accepts_streams_too_gets_json_for_a_query(api):
    accept = {"Accept": "application/graphql-response+json, application/json, text/event-stream, multipart/mixed"}
    reply = await api.http.post("/graphql", json={"query": "{ __typename }"}, headers=accept)
    assert reply.json() == {"data": {"__typename": "Query"}}


async def test_a_subscription_without_a_stream_is_told_how_to_ask(api):
    reply = await api.raw('subscription { tripUpdated(tripId: "x") { revision } }')
    assert code_of(reply) == "INVALID" and "text/event-stream" in reply["errors"][0]["message"]
