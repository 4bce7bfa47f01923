"""The order in which callers are served. The clock is made up, and moves only by the work that is done."""

import asyncio
import threading
from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest

from domain.concurrency import Slots
from domain.itinerary.edits.editor import apply_edits
from domain.itinerary.edits.handlers import apply as real_apply
from domain.itinerary.edits.model import SetDates
from domain.rate_limits import CLIENT, Client
from lotrinh.web.endpoint import Endpoint
from resolvers.guards import documents, fair_share
from tests.plans_by_hand import day_of, plan_of, stop

HEAVY, LIGHT = Client("10.0.0.1", "heavy"), Client("10.0.0.1", "light")


@pytest.fixture
async def clock(monkeypatch):
    def perf_counter():
        clock.now += 1e-7  # as no step takes no time
        return clock.now

    clock = SimpleNamespace(now=0.0, perf_counter=perf_counter)
    monkeypatch.setattr(fair_share, "time", clock)
    fair_share.share_fairly(asyncio.get_running_loop())
    return clock


def started_by(client, work):
    was = CLIENT.set(client)
    try:
        return asyncio.create_task(work)
    finally:
        CLIENT.reset(was)


@pytest.mark.parametrize(
    "heavy", [[HEAVY] * 200, [Client("10.0.0.2", f"made-up-{n}") for n in range(200)]], ids=["one token", "many tokens"]
)
async def test_two_hundred_tasks_of_a_heavy_caller_hardly_delay_a_light_one(clock, heavy):
    steps = Counter()

    async def work(name, count):
        for _ in range(count):
            clock.now += 0.001
            steps[name] += 1
            await asyncio.sleep(0)

    tasks = [started_by(client, work("heavy", 10)) for client in heavy]
    while steps["heavy"] < 500:  # noqa: ASYNC110
        await asyncio.sleep(0)
    began = clock.now
    await started_by(LIGHT, work("light", 20))
    assert clock.now - began < 2 * 0.020  # in plain turns it would take 4 s
    ticking = started_by(None, work("nobody", 10**6))
    await asyncio.gather(*tasks)
    ticking.cancel()
    assert steps["heavy"] == 2000


async def test_requests_that_are_refused_without_a_pause_take_turns_too(clock, api, monkeypatch):
    served = []

    def decode(self, data):
        clock.now += 0.02
        served.append(CLIENT.get().authorization)
        return {}

    def post(token):
        return asyncio.create_task(api.http.post("/graphql", json={}, headers={"Authorization": token}))

    monkeypatch.setattr(Endpoint, "decode_json", decode)
    heavy = [post("heavy") for _ in range(100)]
    while len(served) < 20:  # noqa: ASYNC110
        await asyncio.sleep(0)
    await post("light")
    assert served.index("light") < 30
    for task in heavy:
        task.cancel()
    await asyncio.wait(heavy)


async def test_aliases_whose_arguments_are_slow_to_read_do_not_share_one_step(clock, api, monkeypatch):
    steps = []

    def check(found, arguments):
        clock.now += 0.02
        steps.append(fair_share._step_began)

    monkeypatch.setattr("resolvers.guards.text._check", check)
    aliases = " ".join(f'a{n}: site(id: "{n}") {{ id }}' for n in range(10))
    reply = await started_by(None, api.http.post("/graphql", json={"query": f"{{ {aliases} }}"}))
    assert list(reply.json()["data"]) == [f"a{n}" for n in range(10)]
    assert len(set(steps)) == 10


async def test_a_new_query_that_many_send_at_once_is_checked_once(clock, api, monkeypatch):
    checked, check = [], documents._check
    monkeypatch.setattr(documents, "_check", lambda *query: checked.append(query) or check(*query))
    posts = (api.http.post("/graphql", json={"query": "{ sentByMany: __typename }"}) for _ in range(20))
    assert all(reply.status_code == 200 for reply in await asyncio.gather(*posts))
    assert len(checked) == 1


