"""Who may read `/metrics`, and what it shows of several workers."""

import asyncio
import os
import re
import signal
from contextlib import contextmanager

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from lotrinh.web import mailboxes
from lotrinh.web.mailboxes import Mailbox
from tests.support.servers import wait_for


async def test_metrics_can_be_turned_off_or_need_a_token(start_api):
    assert (await (await start_api(metrics=False)).http.get("/metrics")).status_code == 404
    http = (await start_api(metrics_token="s3cret")).http
    for wrong in (b"", b"Bearer ", b"Bearer s3cre", b"Basic s3cret", "Bearer mật".encode()):
        reply = await http.get("/metrics", headers={b"Authorization": wrong})
        assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert "lotrinh_" not in reply.text
    assert "lotrinh_plans_in_hand" in (await http.get("/metrics", headers={"Authorization": "bearer s3cret"})).text


async def test_a_silent_worker_is_left_out_and_its_late_answer_harms_nobody(monkeypatch):
    asker, large, silent = Mailbox.for_workers(3)
    with large.answering(lambda: b"x" * 2_000_000):
        monkeypatch.setattr(mailboxes, "PATIENCE_SECONDS", 0)
        assert await asker.ask_others() == []
        monkeypatch.setattr(mailboxes, "PATIENCE_SECONDS", None)
        with silent.answering(lambda: b"here"):
            assert await asyncio.gather(asker.ask_others(), asker.ask_others()) == [[b"x" * 2_000_000, b"here"]] * 2


@contextmanager
def paused(pid: int):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@pytest.mark.slow
def test_a_scrape_of_either_worker_shows_both_and_forgets_a_dead_one(start_server):
    server = start_server("--workers", "2")

    def ready_workers() -> list[int]:
        return [int(pid) for pid in re.findall(r'"pid": (\d+), "event": "A worker is ready"', server.log)]

    def scrape(client: httpx.Client, name: str, **labels: str) -> dict[int, float]:
        text = client.get("/metrics").text
        assert text.count("# TYPE lotrinh_plans_in_hand ") == 1
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return {
            int(s.labels["worker"]): s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        }

    first, [second] = server.process.pid, wait_for(ready_workers)
    limits = httpx.Limits(keepalive_expiry=None)
    with (
        httpx.Client(base_url=server.url, timeout=60, limits=limits) as to_first,
        httpx.Client(base_url=server.url, timeout=60, limits=limits) as to_second,
    ):
        for client, other, count in ((to_first, second, 2), (to_second, first, 3)):
            with paused(other):  # so that the connection is this worker's
                for _ in range(count):
                    client.post("/graphql", json={"query": "{ __typename }"}).raise_for_status()
        for client in (to_first, to_second):
            assert scrape(client, "lotrinh_operation_seconds_count", type="query") == {first: 2, second: 3}

        os.kill(second, signal.SIGKILL)
        assert scrape(to_first, "lotrinh_plans_in_hand") == {first: 0}
        [third] = wait_for(lambda: ready_workers()[1:])
        assert scrape(to_first, "lotrinh_plans_in_hand") == {first: 0, third: 0}
        assert scrape(to_first, "lotrinh_operation_seconds_count", type="query") == {first: 2}
    assert server.stop() == 0 and '"level": "error"' not in server.log
