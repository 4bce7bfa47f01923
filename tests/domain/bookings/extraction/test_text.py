from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from domain.bookings.extraction.text.words import bare
from domain.money import Money
from tests.sample_documents import TRIP, brief, read_here, sample

EXPECTED = {
    "airline": [
        "FLIGHT KQ7M2X VN1543 2027-05-08T06:15+07:00 2027-05-08T07:30+07:00 PRICE_COVERS_SEVERAL",
        "FLIGHT KQ7M2X VJ568 2027-05-12T23:10+07:00 2027-05-13T00:30+07:00",
    ],
    "railway": ["TRAIN 5GH8TK SE3 2027-05-08T19:20+07:00 -"],
    "hotel": ["LODGING 4471902365 - 2027-05-08T14:00+07:00 2027-05-10T12:00+07:00"],
    "pacific": [
        "FLIGHT HXWQPL NH186 2027-05-14T00:30+09:00 2027-05-13T13:05-10:00 PRICE_COVERS_SEVERAL",
        "FLIGHT HXWQPL QF12 2027-05-20T22:30-07:00 2027-05-22T06:40+10:00",
    ],
}
NO_DATES = replace(TRIP, start=None, end=None)
AS_SAVED = {
    "clean": str,
    "quoted": lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    "coloured": lambda text: "".join(f"\x1b[32m{line}\x1b[0m\n" for line in text.splitlines()),
    "capitals": str.upper,
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaced": lambda text: text.replace("\n", "\r\n\r\n"),
    "values below labels": lambda text: text.replace(": ", "\n"),
    "no accents": lambda text: "".join(b.upper() if a.isupper() else b for a, b in zip(text, bare(text), strict=True)),
}


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize("name", EXPECTED)
def test_a_layout_is_read_however_it_was_saved(name, saved):
    assert brief(read_here(AS_SAVED[saved](sample(name)))) == EXPECTED[name]


@pytest.mark.parametrize(
    ("name", "title", "price"),
    [
        ("airline", "VN1543: Sân bay Nội Bài → Sân bay Phú Bài", Money(Decimal(3480000), "VND")),
        ("railway", "SE3: Ga Hà Nội → Ga Huế", Money(Decimal(1045000), "VND")),
        ("hotel", "Khách sạn Sông Trăng", Money(Decimal(1900000), "VND")),
        (
            "pacific",
            "NH186: Tokyo International Airport → Daniel K Inouye International Airport",
            Money(Decimal("1842.60"), "USD"),
        ),
    ],
)
def test_places_price_and_evidence(name, title, price):
    booking = read_here(sample(name)).bookings[0]
    assert (booking.title, booking.price, booking.page) == (title, price, 1)
    assert booking.excerpt and all(line in sample(name) for line in booking.excerpt.splitlines())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ve cua quy khach: ma dat cho AB12CD, chuyen bay QH 201 tu Ha Noi den Da Nang ngay 9/5 luc 7h05.",
            "FLIGHT AB12CD QH201 2027-05-09T07:05+07:00 -",
        ),
        (
            "Nhà xe Hoa Mai\nMã vé: HM88213\nTuyến: Huế - Hội An\nKhởi hành: 13:30 10/05/2027\nCó mặt trước 13:15",
            "BUS HM88213 - 2027-05-10T13:30+07:00 -",
        ),
        (
            "Tour: Hoi An lantern walk\nOrder number: TK-90311\nVisit date: 11 May 2027\nTime: 6:30 pm",
            "ACTIVITY TK-90311 - 2027-05-11T18:30+07:00 -",
        ),
        (
            "Nhà hàng Bếp Cũ, Huế\nMã đặt bàn: B2041\nThời gian: 7 giờ tối ngày 09/05/2027",
            "RESTAURANT B2041 - 2027-05-09T19:00+07:00 -",
        ),
        (
            "Lotus Hotel Hoi An\nBooking ID: 99120\nCheck-in | Check-out\nMay 10, 2027 | May 12, 2027",
            "LODGING 99120 - 2027-05-10 2027-05-12",
        ),
        (
            "Flight VN 213 is confirmed\nPNR: AB12CD\nSat 8 May 2027\n08:00\nHAN\n2h 10m\nVN 213\n10:10\nSGN",
            "FLIGHT AB12CD VN213 2027-05-08T08:00+07:00 2027-05-08T10:10+07:00",
        ),
        (
            "RECORD LOCATOR: ZZ81QQ\n 1 VN 019 Y 08MAY HANCDG HK1 2335 #0655",
            "FLIGHT ZZ81QQ VN19 2027-05-08T23:35+07:00 2027-05-09T06:55+02:00",
        ),
        ("Flight: VN213\nDate: 8 May 2027\nBoarding time: 07:20\nFrom: Hanoi\nTo: Hue", "FLIGHT - VN213 2027-05-08 -"),
        (
            "Your booking has been cancelled\nFlight: VN213\nDate: 8 May 2027",
            "FLIGHT - VN213 2027-05-08 - SAYS_CANCELLED",
        ),
        (
            "Train: 42\nFrom: Qwertz\nTo: Asdfg\nDeparture: 8 May 2027 09:00",
            "TRAIN - 42 2027-05-08T09:00+07:00 - TIME_ZONE_ASSUMED",
        ),
    ],
)
def test_other_layouts(text, expected):
    assert brief(read_here(text)) == [expected]


