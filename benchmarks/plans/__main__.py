"""Times real requests through the whole app, and then holds our solver against OR-Tools and against the optimum."""

import argparse
import asyncio
import os
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from statistics import mean, median

from benchmarks.plans.evaluator import merit_of
from benchmarks.plans.optimum import proven_optimum
from benchmarks.plans.race import race
from benchmarks.plans.trials import Bench, Trial, open_bench
from benchmarks.race import print_times

REPEATS = 3  # after one that fills the caches
SMALL = 60  # options: no proof is tried for a larger problem
LENGTHS = (("1–2", 1, 2), ("3", 3, 3), ("4–7", 4, 7), ("8–14", 8, 14), ("all", 0, 30))
LONG_TRIPS = (
    "Hà Nội, Sa Pa, Hạ Long, Ninh Bình, Huế, Hội An, Đà Lạt, Sài Gòn, Cần Thơ 30 ngày",
    "30 days in Hanoi, Ha Giang, Phong Nha, Da Nang, Quy Nhon, Nha Trang, Saigon and Phu Quoc",
    "Hà Nội 30 ngày",
)


def start_of(number: int) -> str:
    """Spreads the requests over the seasons and weekdays of next year, from March on."""
    return (date(date.today().year + 1, 3, 1) + timedelta(days=number * 37 % 270)).isoformat()  # noqa: DTZ011


async def median_trial(bench: Bench, text: str, start: str) -> Trial:
    trials = [await bench.trial(text, start) for _ in range(1 + REPEATS)]
    return sorted(trials[1:], key=lambda trial: trial.seconds)[REPEATS // 2]


async def measure(texts: list[str]) -> tuple[list[Trial], list[Trial]]:
    async with open_bench() as bench:
        trials = [await median_trial(bench, text, start_of(number)) for number, text in enumerate(texts)]
        return trials, [await median_trial(bench, text, start_of(0)) for text in LONG_TRIPS]


def report(trials: Sequence[Trial], long_trips: Sequence[Trial]) -> None:
    print(f"{len(trials)} requests, load average {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores\n")
    print("| Days | Requests | Median |\n" + "|---" * 3 + "|")
    for label, low, high in LENGTHS:
        if seconds := [trial.seconds for trial in trials if low <= trial.days <= high]:
            print(f"| {label} | {len(seconds)} | {median(seconds) * 1000:.0f} ms |")
    print(f"\nNo plan came back for {sum(not trial.days for trial in trials)}")
    if three_days := [trial.seconds for trial in trials if trial.days == 3]:
        for text, trial in zip(LONG_TRIPS, long_trips, strict=True):
            print(f"{trial.days} days took {trial.seconds / median(three_days):.1f} times as long as 3: {text}")


def report_races(trials: Sequence[Trial], cap: float) -> None:
    races = [race(trial.problem, cap) for trial in trials]
    for label, low, high in LENGTHS:
        if some := [times for trial, times in zip(trials, races, strict=True) if low <= trial.days <= high]:
            print(f"\nTime to target, {label} days: {len(some)} requests, capped at {cap:g} s\n")
            print_times({solver: [times[solver] for times in some] for solver in some[0]})


def report_optima(trials: Sequence[Trial], seconds: float) -> None:
    small, gaps = [trial for trial in trials if len(trial.problem.options) <= SMALL], []
    for trial in small:
        if routes := proven_optimum(trial.problem, seconds):
            best = merit_of(trial.problem, routes)
            if best is None:
                raise ValueError("The full model's optimum breaks a rule.")
            gaps.append(1.0 if trial.merit.priority < best.priority else 1 - trial.merit.prize / best.prize)
    print(f"CP-SAT proved the optimum of {len(gaps)} of {len(small)} small problems, within {seconds:g} s each")
    if gaps:
        print(f"Our gap to it: mean {mean(gaps):z.3%}, worst {max(gaps):z.3%}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.plans", description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth request")
    parser.add_argument("--proof-seconds", type=float, default=20, help="for each small problem; 0 tries no proof")
    parser.add_argument("--race-seconds", type=float, default=2, help="of CPU time, for each solver; 0 runs no race")
    arguments = parser.parse_args()
    if arguments.every < 1:
        parser.error("--every must be 1 or more")
    texts = Path(__file__).with_name("requests.txt").read_text(encoding="utf-8").splitlines()
    trials, long_trips = asyncio.run(measure(texts[:: arguments.every]))
    report(trials, long_trips)
    if arguments.race_seconds > 0:
        report_races(trials, arguments.race_seconds)
    if arguments.proof_seconds > 0:
        report_optima(trials, arguments.proof_seconds)


if __name__ == "__main__":
    main()
