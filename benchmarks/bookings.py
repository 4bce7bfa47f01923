"""How well documents are read with no model: python -m benchmarks.bookings FOLDER [--details]

FOLDER holds manifest.json, a list of cases. docs/reading-documents.md gives its format and the method.
"""

import argparse
import asyncio
import json
import re
import statistics
import time
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date, datetime
from email import message_from_bytes
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

from adapters.documents.sandbox import SandboxedReader
from domain.bookings.extraction.document import read_document
from domain.bookings.extraction.ports import TripDates
from domain.bookings.facts import BookingFacts
from domain.errors import Refusal

Json = dict[str, Any]
FIELDS = ("confirmation_code", "service_number", "starts_at", "ends_at")
# A wrong value counts as flagged only under a notice that is about that value.
ABOUT_DAYS = {"AMBIGUOUS_DATE", "YEAR_ASSUMED", "TIMES_DISAGREE", "TIMES_UNSURE", "DATES_OUT_OF_ORDER"}
EXCUSES = {"code": {"SEVERAL_CODES"}, "number": set(), "time": ABOUT_DAYS, "zone": {"TIME_ZONE_ASSUMED"}}


def judge(field: str, expected: str | None, booking: BookingFacts) -> str:
    """right, missing, flagged or wrong; or unjudged, where the reference has no value that can be compared."""
    if expected is None:
        return "unjudged"
    if field.endswith("_at"):
        ours = (booking.start_date, booking.starts_at) if field == "starts_at" else (booking.end_date, booking.ends_at)
        fault = _time_fault(expected, *ours)
    elif (value := getattr(booking, field)) is None:
        fault = "missing"
    else:
        fault = "right" if _plain(value) == _plain(expected) else field.rpartition("_")[2]
    if fault not in EXCUSES:
        return fault
    return "flagged" if EXCUSES[fault] & {notice.code for notice in booking.notices} else "wrong"


def _plain(value: str) -> str:
    return re.sub(r"\W", "", value).upper()


def _time_fault(expected: str, day: date | None, instant: datetime | None) -> str:
    try:
        wanted = datetime.fromisoformat(re.sub(r"\+(\d:)", r"+0\1", expected))
    except ValueError:
        return "unjudged"
    if day is None or len(expected) == 10:
        return "missing" if day is None else "right" if day == wanted.date() else "time"
    if instant is None:
        return "missing" if day == wanted.date() else "time"
    if wanted.tzinfo and instant == wanted:
        return "right"
    if instant.replace(tzinfo=None) != wanted.replace(tzinfo=None):
        return "time"
    return "zone" if wanted.tzinfo else "right"


def score(case: Json, bookings: list[BookingFacts], details: bool) -> Counter[str]:
    """Each expected leg takes the booking that agrees with it most. Bookings left over are counted as extra."""
    tally = Counter(cases=1, legs=len(case["bookings"]))
    verdicts = {
        (leg, found): [judge(field, expected[field], booking) for field in FIELDS]
        for leg, expected in enumerate(case["bookings"])
        for found, booking in enumerate(bookings)
    }
    legs, spare = set(range(len(case["bookings"]))), set(range(len(bookings)))
    for (leg, found), verdict in sorted(verdicts.items(), key=lambda each: -each[1].count("right")):
        if leg in legs and found in spare:
            legs.remove(leg)
            spare.remove(found)
            tally.update(verdict)
            tally["legs right"] += set(verdict[:3]) <= {"right", "unjudged"}
            for field, result in zip(FIELDS, verdict, strict=True):
                if details and result not in ("right", "unjudged"):
                    ours = getattr(bookings[found], field)
                    print(f"{case['input']}: {result} {field}: {ours}, not {case['bookings'][leg][field]}")
    if details and (legs or spare):
        print(f"{case['input']}: {len(legs)} legs not found, {len(spare)} extra")
    return tally + Counter({"not found": len(legs), "extra": len(spare)})


def _today(case: Json, folder: Path) -> date:
    if "context_date" in case:
        return date.fromisoformat(case["context_date"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(message_from_bytes((folder / case["context"]).read_bytes())["Date"]).date()
    return date(2025, 1, 1)


def _group(case: Json, content: bytes) -> str:
    if case["format"] != "txt":
        return str(case["format"])
    english = re.findall(rb"(?i)\b(?:the|your|you|by|booking|flight|with)\b", content)
    return "txt, English" if len(english) > len(content.split()) / 50 else "txt, other"


async def evaluate(folder: Path, details: bool) -> None:
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    reader, seconds = SandboxedReader(), []
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for case in manifest if isinstance(manifest, list) else manifest["cases"]:
        content, began = (folder / case["input"]).read_bytes(), time.perf_counter()
        try:
            bookings = list((await read_document(content, TripDates(today=_today(case, folder)), reader)).bookings)
        except Refusal as refusal:
            print(f"{case['input']}: refused: {refusal}")
            bookings = []
        seconds.append(time.perf_counter() - began)
        groups[_group(case, content)] += score(case, bookings, details)
    total = sum(groups.values(), Counter[str]())
    columns = ("cases", "legs", "legs right", "not found", "extra", "right", "missing", "flagged", "wrong")
    for name, cells in [
        ("", columns),
        *((name, [t[c] for c in columns]) for name, t in [*sorted(groups.items()), ("all", total)]),
    ]:
        print(f"{name:14}" + "".join(f"{cell:>12}" for cell in cells))
    given = total["right"] + total["flagged"] + total["wrong"]
    print(f"Wrong without a notice: {total['wrong']} of {given} values given ({total['wrong'] / max(given, 1):.1%})")
    print(f"Seconds a file: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--details", action="store_true", help="list each value that is not right")
    arguments = parser.parse_args()
    asyncio.run(evaluate(arguments.folder, arguments.details))
