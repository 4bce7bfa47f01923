"""An address that a user or a document gives is text, and is never fetched."""

import json

import pytest
from starlette.responses import Response

from tests.resolvers.assistant.calls import talk
from tests.resolvers.bookings.calls import upload
from tests.resolvers.trips.calls import guest, mutate, read
from tests.sample_documents import BARCODE, mail, zipped
from tests.stand_ins.service import StandIn


@pytest.mark.slow
async def test_no_address_in_a_request_a_message_or_a_document_is_fetched(api, stand_in):
    server = StandIn()
    server.fault = Response()
    url, token = stand_in(server), await guest(api)
    request = {"text": f"1 ngày ở Huế {url}"}
    trip = (await mutate(api, token, "recommendTrip", request=request, title=f'<img src="{url}">'))["trip"]["id"]
    await (await talk(api, token, tripId=trip))(f"Thanks! {url}")

    item = json.dumps({"@context": url, "@type": "LodgingReservation", "url": url, "reservationFor": {"@id": url}})
    page = f"""<!DOCTYPE html SYSTEM "{url}"><html><link rel="stylesheet" href="{url}"><img src="{url}"><p>Hotel</p>
        <iframe src="{url}"></iframe><script type="application/ld+json">{item}</script></html>"""
    event = f"SUMMARY:Tour\nDTSTART:20310304T020000Z\nURL:{url}\nATTACH:{url}"
    calendar = f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR"
    wallet = zipped("pass.json", {"webServiceURL": url, "barcode": {"message": BARCODE}, "boardingPass": {}})
    letter = mail(url, page.encode(), calendar.encode(), wallet).as_bytes()
    assert (await upload(api, token, trip, letter, "mail.eml"))["document"]["pageCount"] == 4
    assert (await api.http.get((await read(api, token, trip, "exportUrl(format: HTML)"))["exportUrl"])).is_success
    assert server.calls == []
