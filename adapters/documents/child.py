"""The process that reads one file. In: a line of JSON, then the file. Out: READ or an error code, then the result."""

import json
import math
import resource
import sys
from contextlib import suppress
from dataclasses import asdict
from datetime import date

from adapters.documents.formats import unpack
from adapters.documents.gazetteer import BundledGazetteer
from domain.bookings.extraction.limits import too_large
from domain.bookings.extraction.ports import TripDates
from domain.bookings.extraction.readers import interpret
from domain.errors import Refusal


def main() -> None:
    order = json.loads(sys.stdin.buffer.readline())
    _cap(resource.RLIMIT_AS, order["memory_bytes"])
    _cap(resource.RLIMIT_CPU, math.ceil(order["seconds"]))  # ends this process even if its parent is gone
    _cap(resource.RLIMIT_CORE, 0)
    zone = order["trip"].pop("time_zone")
    trip = TripDates(time_zone=zone, **{name: date.fromisoformat(day) for name, day in order["trip"].items() if day})
    try:
        reply = f"READ\n{_read(trip, order['memory_bytes'])}"
    except Refusal as refusal:
        reply = f"{refusal.code}\n{json.dumps([refusal.reason, refusal.params])}"
    sys.stdout.buffer.write(reply.encode(errors="replace"))


def _read(trip: TripDates, memory_bytes: int) -> str:
    try:
        reading = interpret(*unpack(sys.stdin.buffer.read()), trip, BundledGazetteer())
        return json.dumps(asdict(reading), default=str, ensure_ascii=False)
    except MemoryError:
        raise too_large("file_needs_memory", megabytes=memory_bytes >> 20) from None


def _cap(what: int, limit: int) -> None:
    with suppress(ValueError, OSError):  # the system's own limit is lower, or it has none of this kind
        resource.setrlimit(what, (limit, resource.getrlimit(what)[1]))


if __name__ == "__main__":
    main()
