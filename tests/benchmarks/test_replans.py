from benchmarks.replans.measures import Churn, Stop, churn


def day(*stops: str):
    """Each stop is a letter and its hour."""
    return [Stop(type="Visit", identity=stop[0], name=stop[0], starts=stop[1:], minutes=60) for stop in stops]


def test_stops_that_are_added_removed_or_moved_count_apart_from_those_that_are_only_retimed():
    before = [day("a8", "b9", "c10", "d11"), day("e8", "f9", "g10")]
    after = [day("b8", "c10", "d11", "a12"), day("e8", "h9"), day("g10")]
    assert churn(before, after) == Churn(changed={"a", "f", "g", "h"}, retimed={"b"})
    assert churn(before, before) == Churn(changed=set(), retimed=set())
