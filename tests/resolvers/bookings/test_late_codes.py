"""A confirmation code that becomes known only after its booking's names were saved in versions and proposals."""

import json
import re

import httpx
import pytest
from alembic import command

from db.migrate import alembic_config, migrate
from domain.bookings import ledger
from tests.adapters.exports.readers import pages_of
from tests.resolvers.assistant.calls import talk
from tests.resolvers.bookings.calls import BOOKING, between, decide, typed, upload
from tests.resolvers.bookings.test_privacy import TICKET, events_of
from tests.resolvers.trips.calls import guest, mutate, read, refusal, rename, share, statements_on
from tests.support.api import Api

PLAN = """days { title overnight { name } stops { name ...on CustomStop { note } } } notices { message }
    changes { before { name } after { name } }"""
EVERYTHING = f"""title bookings {{ nodes {{ {BOOKING} address }} }} proposals {{ nodes {{ {PLAN} }} }}
    itineraries {{ nodes {{ {PLAN} summary budget {{ lines {{ name }} }} }} }}"""
FORMATS = ("HTML", "PDF", "ICS", "GPX", "GEOJSON")


def tells(code, shown):
    return code in re.sub(r"\W", "", json.dumps(shown, ensure_ascii=False).upper())


async def confirm_and_apply(api, owner, booking):
    proposal = (await decide(api, owner, "confirm", booking))["proposal"]
    assert (await mutate(api, owner, "applyProposal", proposalId=proposal["id"]))["errors"] == []


async def file_at(api, url):
    reply = (await api.http.get(url)).raise_for_status()
    return " ".join(pages_of(reply.content)) if reply.content.startswith(b"%PDF") else reply.text.replace("\r\n ", "")


async def copy_of(api, token, trip):
    return (await mutate(api, token, "copyTrip", tripId=trip))["trip"]["id"]


@pytest.fixture
async def hotel(api, owner, trip):
    place = {"name": "Sông Trăng kq7-m2x", "location": {"lat": 16.46, "lng": 107.59}}
    dates = {"startDate": "2027-05-08", "endDate": "2027-05-10"}
    booking = await typed(api, owner, trip, "LODGING", "Sông Trăng #KQ7M2X", startPlace=place, **dates)
    await confirm_and_apply(api, owner, booking)
    return booking


async def test_no_way_out_of_the_trip_tells_it_to_a_viewer(api, url, owner, trip, hotel):
    await confirm_and_apply(
        api, owner, await typed(api, owner, trip, title="Sông Trăng show KQ7 M2X", **between("19:00"))
    )
    await rename(api, owner, trip, "Sông Trăng kq7m2x")
    viewer = await guest(api)
    await mutate(api, viewer, "acceptShare", token=(await share(api, owner, trip))["token"])
    assert tells("KQ7M2X", await read(api, viewer, trip, EVERYTHING))  # and so it is in the server's caches

    await decide(api, owner, "correct", hotel, confirmationCode="KQ7M2X")

    ways = {"trip": await read(api, viewer, trip, EVERYTHING)}
    async with httpx.AsyncClient(base_url=url, trust_env=False) as http:
        ways["events"] = await events_of(
            Api(http), viewer, trip, (await read(api, viewer, trip, "revision"))["revision"]
        )
    links = await read(api, viewer, trip, " ".join(f"{name}: exportUrl(format: {name})" for name in FORMATS))
    ways |= {name: await file_at(api, link) for name, link in links.items()}
    ways["feed"] = await file_at(api, (await mutate(api, owner, "createCalendarFeed", "url", tripId=trip))["url"])
    ways["viewer's copy"] = await read(api, viewer, await copy_of(api, viewer, trip), EVERYTHING)
    shared_copy = await copy_of(api, owner, trip)
    ways["owner's copy"] = await read(api, (await share(api, owner, shared_copy))["token"], shared_copy, EVERYTHING)
    chat = await talk(api, viewer, tripId=trip)
    ways |= {question: await chat(question) for question in ("What do I have on day 2?", "When is check-in?")}

    assert [way for way, shown in ways.items() if not tells("SÔNGTRĂNG", shown)] == []
    assert [way for way, shown in ways.items() if tells("KQ7M2X", shown)] == []
    editor = (await share(api, owner, trip, "EDITOR"))["token"]
    assert tells("KQ7M2X", await read(api, editor, trip, f"itinerary {{ {PLAN} }}"))


async def test_it_stays_hidden_once_changed_cleared_or_cancelled(api, owner, trip, hotel):
    viewer = (await share(api, owner, trip))["token"]
    for verb, change in (
        ("correct", {"confirmationCode": "kq 7m 2x"}),
        ("correct", {"confirmationCode": "OTHER1"}),
        ("correct", {"clear": ["CONFIRMATION_CODE"]}),
        ("cancel", {}),
    ):
        changed = await decide(api, owner, verb, hotel, **change)
        assert changed["errors"] == [] and not tells("KQ7M2X", await read(api, viewer, trip, EVERYTHING)), change


async def test_it_stays_hidden_once_its_booking_is_deleted_with_its_document(api, owner, trip):
    await confirm_and_apply(api, owner, await typed(api, owner, trip, title="Thuyền ZX81QP", **between("09:00")))
    document = (await upload(api, owner, trip, TICKET))["document"]
    await mutate(api, owner, "deleteDocument", "", documentId=document["id"])
    shown = await read(api, (await share(api, owner, trip))["token"], trip, EVERYTHING)
    assert len(shown["bookings"]["nodes"]) == 1 and tells("THUYỀN", shown) and not tells("ZX81QP", shown)


async def test_the_codes_of_an_earlier_release_are_hidden_at_no_cost_in_statements(api, database, owner, trip, hotel):
    viewer = (await share(api, owner, trip))["token"]

    async def shown_and_cost():
        await rename(api, owner, trip, str(await read(api, owner, trip, "revision")))  # which outdates the caches
        with statements_on(database) as statements:
            return await read(api, viewer, trip, EVERYTHING), len(statements)

    _, cost = await shown_and_cost()
    await decide(api, owner, "correct", hotel, confirmationCode="KQ7M2X")
    async with database.engine.begin() as connection:
        await connection.run_sync(lambda sync: command.downgrade(alembic_config(sync), "0012"))
    await migrate(database)
    await database.engine.dispose()  # with its prepared statements
    shown, cost_with_codes = await shown_and_cost()
    assert tells("SÔNGTRĂNG", shown) and not tells("KQ7M2X", shown) and cost_with_codes <= cost


async def test_a_trip_remembers_a_bounded_number_of_codes(api, owner, trip, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_CODES", 2)
    booking = await typed(api, owner, trip, confirmationCode="FIRST1")
    for code in ("SECOND", "FIRST1"):
        assert (await decide(api, owner, "correct", booking, confirmationCode=code))["errors"] == []
    assert refusal(await decide(api, owner, "correct", booking, confirmationCode="THIRD3"))[0] == "TOO_LARGE"
