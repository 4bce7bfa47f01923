import asyncio
import hashlib
import json
from dataclasses import replace

import pytest

from db.rate_limits.counters import SharedCounters
from domain.language_model import ModelFailure
from domain.rate_limits import CLIENT, Client, RateLimit, RateLimited, RateLimitedModel, RateLimiter
from resolvers.guards import admission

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
    monkeypatch.setattr(admission, "MOST_PLANS_WAITING", 2)
    body = {"query": f"mutation {{ {PLAN} }}"}
    replies = await asyncio.gather(*(api.http.post("/graphql", json=body) for _ in range(5)))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 503, 503, 503]
    assert code_of(replies[-1].json()) == "BUSY" and replies[-1].headers["Retry-After"] == "1"
    assert (await api.http.post("/graphql", json=body)).status_code == 200


async def test_replicas_share_an_exact_rate_limit_and_only_a_trusted_proxy_names_the_caller(start_api, monkeypatch):
    monkeypatch.setattr(admission, "GUESTS", replace(THREE, seconds=10**10))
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
