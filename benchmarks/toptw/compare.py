"""Races our solver, PyVRP and OR-Tools on each case of a folder's best_known.csv, and prints their times and gaps."""

import argparse
import csv
import math
import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

from rich.console import Console
from rich.progress import track

from benchmarks.race import GAPS, Run, print_times
from benchmarks.toptw import baseline, ours, peer
from benchmarks.toptw.instance import Instance
from benchmarks.toptw.timing import timed
from domain.planner.solver import warm_up

SEARCHES: dict[str, Callable[[Instance, int, Run], None]] = {
    "baseline": baseline.search,
    "pyvrp": peer.search,
    "lotrinh": ours.search,
}
LIMITS = (0.1, 1.0)  # seconds, at which the gaps are taken. The last is the cap on the race


def measure(name: str, instance: Instance, tours: int, best_known: int) -> tuple[list[float], list[float]]:
    """The seconds to each of `GAPS`, and the gap at each of `LIMITS`."""
    targets, anneals = [best_known * (1 - gap) for gap in GAPS], name == "lotrinh"
    _ = instance.travel  # part of reading the file, and the same for every solver
    run = Run(partial(instance.replay, tours=tours), LIMITS[-1], enough=max(targets) if anneals else math.inf)
    SEARCHES[name](instance, tours, run)
    # Annealing spreads its cooling over a limit that it is told. The others search alike whatever the limit.
    scores = [timed(ours.routes, instance, tours, limit).score if anneals else run.best(limit) for limit in LIMITS]
    return [run.seconds_to(target) for target in targets], [1 - score / best_known for score in scores]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.toptw.compare", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=SEARCHES, default=list(SEARCHES))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")
    arguments = parser.parse_args()
    if arguments.every < 1:
        parser.error("--every must be 1 or more")
    if "pyvrp" in arguments.only:
        if not find_spec("pyvrp"):
            parser.error("PyVRP is not installed: run `uv pip install pyvrp`, or leave it out with --only")
        import_module("pyvrp")  # before any clock starts
    try:
        rows = list(csv.DictReader((arguments.folder / "best_known.csv").read_text().splitlines()))
        rows = rows[:: arguments.every]
        instances = {row["instance"]: Instance.read(arguments.folder / f"{row['instance']}.txt") for row in rows}
    except (OSError, ValueError) as error:
        parser.error(str(error))

    warm_up()
    results: dict[str, list[tuple[list[float], list[float]]]] = {name: [] for name in arguments.only}
    for row in track(rows, "Solving", console=Console(stderr=True), auto_refresh=False, transient=True):
        for name, cases in results.items():  # in turns, so that other work on the machine weighs on all alike
            cases.append(measure(name, instances[row["instance"]], int(row["tours"]), int(row["best_known"])))

    print(f"{len(rows)} cases, load average {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores\n")
    print_times({name: [times for times, _ in cases] for name, cases in results.items()})
    print("\n| Solver | Limit | Mean gap | Worst gap | Best known reached |\n" + "|---" * 5 + "|")
    for name, cases in results.items():
        for limit, gaps in zip(LIMITS, zip(*(gaps for _, gaps in cases), strict=True), strict=True):
            print(f"| {name} | {limit:g} s | {mean(gaps):.2%} | {max(gaps):.1%} | {sum(gap <= 0 for gap in gaps)} |")


if __name__ == "__main__":
    main()
