"""Records a corpus of plans and of changes to them on any checkout, and compares two checkouts."""

import argparse
import asyncio
from pathlib import Path

from benchmarks.replans.comparison import compare
from benchmarks.replans.measures import RECORDING
from benchmarks.replans.recording import record
from benchmarks.replans.speed import speed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replans", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    recording = commands.add_parser("record", help="run the corpus on a checkout's server")
    recording.add_argument("checkout", type=Path)
    recording.add_argument("out", type=Path)
    comparing = commands.add_parser("compare", help="compare two recordings")
    comparing.add_argument("--case", default="", help="only the cases with this in their name")
    comparing.add_argument("-v", "--verbose", action="store_true", help="print each case's days")
    timing = commands.add_parser("speed", help="time two checkouts")
    timing.add_argument("--rounds", type=int, default=5)
    for command in (comparing, timing):
        command.add_argument("a", type=Path)
        command.add_argument("b", type=Path)
    for command in (recording, comparing):
        command.add_argument("--only", metavar="KIND", action="append", help="only the kinds that start with this")
    args = parser.parse_args()

    if args.command == "speed":
        asyncio.run(speed(args.a.resolve(), args.b.resolve(), args.rounds))
    elif args.command == "record":
        args.out.parent.mkdir(parents=True, exist_ok=True)
        cases = asyncio.run(record(args.checkout.resolve(), tuple(args.only or [""])))
        args.out.write_bytes(RECORDING.dump_json(cases))
    else:
        a, b = (RECORDING.validate_json(path.read_bytes()) for path in (args.a, args.b))
        compare(a, b, tuple(args.only or [""]), args.case, args.verbose)


if __name__ == "__main__":
    main()
