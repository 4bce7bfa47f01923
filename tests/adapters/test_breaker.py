from types import SimpleNamespace

import pytest

from adapters.outside.breaker import CircuitBreaker


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def breaker(clock):
    return CircuitBreaker(30, threshold=2, clock=lambda: clock.now)


def test_only_failures_in_a_row_open_it(breaker):
    breaker.record_failure()
    breaker.record_success()
    breaker.record_failure()
    assert not breaker.is_open
    breaker.record_failure()
    assert breaker.is_open


def test_a_late_answer_neither_closes_it_nor_shortens_a_retry_after(breaker, clock):
    breaker.record_failure(retry_after=600)
    breaker.record_success()
    breaker.record_failure()
    clock.now = 599
    assert breaker.is_open
    clock.now = 600
    assert (breaker.is_open, breaker.is_healthy) == (False, False)
    breaker.record_success()
    assert breaker.is_healthy
