import asyncio
from datetime import UTC, datetime

import pytest

from domain.bookings.facts import BookingFacts
from domain.bookings.model import Booking, BookingStatus
from domain.errors import ErrorCode, Refusal
from domain.ids import new_id
from domain.itinerary.stops import BookingKind
from tests.resolvers.bookings.calls import between, decide, typed
from tests.resolvers.trips.calls import refusal, sql


def nights(first, last=None):
    return {"kind": "LODGING", "startDate": f"2027-05-{first:02}", "endDate": last and f"2027-05-{last:02}"}


async def test_what_clashes(api, owner, trip):
    flight = {"kind": "FLIGHT"} | between("08:00", "10:00")
    cases = [
        (flight, between("09:59", "11:00"), True),
        (flight, between("10:00", "11:00"), False),
        (flight, {"startsAt": "2027-05-09T02:30:00Z"}, True),
        (between("08:00"), between("07:00", "09:00"), True),
        (between("08:00"), between("09:00", "10:00"), False),
        (flight, {"startDate": "2027-05-09"}, False),
        (flight, {"kind": "RENTAL"} | between("07:00", "20:00"), False),
        (nights(8, 10), {"kind": "RESTAURANT"} | between("19:00", "21:00"), False),
        (nights(8, 10), nights(9, 11), True),
        (nights(8, 10) | {"endsAt": "2027-05-10T18:00"}, nights(10, 11) | {"startsAt": "2027-05-10T14:00"}, False),
        (nights(8), nights(9, 11), False),
        (nights(9), nights(8, 11), True),
    ]
    for first, second, clashes in cases:
        one, other = [await typed(api, owner, trip, **each) for each in (first, second)]
        assert (await decide(api, owner, "confirm", one))["errors"] == []
        if clashes:
            assert refusal(await decide(api, owner, "confirm", other)) == ("BOOKING_OVERLAP", "bookingId"), second
        assert (await decide(api, owner, "confirm", other, allowOverlap=clashes))["errors"] == [], second
        assert (await decide(api, owner, "correct", one, confirmationCode="NEW123"))["errors"] == []
        for each in (one, other):
            await decide(api, owner, "cancel", each)


async def test_of_many_confirmations_at_once_one_wins(api, start_api, owner, trip):
    replicas = [api, await start_api()]
    bookings = [await typed(api, owner, trip, **between(f"08:0{n}", "10:00")) for n in range(6)]
    replies = await asyncio.gather(*(decide(replicas[n % 2], owner, "confirm", b) for n, b in enumerate(bookings)))
    assert sorted(error["code"] for reply in replies for error in reply["errors"]) == ["BOOKING_OVERLAP"] * 5


async def test_postgres_settles_a_race_between_writers_that_take_no_lock(api, trip, database):
    uow, now = api.services.bookings.uow, datetime(2027, 5, 9, tzinfo=UTC)
    facts = BookingFacts(kind=BookingKind.ACTIVITY, title="Ca Huế", starts_at=now)

    def booking():
        return Booking(id=new_id("booking"), trip_id=trip, status=BookingStatus.CONFIRMED, facts=facts, created_at=now)

    async def second_writer():
        async with uow.transaction() as repos:
            await repos.bookings.save(booking())

    async with uow.transaction() as repos:
        await repos.bookings.save(booking())
        second = asyncio.create_task(second_writer())
        while not (second.done() or await sql(database, "SELECT count(*) FROM pg_locks WHERE NOT granted")):
            await asyncio.wait([second], timeout=0.01)
    with pytest.raises(Refusal) as refused:
        await second
    assert refused.value.code is ErrorCode.BOOKING_OVERLAP
    assert await sql(database, "SELECT count(*) FROM bookings") == 1


async def test_each_state_allows_its_own_steps(api, owner, trip):
    one, twin = [await typed(api, owner, trip, "TRAIN", serviceNumber=n, **between("08:00")) for n in ("SE 01", "se1")]
    assert (one["status"], twin["status"]) == ("EXTRACTED", "CONFLICT")
    steps = [
        ("cancel", one, None),
        ("confirm", twin, "CONFIRMED"),
        ("correct", one, "CONFLICT"),
        ("confirm", twin, None),
        ("reject", twin, None),
        ("cancel", twin, "CANCELLED"),
        ("correct", one, "EXTRACTED"),
        ("reject", one, "REJECTED"),
        *((verb, each, None) for verb in ("confirm", "correct", "reject", "cancel") for each in (one, twin)),
    ]
    for verb, booking, status in steps:
        reply = await decide(api, owner, verb, booking)
        assert reply["booking"]["status"] == status if status else refusal(reply) == ("INVALID", "bookingId")


async def test_a_refused_confirmation_names_the_field_and_changes_nothing(api, owner, trip):
    booking = await typed(api, owner, trip)
    for input, field in [
        ({}, ["startDate"]),
        ({"startDate": "2027-06-01"}, ["startDate"]),
        ({"startsAt": "0001-01-01T00:00:00+07:00"}, ["startsAt"]),
        (between("10:00", "09:00"), ["endsAt"]),
        ({"startDate": "2027-05-10", "endDate": "2027-05-09"}, ["endDate"]),
        (between("10:00") | {"startDate": "2027-05-10"}, ["startDate"]),
        ({"startPlace": {"name": " "}}, ["startPlace", "name"]),
        ({"endPlace": {"name": "A", "timeZone": "Mars"}}, ["endPlace", "timeZone"]),
        ({"endPlace": {"name": "A", "location": {"lat": 107, "lng": 16}}}, ["endPlace", "location", "lat"]),
    ]:
        assert refusal(await decide(api, owner, "confirm", booking, **input)) == ("INVALID", *field)
    assert (await decide(api, owner, "correct", booking))["booking"] == booking


async def test_corrections_keep_the_times_as_printed(api, owner, trip):
    places = {"startPlace": {"name": "HAN"}, "endPlace": {"name": "NRT"}}
    flight = await typed(api, owner, trip, "FLIGHT", startsAt="2027-08-05T23:30", endsAt="2027-08-06T07:00", **places)

    async def times(verb, **input):
        booking = (await decide(api, owner, verb, flight, **input))["booking"]
        return booking["startsAt"], booking["endsAt"], booking["endDate"]

    leaves = "2027-05-08T23:30:00+07:00"
    assert await times("confirm", startDate="2027-05-08") == (leaves, "2027-05-09T07:00:00+09:00", "2027-05-09")
    assert await times("correct", endPlace={"name": "SIN"}) == (leaves, "2027-05-09T07:00:00+08:00", "2027-05-09")
    assert await times("correct", endsAt="2027-05-08T20:00:00Z") == (leaves, "2027-05-09T04:00:00+08:00", "2027-05-09")
    assert await times("correct", clear=["ENDS_AT"]) == (leaves, None, "2027-05-09")
