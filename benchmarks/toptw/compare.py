"""Runs our solver, PyVRP and the baseline on each case of a folder's best_known.csv, and prints their mean gaps."""

import argparse
import csv
import os
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

from rich.console import Console
from rich.progress import track

from benchmarks.toptw import baseline, ours, peer
from benchmarks.toptw.instance import Instance
from benchmarks.toptw.timing import Method, Outcome, timed
from domain.planner.solver import warm_up

RUNS: list[tuple[str, Method, float]] = [
    ("baseline", baseline.routes, 2.0),
    ("pyvrp", peer.routes, 1.0),
    ("lotrinh", ours.routes, 0.1),
    ("lotrinh", ours.routes, 1.0),
]


def main() -> None:
    names = sorted({name for name, _, _ in RUNS})
    parser = argparse.ArgumentParser(prog="python -m benchmarks.toptw.compare", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")
    arguments = parser.parse_args()
    if arguments.every < 1:
        parser.error("--every must be 1 or more")
    if "pyvrp" in arguments.only and not find_spec("pyvrp"):
        parser.error("PyVRP is not installed: run `uv pip install pyvrp`, or leave it out with --only")
    try:
        rows = list(csv.DictReader((arguments.folder / "best_known.csv").read_text().splitlines()))
        rows = rows[:: arguments.every]
        instances = {row["instance"]: Instance.read(arguments.folder / f"{row['instance']}.txt") for row in rows}
    except (OSError, ValueError) as error:
        parser.error(str(error))

    warm_up()
    runs = [run for run in RUNS if run[0] in arguments.only]
    # The methods take turns on each case, so that other work on the machine weighs on all of them alike.
    outcomes = [
        [timed(method, instances[row["instance"]], int(row["tours"]), seconds) for _, method, seconds in runs]
        for row in track(rows, "Solving", console=Console(stderr=True), auto_refresh=False, transient=True)
    ]
    print(f"{len(rows)} cases, load average {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores\n")
    print("| Method | Limit | Mean time | Mean gap | Worst gap | Best known reached |\n" + "|---" * 6 + "|")
    for (name, _, seconds), column in zip(runs, zip(*outcomes, strict=True), strict=True):
        print(f"| {name} | {seconds:g} s | {_figures(list(column), [int(row['best_known']) for row in rows])} |")


def _figures(outcomes: list[Outcome], best_known: list[int]) -> str:
    gaps = [1 - outcome.score / best for outcome, best in zip(outcomes, best_known, strict=True)]
    seconds = mean(outcome.seconds for outcome in outcomes)
    return f"{seconds:.3f} s | {mean(gaps):.2%} | {max(gaps):.1%} | {sum(gap <= 0 for gap in gaps)}"


if __name__ == "__main__":
    main()
