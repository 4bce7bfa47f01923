"""The calls that these tests make again and again."""

import json
from dataclasses import replace
from datetime import datetime, time
from decimal import Decimal
from hashlib import sha256
from zoneinfo import ZoneInfo

from domain.bookings.facts import BookingFacts
from domain.bookings.ledger import TripBookings
from domain.bookings.model import BookingStatus, Document
from domain.geo import Place
from domain.ids import new_id
from domain.itinerary.stops import BookingKind
from domain.money import Money
from tests.resolvers.trips.calls import caller_of, mutate

DATES = {"startDate": "2027-05-08", "endDate": "2027-05-13"}  # those of the sample documents
BOOKING = """id kind status title confirmationCode serviceNumber startDate endDate startsAt endsAt excerpt page
    startPlace { name timeZone } endPlace { name timeZone } price { amount currency } notices { code }
    document { id } duplicateOf { id }"""
UPLOAD = f"""mutation($input: UploadDocumentInput!) {{ uploadDocument(input: $input) {{
    document {{ id filename mediaType size pageCount text downloadUrl notices {{ code }} }}
    bookings {{ {BOOKING} }} alreadyUploaded errors {{ code field message }} }} }}"""


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def form(trip_id):
    operations = {"query": UPLOAD, "variables": {"input": {"tripId": trip_id, "file": None}}}
    return {"operations": json.dumps(operations), "map": json.dumps({"0": ["variables.input.file"]})}


async def upload(api, token, trip_id, content, name="ticket.txt"):
    files = {"0": (name, content.encode() if isinstance(content, str) else content)}
    reply = (await api.http.post("/graphql", data=form(trip_id), files=files, headers=bearer(token))).json()
    assert "errors" not in reply, reply["errors"]
    return reply["data"]["uploadDocument"]


async def new_trip(api, token, **input):
    return (await mutate(api, token, "createTrip", **{"title": "Miền Trung", **DATES, **input}))["trip"]["id"]


async def decide(api, token, verb, booking, /, **input):
    fields = f"booking {{ {BOOKING} }} proposal {{ id changes {{ kind }} }} notices {{ code message }}"
    payload = await mutate(api, token, f"{verb}Booking", fields, bookingId=booking["id"], **input)
    return payload | {"notices": payload["notices"] or None}


async def typed(api, token, trip_id, kind="ACTIVITY", title=None, **input):
    input |= {"tripId": trip_id, "kind": kind, "title": title or f"{kind} {input}"[:200]}
    payload = await mutate(api, token, "addBooking", f"booking {{ {BOOKING} }}", **input)
    assert payload["errors"] == []
    return payload["booking"]


def between(start, end=None, day="2027-05-09"):
    return {"startsAt": f"{day}T{start}:00+07:00", "endsAt": end and f"{day}T{end}:00+07:00"}


async def with_a_document(api, token, trip_id, day):
    """Saves a document without reading it, with a confirmed booking and its twin. Each value is filled."""
    noon, place = datetime.combine(day, time(12), ZoneInfo("Asia/Ho_Chi_Minh")), Place("Huế")
    texts = dict.fromkeys(("title", "confirmation_code", "service_number", "address", "excerpt"), "Xe máy")
    times = {"start_date": day, "end_date": day, "starts_at": noon, "ends_at": noon}
    rest = {"start_place": place, "end_place": place, "price": Money(Decimal(1), "VND"), "page": 1, "confidence": 0.8}
    facts = BookingFacts(kind=BookingKind.RENTAL, **texts, **times, **rest)
    about = {"filename": "a.txt", "media_type": "text/plain", "size": 1, "page_count": 1, "notices": ()}
    document = Document(id=new_id("document"), trip_id=trip_id, digest=sha256(b"a").digest(), created_at=noon, **about)
    async with api.services.bookings.uow.transaction() as repos:
        ledger = await TripBookings.open(repos, await caller_of(api, token), trip_id)
        await repos.documents.add(document, b"a", ["a"])
        confirmed, twin = [await ledger.add(facts, document.id) for _ in range(2)]
        await ledger.save(replace(confirmed, status=BookingStatus.CONFIRMED))
    return {"document": document.id, "confirmed": confirmed.id, "booking": twin.id}
