"""Scores the reader of free-text requests on a labelled file."""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

from adapters.catalog_files import read_bundled
from benchmarks.requests.scoring import TODAY, cases_in, mistakes
from domain.catalog.atlas import Atlas
from domain.catalog.names import atlas_of
from domain.requests.text import read_text


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.requests", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each request that was misread")
    arguments = parser.parse_args()
    contents = read_bundled()
    # The labels call every city abroad an unknown place.
    atlas = atlas_of((place for place in contents.destinations if place.base.country == "VN"), contents.sites)
    cases = cases_in(arguments.file)
    misread = [(case, wrong) for case in cases if (wrong := mistakes(case, atlas))]

    for case, wrong in misread if arguments.show else ():
        print(case.text)
        for key, (expected, found) in wrong.items():
            print(f"    {key}: expected {expected}, found {found}")
    right = len(cases) - len(misread)
    print(f"Fully right: {right} of {len(cases)} ({right / len(cases):.1%})")
    for key, count in Counter(key for _, wrong in misread for key in wrong).most_common():
        print(f"    {key}: {count} wrong")
    print(f"Median time to read one: {statistics.median(_seconds(case.text, atlas) for case in cases) * 1000:.2f} ms")


def _seconds(text: str, atlas: Atlas) -> float:
    started = time.perf_counter()
    read_text(text, atlas, TODAY)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
