"""Plans real requests through the whole app, with our solver and with the baseline, and compares time and prize."""

import argparse
import asyncio
import os
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from statistics import mean, median

from benchmarks.plans.baseline import solve_by_routing
from benchmarks.plans.evaluator import merit_of
from benchmarks.plans.optimum import proven_optimum
from benchmarks.plans.trials import Bench, Trial, open_bench
from domain.planner.solver import search_and_compose

REPEATS = 3  # of our own runs, after one that fills the caches
SMALL = 60  # options: no proof is tried for a larger problem
LONG_TRIPS = (
    "Hà Nội, Sa Pa, Hạ Long, Ninh Bình, Huế, Hội An, Đà Lạt, Sài Gòn, Cần Thơ 30 ngày",
    "30 days in Hanoi, Ha Giang, Phong Nha, Da Nang, Quy Nhon, Nha Trang, Saigon and Phu Quoc",
    "Hà Nội 30 ngày",
)


def start_of(number: int) -> str:
    """Spreads the requests over the seasons and weekdays of next year, from March on."""
    return (date(date.today().year + 1, 3, 1) + timedelta(days=number * 37 % 270)).isoformat()  # noqa: DTZ011


async def our_trial(bench: Bench, text: str, start: str) -> Trial:
    trials = [await bench.trial(search_and_compose, text, start) for _ in range(1 + REPEATS)]
    return sorted(trials[1:], key=lambda trial: trial.seconds)[REPEATS // 2]


async def measure(texts: list[str]) -> tuple[list[tuple[Trial, Trial]], list[Trial]]:
    pairs = []
    async with open_bench() as bench:
        for number, text in enumerate(texts):
            ours = await our_trial(bench, text, start_of(number))
            theirs = await bench.trial(solve_by_routing, text, start_of(number))
            if theirs.problem.options != ours.problem.options:
                raise ValueError(f"The two solvers were given different problems for '{text}'.")
            pairs.append((ours, theirs))
            print(f"{_brief(ours)}  baseline {_brief(theirs)}  {text}", flush=True)
        return pairs, [await our_trial(bench, text, start_of(0)) for text in LONG_TRIPS]


def _brief(trial: Trial) -> str:
    return f"{trial.seconds * 1000:5.0f} ms {trial.merit.prize:6.1f}{'' if trial.days else ' (no plan)'}"


def report(pairs: Sequence[tuple[Trial, Trial]], long_trips: Sequence[Trial]) -> None:
    print(f"\n{len(pairs)} requests, load average {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores\n")
    print("| Days | Requests | Ours | Baseline | Times faster | Prize against the baseline's | No worse |")
    print("|---" * 7 + "|")
    for label, low, high in (("1–2", 1, 2), ("3", 3, 3), ("4–7", 4, 7), ("8–14", 8, 14), ("all", 0, 30)):
        if some := [pair for pair in pairs if low <= pair[0].days <= high]:
            ours, theirs = (median(trial.seconds for trial in side) * 1000 for side in zip(*some, strict=True))
            prize = sum(a.merit.prize for a, _ in some) / sum(b.merit.prize for _, b in some) - 1
            no_worse = sum((a.merit.priority, a.merit.prize + 1e-6) >= b.merit for a, b in some)
            cells = [label, len(some), f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.1f}", f"{prize:+.1%}"]
            print("|", " | ".join(map(str, [*cells, no_worse])), "|")
    ours, theirs = (sum(not trial.days for trial in side) for side in zip(*pairs, strict=True))
    print(f"\nNo plan came back: ours {ours}, baseline {theirs}")
    print(f"The baseline missed a required item that we fitted: {sum(a.merit[0] > b.merit[0] for a, b in pairs)}")
    if three_days := [trial.seconds for trial, _ in pairs if trial.days == 3]:
        for text, trial in zip(LONG_TRIPS, long_trips, strict=True):
            print(f"{trial.days} days: {_brief(trial)}, {trial.seconds / median(three_days):.1f} times 3 days: {text}")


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
    arguments = parser.parse_args()
    if arguments.every < 1:
        parser.error("--every must be 1 or more")
    texts = Path(__file__).with_name("requests.txt").read_text(encoding="utf-8").splitlines()
    pairs, long_trips = asyncio.run(measure(texts[:: arguments.every]))
    report(pairs, long_trips)
    if arguments.proof_seconds > 0:
        report_optima([ours for ours, _ in pairs], arguments.proof_seconds)


if __name__ == "__main__":
    main()
