import json

import pytest

from tests.sample_documents import BARCODE, brief, pdf, read_here, zipped

FLIGHT = {
    "@type": "FlightReservation",
    "reservationNumber": "KQ7M2X",
    "reservationFor": {
        "flightNumber": "0310",
        "airline": {"iataCode": "VN"},
        "departureAirport": {"iataCode": "HAN"},
        "arrivalAirport": {"iataCode": "NRT"},
        "departureTime": "2027-05-07T17:20:00Z",
        "arrivalTime": "2027-05-08T07:35",
    },
}
READ = "FLIGHT KQ7M2X VN310 2027-05-08T00:20+07:00 2027-05-08T07:35+09:00"


@pytest.mark.parametrize(
    "script",
    [
        json.dumps(FLIGHT),
        json.dumps({"@graph": [FLIGHT, FLIGHT]}),
        f"[{json.dumps(FLIGHT)[:-1]},}}{json.dumps(FLIGHT)}]",
    ],
)
def test_json_ld_gives_one_booking_a_leg_in_local_time(script):
    assert brief(read_here(f'<html><script type="application/ld+json">{script}</script>')) == [READ]


def test_microdata_and_the_text_around_it_are_one_booking():
    page = """<div itemscope itemtype="https://schema.org/LodgingReservation">
      <p>Booking number: <b itemprop="reservationNumber">77120</b>
      <p itemprop="reservationFor" itemscope><span itemprop="name">Lotus Hotel Hoi An</span></p>
      <p>Check-in: <time itemprop="checkinDate" datetime="2027-05-10">10 May 2027</time> from 2 pm
      <p>Check-out: <time itemprop="checkoutDate" datetime="2027-05-12">12 May 2027</time></div>"""
    assert brief(read_here(page)) == ["LODGING 77120 - 2027-05-10T14:00+07:00 2027-05-12"]


def test_a_calendar_event():
    event = "SUMMARY:Flight VN 310 HAN - NRT\nDESCRIPTION:PNR: KQ7M2X\nDTSTART:20270507T172000Z\nDURATION:PT5H15M"
    assert brief(read_here(f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n")) == [READ]


def test_a_wallet_pass_gives_no_departure_time_for_its_boarding_time():
    fields = {"auxiliaryFields": [{"label": "BOARDING", "value": "05:45"}]}
    content = {"relevantDate": "2027-05-07T22:45Z", "barcode": {"message": BARCODE}, "boardingPass": fields}
    assert brief(read_here(zipped("pass.json", content))) == ["FLIGHT KQ7M2X VN1543 2027-05-08 -"]


def test_a_barcode_with_two_legs_across_new_year():
    legs = "KQ7M2X HANSGNVN 0213 365Y021A0042 10F>50B1WW7364BVN KQ7M2X SGNSYDVN 0773 001Y030C0007 100"
    assert brief(read_here(f"M2NGUYEN/LAN          E{legs}")) == [
        "FLIGHT KQ7M2X VN213 2027-12-31 -",
        "FLIGHT KQ7M2X VN773 2028-01-01 -",
    ]


def test_a_barcode_in_a_pdf_takes_its_time_from_the_text():
    reading = read_here(pdf("Flight|Boarding|Departure\nVN 1543|05:45|06:15\nFrom: Hanoi", barcode=BARCODE))
    assert brief(reading) == ["FLIGHT KQ7M2X VN1543 2027-05-08T06:15+07:00 -"]


def test_a_tickets_barcode_settles_a_date_that_reads_two_ways():
    flight = FLIGHT["reservationFor"] | {"departureTime": "08-05-2027 00:20", "arrivalTime": None}
    token = "qrCode:M1NGUYEN/LAN          EKQ7M2X HANNRTVN 0310 217Y021A0042 10F>50B1WW7216BVN "
    script = json.dumps(FLIGHT | {"reservationFor": flight, "ticketToken": token})
    reading = read_here(f'<script type="application/ld+json">{script}</script>')
    assert brief(reading) == ["FLIGHT KQ7M2X VN310 2027-08-05T00:20+07:00 -"]
