"""Through a real server, whose log is read too."""

import io
import json
import zipfile

import httpx
import pytest

from tests.adapters.exports.readers import pages_of
from tests.resolvers.bookings.calls import BOOKING, bearer, decide, new_trip, upload
from tests.resolvers.trips.calls import guest, mutate, read, share, sql
from tests.sample_documents import pdf, sample
from tests.support.api import Api

STOPS = f"days {{ overnight {{ name }} stops {{ name ...on BookedStop {{ booking {{ {BOOKING} }} }} }} }}"
EVERYTHING = f"""documents {{ nodes {{ id filename }} }} bookings {{ nodes {{ {BOOKING} address }} }}
    itinerary {{ {STOPS} notices {{ message }} }} proposals {{ nodes {{ {STOPS} notices {{ message }} }} }}"""
TICKET = """BEGIN:VCALENDAR
BEGIN:VEVENT
SUMMARY:Ca Huế ZX81QP 150.000đ
DTSTART;TZID=Asia/Ho_Chi_Minh:20270509T200000
DTEND;TZID=Asia/Ho_Chi_Minh:20270509T210000
DESCRIPTION:Vé tham quan\\nMã đặt chỗ: ZX81QP\\nTổng cộng: 150.000đ
END:VEVENT
END:VCALENDAR
"""
SECRETS = [
    "KQ7M2X",
    "3480000",
    "3.480.000",
    "4471902365",
    "1900000",
    "ZX81QP",
    "150.000",
    "NGUYỄN",
    "bí-mật",
    "document_",
]


@pytest.fixture
def server(start_server):
    return start_server(LOG_LEVEL="DEBUG")


@pytest.fixture
async def api(server):
    async with httpx.AsyncClient(base_url=server.url, timeout=60) as http:
        yield Api(http)


async def events_of(api, token, trip, count):
    query = f"""subscription {{ tripUpdated(tripId: "{trip}", afterRevision: 0) {{
        kind booking {{ {BOOKING} }} itinerary {{ {STOPS} }} proposal {{ {STOPS} }} }} }}"""
    events, headers = [], bearer(token) | {"Accept": "text/event-stream"}
    async with api.http.stream("POST", "/graphql", json={"query": query}, headers=headers) as reply:
        async for line in reply.aiter_lines():
            if line.startswith("data:"):
                events.append(json.loads(line[5:])["data"]["tripUpdated"])
            if len(events) == count:
                break
    return events


async def test_no_secret_reaches_a_viewer_or_the_log_or_outlives_the_trip(server, api, database):
    owner = await guest(api)
    trip = await new_trip(api, owner)
    uploads = [
        await upload(api, owner, trip, text, "bí-mật.txt") for text in (sample("airline"), sample("hotel"), TICKET)
    ]
    bookings = [booking for made in uploads for booking in made["bookings"]]
    for booking in bookings:
        proposal = (await decide(api, owner, "confirm", booking))["proposal"]
    revision = (await mutate(api, owner, "applyProposal", proposalId=proposal["id"]))["trip"]["revision"]
    viewer = (await share(api, owner, trip))["token"]

    seen, events = await read(api, viewer, trip, EVERYTHING), await events_of(api, viewer, trip, revision)
    assert (seen["documents"], len(seen["bookings"]["nodes"])) == (None, 4)
    changed = [event["booking"]["id"] for event in events if event["kind"] == "BOOKING_CHANGED"]
    assert changed == [booking["id"] for booking in bookings] * 2
    links = await read(
        api, viewer, trip, " ".join(f"{f}: exportUrl(format: {f})" for f in ("HTML", "ICS", "GPX", "GEOJSON"))
    )
    exports = [(await api.http.get(link)).text.replace("\r\n ", "") for link in links.values()]
    link = (await read(api, viewer, trip, "exportUrl(format: PDF)"))["exportUrl"]
    exports.append(" ".join(pages_of((await api.http.get(link)).content)))
    assert all("Sông Trăng" in export for export in exports)
    assert ["VN1543" in export for export in exports] == [True, True, False, False, True]  # a flight is no place
    document = uploads[0]["document"]
    assert (await api("query($id: ID!) { node(id: $id) { id } }", viewer, id=document["id"]))["node"] is None
    for token, status in ((viewer, 404), (await guest(api), 404), (owner, 200)):
        assert (await api.http.get(f"/documents/{document['id']}", headers=bearer(token))).status_code == status
    assert (await api.http.get(f"/documents/{document['id']}")).status_code == 401
    assert (await api.http.get(document["downloadUrl"])).text == sample("airline")

    shown = json.dumps([seen, events, exports], ensure_ascii=False)
    own = json.dumps([uploads, await read(api, owner, trip, EVERYTHING)], ensure_ascii=False)
    assert [secret for secret in SECRETS if secret not in own] == []
    assert [secret for secret in SECRETS if secret in shown or secret in server.log] == []

    await mutate(api, owner, "deleteTrip", "deletedTripId", tripId=trip)
    for table in ("documents", "bookings", "document_passages", "proposals"):
        assert await sql(database, f"SELECT count(*) FROM {table}") == 0
    assert (await api.http.get(document["downloadUrl"])).status_code == 404


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("pass.json", bytes(101 << 20))
    return file.getvalue()


@pytest.mark.slow
async def test_bad_files_get_a_clear_error_and_leave_nothing(server, api, database):
    owner = await guest(api)
    trip = await new_trip(api, owner)
    encrypted = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    for content, code, words in [
        (b"", "UNREADABLE_DOCUMENT", "empty"),
        (pdf("Flight VN 1543")[:150], "UNREADABLE_DOCUMENT", "damaged"),
        (pdf("Flight VN 1543", trailer=encrypted), "UNREADABLE_DOCUMENT", "password"),
        (pdf(*["A page"] * 101), "TOO_LARGE", "100"),
        (bomb(), "TOO_LARGE", "100 MB"),
        (b"From: a@example.com\nSubject: Fwd\nContent-Type: message/rfc822\n\n" * 1000, "TOO_LARGE", "20"),
        (b"a" * ((20 << 20) + 1), "TOO_LARGE", "20 MB"),
        (b"a" * (60 << 20), "TOO_LARGE", "20 MB"),
    ]:
        made = await upload(api, owner, trip, content)
        [error] = made["errors"]
        assert (error["code"], error["field"], made["document"]) == (code, ["input", "file"], None)
        assert words in error["message"]
    assert await sql(database, "SELECT count(*) FROM documents") == 0
    assert (await read(api, owner, trip, "revision"))["revision"] == 1
    assert "Traceback" not in server.log
