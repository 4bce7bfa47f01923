import asyncio
import json
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from sqlalchemy import func, select, text, update
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response

from adapters.outside import cache, connect, exchange
from adapters.outside.errors import Rejected, Unavailable
from adapters.outside.retries import RetryPolicy
from db.cache.replies import StoredReplies
from db.cache.tables import service_replies
from tests.stand_ins.service import HANG, StandIn


class Echo(StandIn):
    def answer(self, request):
        return JSONResponse(request.query_params["word"])


@pytest.fixture
def echo():
    return Echo()


@pytest.fixture
async def replica(database, stand_in, echo):
    """Gives what one more process would have: its own memory, and the shared database."""
    url = stand_in(echo)
    async with AsyncExitStack() as stack:

        async def start(**policy):
            outside = await stack.enter_async_context(connect(StoredReplies(database), "Hải <ops@example.org>"))
            service = outside.service("Echo", url, RetryPolicy(**{"seconds": 30, "recheck_seconds": 30} | policy))
            return lambda word, keep=timedelta(hours=1): service.get("/", {"word": word}, json.loads, keep=keep)

        yield start


async def test_a_call_names_the_program_and_its_operator(replica, echo):
    assert await (await replica())("xin chào") == "xin chào"
    agent = dict(echo.calls[0].headers.raw)[b"user-agent"].decode()
    assert agent.startswith("lotrinh/") and agent.endswith("(Hải <ops@example.org>)")


async def test_many_callers_and_replicas_cause_one_call(replica, echo):
    first, second = await replica(), await replica()
    assert await asyncio.gather(*(first("a") for _ in range(20))) == ["a"] * 20
    assert await second("a") == "a"
    assert len(echo.calls) == 1


async def test_a_caller_that_leaves_does_not_end_the_others_call(replica, echo):
    ask = await replica()
    echo.fault = HANG
    leaving, staying = asyncio.create_task(ask("a")), asyncio.create_task(ask("a"))
    await asyncio.sleep(0)
    leaving.cancel()
    echo.released.set()
    assert await staying == "a"
    assert len(echo.calls) == 1


async def test_expired_replies_are_fetched_again_and_cleared_away(replica, echo, database):
    ask = await replica()
    for word in "aab":
        await ask(word, keep=timedelta())
    await ask("c")
    assert len(echo.calls) == 4
    async with database.engine.connect() as connection:
        assert await connection.scalar(select(func.count()).select_from(service_replies)) == 1


async def test_memory_keeps_the_replies_used_last_and_a_broken_store_costs_only_calls(
    replica, echo, database, monkeypatch
):
    monkeypatch.setattr(cache, "FRONT_BYTES", 2 * 4096)
    async with database.engine.begin() as connection:
        await connection.execute(text("DROP TABLE service_replies"))
    ask = await replica()
    assert [await ask(word) for word in "abacab"] == list("abacab")
    assert [call.query_params["word"] for call in echo.calls] == list("abcb")


async def test_a_stored_reply_that_cannot_be_read_is_replaced(replica, database):
    await (await replica())("a")
    async with database.engine.begin() as connection:
        await connection.execute(update(service_replies).values(body=b"{"))
    assert await (await replica())("a") == "a"


async def test_a_passing_failure_is_retried(replica, echo):
    echo.next_faults += [HTMLResponse("<h1>Bad gateway</h1>", 502), Response(None, 429, {"Retry-After": "soon"})]
    assert await (await replica())("a") == "a"


async def test_a_short_retry_after_is_waited_out(replica, echo):
    echo.next_faults.append(Response(None, 429, {"Retry-After": "1"}))
    ask, clock = await replica(), asyncio.get_running_loop().time
    began = clock()
    assert await ask("a") == "a"
    assert clock() - began >= 0.99


@pytest.mark.parametrize(
    "when", ["600", format_datetime(datetime.now(UTC) + timedelta(hours=5), usegmt=True)], ids=["seconds", "date"]
)
async def test_a_long_retry_after_outlasts_the_usual_cooldown(replica, echo, when):
    echo.next_faults.append(Response(None, 429, {"Retry-After": when}))
    ask = await replica(cooldown_seconds=0)
    for word in "ab":
        with pytest.raises(Unavailable):
            await ask(word)
    assert len(echo.calls) == 1


@pytest.mark.parametrize(
    ("fault", "calls", "cause"),
    [
        (Response(None, 503), 3, "HTTP 503"),
        (Response(None, 401), 1, "HTTP 401"),
        (Response(None, 302, {"Location": "/elsewhere"}), 1, "HTTP 302"),
        (PlainTextResponse("Unexpected error while streaming data"), 1, "cannot be read"),
        (Response(b'"cut', headers={"Content-Length": "100"}), 3, "could not be reached"),
        (JSONResponse("x" * 2000), 1, "sent more than"),
    ],
)
async def test_a_service_that_fails_is_skipped_but_its_cache_still_serves(
    replica, echo, monkeypatch, fault, calls, cause
):
    monkeypatch.setattr(exchange, "MAX_BODY_BYTES", 1000)
    ask = await replica()
    await ask("known")
    echo.fault = fault
    with pytest.raises(Unavailable, match=cause):
        await ask("a")
    with pytest.raises(Unavailable, match="skipped"):
        await ask("b")
    assert await ask("known") == "known"
    assert len(echo.calls) == 1 + calls


async def test_a_failure_is_not_kept_and_the_service_is_tried_after_its_cooldown(replica, echo):
    echo.next_faults.append(PlainTextResponse("Unexpected error"))
    ask = await replica(cooldown_seconds=0)
    with pytest.raises(Unavailable):
        await ask("a")
    assert await ask("a") == "a"


async def test_a_rejected_request_is_not_retried_and_spares_the_next(replica, echo):
    echo.next_faults.append(JSONResponse({"code": "NoRoute"}, 400))
    ask = await replica()
    with pytest.raises(Rejected):
        await ask("a")
    assert await ask("b") == "b"
    assert len(echo.calls) == 2


async def test_a_hanging_service_is_given_up(replica, echo):
    echo.fault = HANG
    ask = await replica(seconds=0.1)
    with pytest.raises(Unavailable, match="in time"):
        await ask("a")


async def test_a_service_that_was_down_is_rechecked_without_holding_the_caller(replica, echo):
    echo.next_faults += [Response(None, 403), HANG]
    ask = await replica(cooldown_seconds=0, recheck_seconds=0.05)
    for word in "ab":
        with pytest.raises(Unavailable):
            await ask(word)
    echo.released.set()
    async with asyncio.timeout(30):
        while (await asyncio.gather(ask("b"), return_exceptions=True)) != ["b"]:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert len(echo.calls) == 2
