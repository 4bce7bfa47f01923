"""What a misreading would spoil most: which places are visited, for how long, by whom and how."""

from datetime import date, time

import pytest

from domain.requests.model import Stay, Terminal, TravelMode
from tests.domain.requests.test_agency_text import NO_MODE, going
from tests.domain.requests.test_journey_text import FLIGHT
from tests.domain.requests.test_understand import ask, codes

FROM_HANOI = {"origin_id": "dest_ha-noi"}
BY_AIR = {"arrival": Terminal("dest_dong-hoi", FLIGHT), "departure": Terminal(mode=FLIGHT)}
NO_NIGHT = {"stays": (Stay("dest_hoi-an", 0),)}

CASES = {
    # A gateway alone
    "A week of beach, flying in and out of Saigon": going("nha-trang"),
    "5 days, we land in Hanoi, not sure where to go": going("viet-nam"),
    "10 days in and out of Da Nang, mostly beach": going("mien-trung", "da-nang"),
    "4 days in and out of Da Nang, mostly beach": going("da-nang"),
    "A week in Saigon, we like beaches": going("ho-chi-minh"),
    # A flight between two places
    "Phong Nha for 3 days, flying Hanoi to Dong Hoi": going("phong-nha") | FROM_HANOI | BY_AIR,
    "Đi Phong Nha 3 ngày, bay Hà Nội - Đồng Hới": going("phong-nha") | FROM_HANOI | BY_AIR,
    "Hoi An, 4 days, flying from Hanoi to Da Nang": going("hoi-an") | FROM_HANOI,
    "Bay từ Hà Nội vào Đà Nẵng chơi 4 ngày, ghé Hội An": going("da-nang", "hoi-an") | FROM_HANOI,
    "Sa Pa 3 days, then fly Hanoi to Da Nang, Hoi An 3 days": {"origin_id": None},
    "Phong Nha 3 ngày, tàu Hà Nội - Đồng Hới": going("phong-nha") | FROM_HANOI,
    "We fly Hanoi to Da Nang for five days in Hoi An": going("hoi-an") | FROM_HANOI,
    "Mình ở Hà Nội, bay vào Huế chơi 4 ngày": going("hue") | FROM_HANOI,
    "Hà Giang 5 ngày từ Sài Gòn, bay ra Hà Nội": going("ha-giang") | {"arrival": Terminal("dest_ha-noi", FLIGHT)},
    "Sài Gòn 5 ngày, bay ra Côn Đảo": going("ho-chi-minh", "con-dao"),
    "9 days: Hue, Hoi An, and out of Da Nang": {"origin_id": None, "departure": Terminal("dest_da-nang")},
    # A visit with no night
    "Da Nang 4 days, with a day trip to Hoi An": NO_NIGHT,
    "Da Nang 4 days, and down to Hoi An for the day": NO_NIGHT,
    "Đà Nẵng 4 ngày, ghé Hội An một tối": NO_NIGHT,
    "Da Nang 4 days with an evening in Hoi An": NO_NIGHT,
    "Da Nang 4 days, and Hoi An for an afternoon": NO_NIGHT,
    # Getting about
    "Ninh Binh 3 days, with easy walks and cycling": NO_MODE,
    "Huế 3 ngày, thích đạp xe, đi bộ và ăn ngon": NO_MODE,
    "Hoi An 3 days, we want to see the rice fields by bike": NO_MODE,
    "Hanoi 2 days, we get around on foot": {"travel_mode": TravelMode.WALKING},
    "Huế 2 ngày, đi lại bằng xe đạp": {"travel_mode": TravelMode.BICYCLE},
    # Party
    "Hue for two serious gourmands": {"people": 2},
    "Three architects, Hue": {"people": 3},
    "Huế 3 ngày cho 5 kỹ sư": {"people": 5},
    "Hue, 3 meals a day": {"people": 1},
    "Family trip to Hue": {"people": 4},
    # Times
    "Hue for the second week of May": {"days": 7, "start_date": date(2026, 5, 8)},
    "Vào Sài Gòn lúc 10h, chơi 3 ngày": {"arrival_time": time(10)},
    # Wishes
    "Ben Tre, fruit orchards": {"tags": ("orchard",)},
    "Hà Nội, ăn món Bắc": {"dishes": ()},
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
async def test_the_shape_is_read(text, expected):
    request = await ask(text=text)
    assert {name: getattr(request, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "hotel"),
    [
        ("Phú Quốc 5 ngày, đã đặt JW Marriott Bãi Khem", "JW Marriott Phu Quoc Emerald Bay"),
        ("Phú Quốc 3 ngày, ở Vinpearl", "Vinpearl Resort & Spa Phú Quốc"),
        ("Saigon 3 days at the Hyatt", "Park Hyatt Saigon"),
        ("Hanoi 3 days at the InterContinental", None),  # there are two
        ("Phu Quoc 3 days, staying at Vinpearl Wonderworld", None),
        ("Nha Trang 3 ngày, muốn đi Vinpearl", None),
    ],
)
async def test_a_brand_means_its_only_hotel_in_the_destination(text, hotel):
    assert [stay.hotel for stay in (await ask(text=text)).stays if stay.location] == [hotel] * bool(hotel)


@pytest.mark.parametrize(
    ("allergy", "dish"),
    [("our son has a peanut allergy", "mì Quảng"), ("bé dị ứng lạc", "nem lụi"), ("allergic to eggs", "bánh căn")],
)
async def test_an_allergy_rules_out_the_dishes_that_usually_hold_it(allergy, dish):
    request = await ask(text=f"Đà Nẵng, {allergy}")
    assert dish in request.avoid_dishes and codes(request).count("WISH_NOT_MET") == 1
