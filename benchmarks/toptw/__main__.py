"""Solves TOPTW files with the search and the composition that plan trips."""

import argparse
import json
import math
from dataclasses import asdict
from pathlib import Path

from benchmarks.toptw import ours
from benchmarks.toptw.instance import Instance
from benchmarks.toptw.timing import timed
from domain.planner.solver import warm_up


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.toptw", description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--tours", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=1.0, help="of CPU time, for each file")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file, with its routes")
    arguments = parser.parse_args()
    if arguments.tours < 1 or not 0 < arguments.seconds < math.inf:
        parser.error("--tours and --seconds must be above 0")
    try:
        instances = [Instance.read(path) for path in arguments.files]
    except (OSError, ValueError) as error:
        parser.error(str(error))

    warm_up()
    for instance in instances:
        outcome = timed(ours.routes, instance, arguments.tours, arguments.seconds)
        line = f"{outcome.instance}: {outcome.score} in {outcome.seconds:.2f} s"
        print(json.dumps(asdict(outcome)) if arguments.json else line, flush=True)


if __name__ == "__main__":
    main()
