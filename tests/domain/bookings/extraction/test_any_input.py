"""Damaged copies of good documents: each is read or refused, and what is read can be stored."""

import json
import random
import re
from dataclasses import asdict

import pytest

from domain.errors import Refusal
from tests.sample_documents import BARCODE, mail, read_here, sample, zipped

ODD = [
    "",
    "\n",
    "\t",
    ":",
    "\x00",
    "0",
    "000",
    "366",
    "9999",
    "0001",
    "29/02",
    "31",
    "24",
    "-",
    "+1",
    "ß",
    "İ",
    "²",
    "٣",
]
ODD += ["null", "[]", "{}", "1e999", "\\ud800", "\\u0000", "Check-in", "To", "VN 1", "FF", "Z", "|"]
TIMES = {"departureTime": "2027-05-07T17:20:00Z", "arrivalTime": "2027-05-08T07:35+09:00", "flightNumber": "VN1"}
EVENT = "SUMMARY:Flight VN 310 HAN - NRT 00:20\nDTSTART;TZID=Asia/Tokyo:20270507T172000\nDURATION:PT5H"
SEEDS = [
    *map(sample, ("airline", "railway", "hotel", "pacific")),
    BARCODE[:-2] + "0F>50B1WW7128BVN ",
    f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{EVENT}\nEND:VEVENT\nEND:VCALENDAR",
    '<script type="application/ld+json">' + json.dumps({"@type": "FlightReservation", "reservationFor": TIMES}),
    json.dumps({"relevantDate": "2027-05-07T22:45Z", "barcode": {"message": BARCODE}, "boardingPass": {"a": 1}}),
    "Date: Mon, 1 Mar 2027 10:00:00 +0700\n" + mail("Flight: VN213\nDate: 3 Jan").as_string(),
]


def damaged(text: str, chance: random.Random) -> str:
    pieces = re.findall(r"\d{1,4}|[^\W\d]+|.", text, re.DOTALL)
    for _ in range(chance.randint(1, 6)):
        pieces[chance.randrange(len(pieces))] = chance.choice(chance.choice([ODD, pieces]))
    return "".join(pieces)


@pytest.mark.parametrize("rounds", [40, pytest.param(1500, marks=pytest.mark.release)])
@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_a_damaged_document_is_read_or_refused(seed, rounds):
    chance = random.Random(seed)
    for _ in range(rounds):
        content = damaged(SEEDS[seed], chance).encode()
        try:
            reading = read_here(zipped("pass.json", content) if SEEDS[seed].startswith("{") else content)
        except Refusal:
            continue
        assert reading.bookings or reading.notices
        assert not re.search(r"(?<!\\)\\(u0000|ud800)", json.dumps(asdict(reading), default=str)), content
        for booking in reading.bookings:
            assert 1 <= booking.page <= len(reading.pages)
            assert booking.starts_at is None or (
                booking.starts_at.tzinfo and booking.starts_at.date() == booking.start_date
            )
