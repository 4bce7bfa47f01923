"""Whole journeys as people type them. Each is read on Wednesday 11 March 2026."""

from datetime import date, time

import pytest

from domain.catalog.restaurant import Diet
from domain.catalog.transport import LegMode
from domain.requests.model import Arrangement, BudgetLevel, Constraint, Interest, Pace, Stay, Terminal
from tests.domain.requests.test_amending import to
from tests.domain.requests.test_understand import april, ask, codes

FLIGHT, TRAIN, BOAT = LegMode.FLIGHT, LegMode.TRAIN, LegMode.BOAT
HANOI, SAIGON, SGN = "dest_ha-noi", "dest_ho-chi-minh", "hub_tan-son-nhat-airport"
SOUTHWARD = {"arrival": Terminal(HANOI), "departure": Terminal(SAIGON), "origin_id": None}


def ends(place, mode, lands, leaves):
    return {"arrival": Terminal(place, mode, time(lands)), "departure": Terminal(place, mode, time(leaves))}


def avoiding(places):
    return {"avoid_destinations": to(places)["destination_ids"]}


CASES = {
    # Limits and purposes
    "9 days in central Vietnam, no more than two hotels": {"max_hotels": 2, "days": 9},
    "10 days from Da Nang to Hue, at most two hotel changes": {"max_hotels": 3},
    "Miền Trung 8 ngày, tối đa 3 khách sạn": {"max_hotels": 3, "people": 1},
    "14 days: Saigon, Can Tho and a long stay on Phu Quoc": {"stays": (Stay("dest_phu-quoc", 7),)},
    "Quảng Bình 4 ngày, đi ô tô từ Hà Nội": {"transfer_modes": (LegMode.CAR,), "origin_id": HANOI},
    "Three weeks from Hanoi to Saigon by sleeper bus and train": {"transfer_modes": (LegMode.BUS, TRAIN)},
    "Nha Trang 4 ngày, 2 vợ chồng và con 10 tuổi": {"people": 3},
    "12 days in Da Nang. Keep five days free": {"days": 12, "free_days": 5},
    "Hanoi for a day, bun cha and egg coffee": {"dishes": ("bún chả", "cà phê trứng"), "avoid_dishes": ()},
    "Côn Đảo 3 ngày, xem rùa đẻ": {"tags": ("turtles",)},
    "Hue for 4 days, with the afternoons off": {"arrangements": (Arrangement.FREE_AFTERNOONS,)},
    "Hanoi for 2 days of art galleries": {"tags": ("art",)},
    "Ninh Bình trong ngày, 7h sáng đi, 7h tối có mặt ở nhà": {"arrival_time": time(7), "departure_time": time(19)},
    "10 days in Vietnam, we don't want to go to Hue or Sapa": avoiding("hue sa-pa"),
    "10 days in Vietnam, not Ha Long Bay or Sapa": avoiding("sa-pa ha-long"),
    "10 days in Vietnam, we do not really want to go back to Hue": avoiding("hue"),
    "10 days in Vietnam, we have no interest in Hue": avoiding("hue"),
    "Xuyên Việt 10 ngày, không muốn quay lại Huế": avoiding("hue"),
    "10 days in Vietnam, we can't wait to go to Hue": {"avoid_destinations": ()},
    "Sa Pa 3 ngày, thích chụp ảnh và đi bộ nhẹ": {"constraints": ()},
    "Da Lat for 3 days, we like cafés": {"interests": (Interest.CAFES,)},
    "Huế 2 ngày, tranh thủ thăm Đại Nội": {"must_visit_site_ids": ("site_dai-noi-hue",)},
    "Tây Ninh trong ngày, từ Sài Gòn đi rồi về": {"origin_id": SAIGON},
    "Da Nang for 4 days. Ba Na Hills yes, Marble Mountains no.": {"avoid_site_ids": ("site_ngu-hanh-son",)},
    "Hanoi for 3 days, and shopping bores me": {"dislikes": (Interest.SHOPPING,)},
    "Five quiet, unhurried days in Hue": {"days": 5},
    "3 lazy beach days in Nha Trang": {"days": 3},
    "Hue for 3 days. My parents are 71 and 74 and love tombs": {"constraints": (Constraint.ELDERLY_FRIENDLY,)},
    "Huế 3 ngày, cả hai đều gần 70.": {"constraints": (Constraint.ELDERLY_FRIENDLY,)},
    "12 days in Vietnam with an overnight cruise": {"must_visit_site_ids": ("site_vinh-ha-long",)},
    "Hue in late November 2027, from the 20th": {"start_date": date(2027, 11, 20)},
    "Four days in Saigon with my father, who likes history. One day in the Mekong Delta, please.": {"days": 4},
    "Nha Trang 4 ngày, bay từ Hà Nội, 30 triệu chưa tính vé máy bay": {"total_budget": None},
    "Saigon for 3 days of food. We've done the war museum": {"interests": (Interest.LOCAL_FOOD,)},
    # Flights, trains and ships
    "Quá cảnh Tân Sơn Nhất, đến 7h và đi 18h": ends(SGN, FLIGHT, 7, 18),
    "Our ship is at Tien Sa, in at 08:00 and out at 17:00": ends("hub_tien-sa-port", BOAT, 8, 17),
    "Đà Nẵng 4 ngày, bay tới lúc 10h sáng, về chuyến 17h": {**ends(None, FLIGHT, 10, 17), "arrival_time": None},
    "7 hour layover at SGN, landing 9am": to("ho-chi-minh", days=1, **ends(SGN, FLIGHT, 9, 16)),
    "Quá cảnh Tân Sơn Nhất 7 tiếng, đáp lúc 10h": ends(SGN, FLIGHT, 10, 17),
    "In port at Chan May from 8am until 7pm": to("hue", **ends("hub_chan-may-port", BOAT, 8, 19)),
    "Train gets in to Hue at 8am, leaving on the 9pm train": ends("dest_hue", TRAIN, 8, 21),
    "Land in Hanoi on 2 April at 2pm, fly out of Saigon on 11 April at 11pm. A night on a boat in Halong": to(
        "viet-nam ha-long", days=10, origin_id=None, departure=Terminal(SAIGON, FLIGHT, time(23))
    ),
    # Dates and lengths
    "Hanoi 2 April to Saigon 11 April": to("viet-nam", start_date=april(2), days=10, **SOUTHWARD),
    "Đà Lạt Tết này, mùng 2 đến mùng 5": {"start_date": date(2027, 2, 7), "days": 4},
    "da lat mung 3-6 tet": {"start_date": date(2027, 2, 8), "days": 4},
    "4 days in Dalat, back in Saigon by the evening of April 11": to("da-lat", start_date=april(8)),
    "Đà Lạt 3 ngày, có em bé 8 tháng": {"days": 3, "pace": Pace.RELAXED},
    "vo bau 6 thang, di vung tau 2 ngay": {"days": 2, "constraints": (Constraint.PREGNANCY_FRIENDLY,)},
    "Nha Trang lần thứ 2": {"start_date": date(2026, 3, 12)},
    "Sa Pa 2 ngày 1 đêm rồi nghỉ thêm 1 ngày": {"days": 3},
    "10 days: Hanoi, Halong and 3 nights in Hoi An": {"days": 10, "stays": (Stay("dest_hoi-an", 3),)},
    "Hanoi 3 days, Sapa 2 days, Halong": {"days": 5},
    "Saigon 4 days with a Mekong day trip": {"days": 4, "stays": (Stay("dest_mien-tay", 0),)},
    "10 days, with 4 days doing nothing on a beach": {"days": 10, "free_days": 4},
    # Direction and extent
    "Xuyên Việt 14 ngày từ Hà Nội vào Sài Gòn": to("viet-nam", **SOUTHWARD),
    "3 weeks north to south, want the Ha Giang loop": to("viet-nam ha-giang", **SOUTHWARD),
    "5 days northern Vietnam: Hanoi, Ninh Binh and Lan Ha Bay": to("ha-noi ninh-binh cat-ba"),
    "Two weeks in Vietnam, must see Hoi An": to("viet-nam hoi-an"),
    "A week in Hoi An, Vietnam": to("hoi-an"),
    "Từ Hà Nội đi Phú Quốc 7 ngày": to("phu-quoc", origin_id=HANOI, arrival=None),
    "5 days starting in Saigon, then Dalat and Mui Ne, back in Saigon": to(
        "da-lat mui-ne", origin_id=None, arrival=Terminal(SAIGON), departure=Terminal(SAIGON)
    ),
    "Da Nang to Hue, with stops on the way": to("da-nang hue", origin_id=None, notices=()),
    # What was seen before
    "Already did Hanoi, Halong and Hoi An. Sapa 3 days": to("sa-pa", **avoiding("ha-noi ha-long hoi-an")),
    "Đã đi Hà Nội, Huế 3 ngày": to("hue", **avoiding("ha-noi")),
    "Sa Pa, Hạ Long với Huế đi rồi, miền Bắc 5 ngày": to("mien-bac", **avoiding("sa-pa ha-long hue")),
    "Nha Trang, VinWonders với Tháp Bà đi rồi": to(
        "nha-trang", avoid_site_ids=("site_vinwonders-nha-trang", "site_thap-ba-ponagar")
    ),
    "Hue, love a good running track": to("hue"),
    # Company and tastes
    "We'll be in Hue": {"people": 2},
    "Hue, my dad is a veteran, 78, and tires easily": {
        "constraints": (Constraint.ELDERLY_FRIENDLY,),
        "interests": (Interest.WAR_HISTORY,),
        "pace": Pace.RELAXED,
    },
    "Hue honeymoon, packed days, no early mornings": {"pace": Pace.PACKED, "day_start": time(9, 30)},
    "Saigon, coffee, a water park, no party": {
        "interests": (Interest.CAFES, Interest.THEME_PARK),
        "dislikes": (Interest.NIGHTLIFE,),
    },
    "Mekong, floating market": {"tags": ("floating_market",), "must_visit_site_ids": ()},
    "Saigon, halal only": {"diet": Diet.HALAL, "vegetarian": False},
    "Huế, ăn chay 1 bữa": {"diet": None},
    "Huế, không leo bậc thang được": {"constraints": (Constraint.AVOID_LONG_WALKING,)},
    # Modes
    "Hue and Nha Trang by train": {"transfer_modes": (TRAIN,)},
    "Đà Lạt từ Sài Gòn, đi ô tô riêng": {"transfer_modes": (LegMode.CAR,)},
    "Vietnam, no flights": {"transfer_modes": (LegMode.CAR, LegMode.MOTORBIKE, LegMode.BUS, TRAIN, BOAT)},
    "Vietnam, night buses are fine": {"transfer_modes": (), "budget_level": BudgetLevel.LOW},
    "Hanoi, Halong and a night train to Sapa": {"transfer_modes": ()},
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
async def test_a_journey_is_read(text, expected):
    request = await ask(text=text)
    assert {name: getattr(request, name) for name in expected} == expected


async def test_a_second_trip_leaves_out_the_usual_places_that_it_does_not_name():
    request = await ask(text="Vietnam 12 days off the beaten track, and Hue")
    assert {HANOI, "dest_hoi-an"} <= set(request.avoid_destinations) and "dest_hue" not in request.avoid_destinations
    assert codes(request) == ["MEANING_GUESSED"]


async def test_a_change_to_a_whole_journey():
    earlier = await ask(text="10 days in Vietnam, 4 people, land in Hanoi at 9am")
    assert (await ask(await ask(earlier, text="another plan"), text="phương án khác")).variant == 2
    skipping = await ask(earlier, text="can we skip Hue")
    assert (skipping.avoid_destinations, skipping.people, skipping.notices) == (("dest_hue",), 4, ())
    later = await ask(earlier, text="we now land in Da Nang at 11am")
    assert (later.arrival, later.destination_ids) == (
        Terminal("dest_da-nang", FLIGHT, time(11)),
        earlier.destination_ids,
    )