@pytest.mark.parametrize(
    ("more", "trip", "expected"),
    [
        ("", TRIP, "2027-05-08"),
        ("", replace(TRIP, start=date(2027, 8, 5), end=date(2027, 8, 9)), "2027-08-05"),
        ("Issued: 03/19/2027", TRIP, "2027-08-05"),
        ("Issued: 19/03/2027", NO_DATES, "2027-05-08"),
        ("Hành khách: Lan", NO_DATES, "2027-05-08"),
        ("", NO_DATES, "2027-05-08 AMBIGUOUS_DATE"),
    ],
)
def test_a_date_that_reads_two_ways_is_settled_or_flagged(more, trip, expected):
    (booking,) = read_here(f"Flight: VN213\nDate: 08/05/2027\n{more}", trip).bookings
    assert " ".join([str(booking.start_date), *(notice.code for notice in booking.notices)]) == expected


def test_a_weekday_settles_a_date_and_a_missing_year_is_flagged():
    assert brief(read_here("Flight: VN213\nDate: Thu 08/05/2027", NO_DATES)) == ["FLIGHT - VN213 2027-08-05 -"]
    assert brief(read_here("Flight: VN213\nDate: 3 Jan", NO_DATES)) == ["FLIGHT - VN213 2028-01-03 - YEAR_ASSUMED"]


@pytest.mark.parametrize(
    "text", ["Họp nhóm 09:00 - 10:30 ngày 08/05/2027, phòng A320.", "Hotel sale! Flights from 99 USD until 8 May 2027."]
)
def test_a_document_with_no_booking_says_so(text):
    reading = read_here(text)
    assert (reading.bookings, [notice.code for notice in reading.notices]) == ((), ["NO_BOOKING_FOUND"])


@pytest.mark.parametrize(
    ("name", "title", "first", "last"),
    [
        ("low_cost", "VJ157: Sân bay Nội Bài → Sân bay Tân Sơn Nhất", "05-08 06:25", "05-12 20:10"),
        ("receipt", "VN127: Sân bay Đà Nẵng → Sân bay Tân Sơn Nhất", "05-08 08:00", "05-13 00:25"),
        ("round_trip", "VN1576: Sân bay Liên Khương → Sân bay Nội Bài", "05-08 07:00", "05-12 20:50"),
        ("railway_order", "SE8: Ga Vinh → Ga Hà Nội", "05-08 06:10", None),
        ("forwarded_flight", "QH203: Sân bay Nội Bài → Sân bay Đà Nẵng", "05-08 10:15", "05-08 11:35"),
        ("forwarded_stay", "Little Riverside Boutique Hotel", "05-10 14:00", "05-12 11:00"),
        ("voucher", "Mường Thanh Luxury Đà Nẵng", None, None),
    ],
)
def test_dates_that_stand_above_below_or_in_a_forwarded_header(name, title, first, last):
    bookings = read_here(sample(name)).bookings
    times = [at and f"{at:%m-%d %H:%M}" for at in (bookings[0].starts_at, bookings[-1].ends_at)]
    assert (bookings[-1].title, *times) == (title, first, last)
    assert all(booking.confirmation_code and booking.start_date for booking in bookings)


def test_a_vietnamese_name_is_no_town_abroad_and_a_tour_has_its_end():
    for name, zone in [("Văn Miếu", "+07:00"), ("Van Mieu", "+07:00"), ("Hong Kong Museum", "+08:00")]:
        text = f"Tour: {name}\nMã vé: VM123456\nBắt đầu: 11:30 ngày 11/05/2027\n"
        (ticket,) = read_here(f"{text}Kết thúc: 11:00 ngày 12/05/2027").bookings
        times = ticket.starts_at.isoformat(), ticket.ends_at.isoformat()
        assert times == (f"2027-05-11T11:30:00{zone}", f"2027-05-12T11:00:00{zone}"), name
    assert read_here(f"{text}Giờ kết thúc: 13:00").bookings[0].ends_at.isoformat() == "2027-05-11T13:00:00+08:00"
