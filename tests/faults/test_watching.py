"""What `/health` and `/metrics` show."""

import json
from datetime import timedelta

import pytest
from starlette.responses import JSONResponse, Response

from adapters.outside import connect
from adapters.outside.errors import Unavailable
from adapters.outside.retries import RetryPolicy
from db.cache.replies import StoredReplies
from domain.rate_limits import Client
from resolvers.api import schema
from resolvers.context import RequestContext
from tests.faults.scenes import metrics_of, plan
from tests.stand_ins.service import StandIn


async def test_operations_steps_and_errors_are_counted_under_names_that_no_caller_chose(api):
    before = await metrics_of(api)
    planned = await plan(api)
    await api("query Chosen { chosen: sites(first: 1) { totalCount } }")
    await api.raw("{ chosen }")
    context = RequestContext(api.services, Client("127.0.0.1", planned["accessToken"]), "")
    watch = f'subscription {{ tripUpdated(tripId: "{planned["trip"]["id"]}") {{ revision }} }}'
    await anext(stream := await schema.subscribe(watch, context_value=context))
    after = await metrics_of(api)
    await stream.aclose()

    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    for labels in (("recommendTrip", "mutation"), ("sites", "query"), ("other", "refused")):
        assert grown["lotrinh_operation_seconds_count", *labels] == 1
    assert grown["lotrinh_errors_total", "INVALID"] == 1
    assert sum(count for key, count in grown.items() if key[0] == "lotrinh_planning_step_seconds_count") > 3
    assert sum(grown["lotrinh_query_cache_lookups_total", found] for found in ("memory", "nowhere")) == 4
    assert "chosen" not in str(after).lower()
    subscriptions = "lotrinh_operations_in_hand", "subscription"
    assert (grown[subscriptions], (await metrics_of(api))[subscriptions]) == (1, before.get(subscriptions, 0))
    assert after["lotrinh_plans_in_hand",] == 0


async def test_health_follows_a_services_last_call_and_stays_ready(api, database, stand_in):
    async def state():
        reply = await api.http.get("/health")
        assert reply.status_code == 200
        return reply.json()["services"]["Watched"]

    server, before = StandIn(), await metrics_of(api)
    server.next_faults.append(Response(None, 401))
    server.fault = JSONResponse("fine")
    async with connect(StoredReplies(database), None) as outside:
        policy = RetryPolicy(seconds=30, recheck_seconds=30, cooldown_seconds=0)
        service = outside.service("Watched (vi)", stand_in(server), policy)
        assert await state() == "untried"
        with pytest.raises(Unavailable):
            await service.get("/", {}, json.loads, keep=timedelta(hours=1))
        assert await state() == "down"
        for _ in range(2):
            await service.get("/", {}, json.loads, keep=timedelta(hours=1))
        assert await state() == "up"
    after = await metrics_of(api)
    lookups = [("lotrinh_reply_cache_lookups_total", found) for found in ("nowhere", "memory")]
    assert [after[key] - before.get(key, 0) for key in lookups] == [2, 1]
