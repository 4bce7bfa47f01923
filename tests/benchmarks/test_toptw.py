import json
import math
import sys
from functools import partial

import pytest

from benchmarks import race
from benchmarks.toptw import baseline, ours
from benchmarks.toptw.__main__ import main
from benchmarks.toptw.instance import Instance

# Points 1 and 2 fit on one tour, in that order. Point 3 needs a tour of its own.
FILE = """4 1 3 1\r
0 200

0 0 0 0 0 0 0 0 100
1 10 0 10 5 1 1 1 0 15
2 20 0 10 7 1 1 1 40 50
3 -40 0 10 9 1 1 1 0 45
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "tiny.txt").write_text(FILE)
    return tmp_path / "tiny.txt"


def test_the_command_prints_a_line_of_json_a_file(path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["toptw", "--tours", "2", "--seconds", "0.1", "--json", str(path), str(path)])
    main()
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [list(line) for line in lines] == [["instance", "score", "seconds", "routes"]] * 2
    assert (lines[0]["instance"], lines[0]["score"], sorted(lines[0]["routes"])) == ("tiny", 21, [[1, 2], [3]])


@pytest.mark.parametrize("routes", [[[2, 1]], [[1, 3]], [[1], [3]], [[1, 1]], [[0]], [[4]], [[-1]]])
def test_the_checker_refuses_routes_that_break_a_rule(path, routes):
    with pytest.raises(ValueError, match="tiny"):
        Instance.read(path).replay(routes, tours=1)


@pytest.mark.parametrize("solver", [baseline, ours])
def test_a_solver_races_until_the_checker_finds_its_routes_good_enough(path, solver):
    instance = Instance.read(path)
    solver.search(instance, 2, run := race.Run(partial(instance.replay, tours=2), cap=math.inf, enough=21))
    assert run.best() == 21


def test_a_run_counts_neither_the_checker_s_time_nor_an_answer_after_the_cap(monkeypatch):
    clock = [0]
    monkeypatch.setattr(race, "process_time", lambda: clock[0])

    def slow_checker(routes):
        clock[0] += 100
        return len(routes)

    run = race.Run(slow_checker, cap=2)
    for value in (1, 2, 3):
        clock[0] += 1
        run.offer([[]] * value)
    assert [run.seconds_to(target) for target in (1, 2, 3)] == [1, 2, math.inf]
    assert (run.best(within=1), run.best(), run.is_over()) == (1, 2, True)


@pytest.mark.parametrize("text", ["", "hello", FILE.rsplit("\n", 2)[0]])
def test_another_kind_of_file_is_named(path, text):
    path.write_text(text)
    with pytest.raises(ValueError, match=r"tiny\.txt is not a TOPTW file"):
        Instance.read(path)