async def test_a_caller_whose_statements_are_slow_stands_back_though_its_own_steps_are_quick(clock):
    served = []

    async def query(name, seconds):
        fair_share.charge_next_wait()
        asyncio.get_running_loop().call_soon(setattr, clock, "now", clock.now + seconds)
        await asyncio.sleep(0)
        served.append(name)

    await started_by(LIGHT, query("light", 0.001))
    await started_by(HEAVY, query("heavy", 3))
    await started_by(LIGHT, query("light", 0.001))
    waiting = started_by(HEAVY, query("heavy", 0))
    for _ in range(10):
        await started_by(LIGHT, query("light", 0.001))
    assert served.count("heavy") == 1
    clock.now += 5
    await waiting


async def test_a_caller_has_one_job_in_a_thread_and_keeps_the_slot_until_it_ends(clock):
    began, may_end, done = threading.Event(), threading.Event(), []

    def long_job():
        began.set()
        may_end.wait(60)
        done.append("long")

    first = started_by(HEAVY, asyncio.to_thread(long_job))
    await asyncio.to_thread(began.wait)
    queued = [started_by(HEAVY, asyncio.to_thread(done.append, n)) for n in range(20)]
    for task in (first, *queued[2:]):
        await asyncio.sleep(0)
        task.cancel()
    await started_by(LIGHT, asyncio.to_thread(done.append, "light"))
    may_end.set()
    await asyncio.wait(queued)
    assert done == ["light", "long", 0, 1]


@pytest.mark.parametrize(("used", "running"), [(1.4, 0), (0, 0.7)], ids=["nearly as much", "in a job that still runs"])
async def test_nobody_stands_back_for_a_caller_who_is_hardly_lighter(clock, used, running):
    began, may_end = threading.Event(), threading.Event()

    async def work(seconds):
        clock.now += seconds

    await started_by(HEAVY, work(used))
    await started_by(LIGHT, work(1.2))
    job = started_by(HEAVY, asyncio.to_thread(lambda: began.set() or may_end.wait(60)))
    await asyncio.to_thread(began.wait)
    clock.now += running
    served, _ = await asyncio.wait([started_by(LIGHT, work(0))], timeout=10)  # standing back, it would wait for ever
    may_end.set()
    clock.now += 5
    await job
    assert served


async def test_a_steady_reader_does_not_pay_for_the_time_that_nobody_else_wanted(clock):
    began, may_end = threading.Event(), threading.Event()

    async def read():
        clock.now += 0.002

    for _ in range(1000):
        await started_by(HEAVY, read())
    job = started_by(LIGHT, asyncio.to_thread(lambda: began.set() or may_end.wait(60)))
    await asyncio.to_thread(began.wait)
    reading, waited = started_by(HEAVY, read()), 0
    while not reading.done():
        clock.now += 0.005
        waited += 0.005
        await asyncio.wait([reading], timeout=0.01)
    may_end.set()
    await job
    assert waited < 0.1


async def test_edits_stop_in_their_thread_once_their_caller_has_gone(clock, monkeypatch, api):
    began, may_go_on, applied = threading.Event(), threading.Event(), []

    def apply(draft, edit):
        began.set()
        may_go_on.wait(60)
        applied.append(real_apply(draft, edit))

    monkeypatch.setattr("domain.itinerary.edits.editor.apply", apply)
    plan = plan_of(day_of(stop("citadel", 8)))
    edits = [SetDates(plan.days[0].date + timedelta(days), None) for days in range(1, 101)]
    editing = started_by(HEAVY, apply_edits(api.services.planner, plan, edits))
    await asyncio.to_thread(began.wait)
    editing.cancel()
    for _ in range(10):
        await asyncio.sleep(0)
    may_go_on.set()
    await started_by(HEAVY, asyncio.to_thread(int))  # which waits for the first job's end
    assert applied == []


async def test_slots_are_given_to_callers_in_turn():
    slots, served = Slots(per_token=1, per_address=2, in_all=1), []

    async def use():
        async with slots.held():
            served.append(CLIENT.get())
            await asyncio.sleep(0)

    await asyncio.gather(*(started_by(client, use()) for client in [HEAVY] * 10 + [LIGHT]))
    assert served.index(LIGHT) == 1
