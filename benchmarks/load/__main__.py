"""Loads real servers on loopback, and prints what they reach. Needs Linux and wrk."""

import argparse
import os
import shutil
import sys
from types import ModuleType

import uvloop

from benchmarks.load import contention, fairness, fan_out, memory, models, reads, scale, workers
from benchmarks.load.rig import open_rig

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module
    for module in (reads, contention, fairness, workers, fan_out, scale, memory, models)
}


async def run(benchmarks: list[ModuleType], share: float) -> None:
    async with open_rig(share) as rig:
        for benchmark in benchmarks:
            print(f"\n{benchmark.__doc__}\n(load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)")
            await benchmark.measure(rig)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; by default, all")
    parser.add_argument("--share", type=float, default=1, help="of the full sizes and times, such as 0.02 for a trial")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}. Choose from {', '.join(BENCHMARKS)}")
    if not 0 < arguments.share <= 1:
        parser.error("--share lies above 0, and is 1 at most")
    if not shutil.which("wrk"):
        sys.exit("wrk is not installed. On Debian: apt-get install wrk")
    uvloop.run(run([BENCHMARKS[name] for name in arguments.names or BENCHMARKS], arguments.share))


if __name__ == "__main__":
    main()
