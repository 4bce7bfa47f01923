"""The facts that a plan stands on, however they are put: the length, the party, the places and the flights."""

from datetime import date, time
from decimal import Decimal

import pytest

from domain.catalog.restaurant import MealKind
from domain.money import Money
from domain.requests.model import BudgetLevel, Constraint, Interest, Pace, Terminal
from tests.domain.requests.test_agency_text import going, leaves
from tests.domain.requests.test_journey_text import FLIGHT
from tests.domain.requests.test_understand import ask, codes

FIT = {"constraints": (), "pace": Pace.MODERATE}
FRAIL = {"constraints": (Constraint.ELDERLY_FRIENDLY,), "pace": Pace.RELAXED}
EASY = {"constraints": (Constraint.AVOID_LONG_WALKING,)}
TWO_MEALS = (MealKind.LUNCH, MealKind.DINNER)
EATING = {
    "stated_interests": (Interest.LOCAL_FOOD,),
    "tags": ("street_food", "market"),
    "meals": (MealKind.BREAKFAST, *TWO_MEALS),
}
HIGHLANDS = going("tay-nguyen") | {"arrival": Terminal("dest_pleiku", FLIGHT)}

CASES = {
    # Length
    "Food-focused week from 1 December, Hanoi and Saigon": {"days": 7},
    "Một chuyến Đà Lạt trọn tuần": {"days": 7},
    "Đi Huế giữa tuần": {"days": 1},
    "Hue in the first week of April": {"days": 1},
    "Two weeks in Vietnam, the second week on a beach": {"days": 14, "free_days": 7},
    "Vietnam, twenty-one days": {"days": 21},
    "Huế 5 ngày, bay ngày 8/6": {"days": 5},
    "Hanoi, Friday 6 to Monday 9 November": {"days": 4, "start_date": date(2026, 11, 6)},
    "Huế từ thứ Sáu đến Chủ nhật 17/5": {"days": 3, "start_date": date(2026, 5, 15)},
    "Huế thứ Bảy 16/5, Chủ nhật về": {"days": 2},
    "Huế từ 3/7 cho 3 người": {"start_date": date(2026, 7, 3)},
    "Hà Nội 5 ngày, muốn đi Hạ Long 1 đêm": {"days": 5},
    "Hanoi for 5 days with 1 night in Ha Long": {"days": 5},
    "Hà Nội 5 ngày rồi đi Hạ Long 1 đêm": {"days": 7},
    "Tết 2027 đi Đà Lạt 7 ngày, khởi hành 7/2/2027": {"start_date": date(2027, 2, 7), "days": 7},
    "Hue for Christmas, 4 days, departing 23 December": {"start_date": date(2026, 12, 23), "days": 4},
    "Hue, arriving Christmas Eve, leaving 28 December": {"start_date": date(2026, 12, 24), "days": 5},
    # Flights and home towns
    "Huế 3 ngày, bay từ SG 7h sáng, tới nơi 8h25": {"arrival": Terminal(None, FLIGHT, time(8, 25))},
    "Hue 3 days, flight lands at noon": {"arrival": Terminal(None, FLIGHT, time(12))},
    "Hue 3 days, flying from Hanoi and our return flight is at 6.45pm": leaves(18, 45),
    "Tụi mình 4 đứa ở Cần Thơ, tính đi Đà Lạt 4 ngày": {"origin_id": "dest_can-tho"},
    "Sa Pa 3 ngày, khởi hành 20/11 tại Hà Nội": {"origin_id": "dest_ha-noi"},
    "Tây Nguyên 7 ngày, bay đến Pleiku và về từ Buôn Ma Thuột": HIGHLANDS,
    "Central Highlands for 7 days, fly to Pleiku and fly home from Buon Ma Thuot": HIGHLANDS,
    "Three weeks, Hanoi to Saigon by train and bus": {"transfer_modes": ("train", "bus")},
    # Party
    "Hue, 12 students and one professor": {"people": 13},
    "Hue, 12 students and a professor": {"people": 13},
    "Huế, 12 sinh viên và 1 giảng viên": {"people": 13},
    "Hue with our teenagers": {"people": 4, "constraints": ()},
    "Hue with our two teenagers": {"people": 4},
    "Hue, 24 students and 4 teachers": {"people": 28},
    "Mum, dad and two girls, Hue": {"people": 4},
    "Hue, my husband, our two boys and I": {"people": 4},
    "Hue, 45 attendees": {"people": 45},
    "Hue, 2 hours": {"people": 1},
    "Huế, 2 gia đình, mỗi nhà 4 người": {"people": 8},
    "Vợ chồng tôi và vợ chồng em gái đi Huế": {"people": 4},
    "Đi Huế với chồng và mẹ chồng": {"people": 3},
    "Huế, 2 người lớn, bé 7 tuổi và bé 2 tuổi": {"people": 4},
    "Hue, three couples, 2,000 USD per couple": {"people": 6, "total_budget": Money(Decimal(6000), "USD")},
    "Hue, two fit and active adults": {"people": 2},
    "Gia đình tôi đi Huế, có bé 3 tuổi": {"people": 3},
    "Mẹ đơn thân, nhà mình có bé 5 tuổi, đi Huế": {"people": 2},
    "A trip to Hue for my parents": {"people": 2},
    "Tôi đưa bố mẹ đi Huế, cần lịch hợp cho bố mẹ": {"people": 3},
    "Hue with my wife, our twins and a baby": {"people": 5},
    # Age
    "Hue, four adults in our sixties": FIT,
    "Hai vợ chồng về hưu đi Huế": FIT | {"pace": Pace.RELAXED},
    "Hue with the grandparents, aged 62": FIT,
    "Hue with my dad, who is 70": FRAIL,
    "Huế với bố mẹ già, 65 tuổi": FRAIL,
    "Hue with my father, who served in the army and is now 79": FRAIL,
    "Hue, easy walks only": EASY,
    "Huế, đi bộ nhẹ nhàng thôi": EASY,
    # Places and wishes
    "9 days from 14 February: Hanoi, Lan Ha Bay and then a quiet beach": going("ha-noi", "viet-nam"),
    "9 days from 14 June: Hanoi, Lan Ha Bay and then a quiet beach": going("ha-noi"),
    "6 ngày, Hà Nội rồi ra biển": going("ha-noi", "viet-nam"),
    "Đà Nẵng 4 ngày từ 5/11, đi chùa rồi ra biển": going("da-nang"),
    "Ra Hà Nội chỉ để ăn, ở phố cổ": EATING | {"must_visit_site_ids": ()},
    "A food-focused trip to Hanoi, staying in the Old Quarter": EATING | {"must_visit_site_ids": ()},
    "Hà Nội, ăn tối ở phố cổ": {"must_visit_site_ids": ("site_pho-co-ha-noi",), "meals": TWO_MEALS},
    "Hanoi food trip, no markets": {"tags": ("street_food",)},
    "Hanoi, we are not foodies": {"meals": TWO_MEALS},
    "Land in Da Nang, fly out of Hue, 7 days, spend it all in Hoi An": going("hoi-an"),
    "Ninh Bình, muốn ngắm lúa chín": {"tags": (), "must_visit_site_ids": ("site_tam-coc",)},
    "Mù Cang Chải, muốn ngắm lúa chín": {"tags": ("terraces",), "must_visit_site_ids": ()},
    "Hanoi, fine dining": {"budget_level": BudgetLevel.HIGH, "interests": (Interest.LOCAL_FOOD,), "notices": ()},
    "Hanoi, just one temple": {"stated_interests": (), "dislikes": ()},
    "Hanoi. We only eat halal": {"stated_interests": ()},
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
async def test_a_plain_fact_is_read(text, expected):
    request = await ask(text=text)
    assert {name: getattr(request, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "days"), [("Hanoi and Saigon", 6), ("Huế và Hội An", 5), ("Xuyên Việt", 10), ("Từ Sài Gòn đi Sa Pa", 4)]
)
async def test_far_places_with_no_length_get_one_that_fits(text, days):
    request = await ask(text=text)
    assert request.days == days and "LENGTH_GUESSED" in codes(request)
    assert (await ask(text=text, days=3)).days == 3


@pytest.mark.parametrize("limit", ["no drives over four hours", "max 3h in the car", "không ngồi xe quá ba tiếng"])
async def test_a_limit_on_drives_is_reported_and_slows_the_pace(limit):
    request = await ask(text=f"Hue 4 days, {limit}")
    assert (request.pace, request.days) == (Pace.RELAXED, 4) and "WISH_NOT_MET" in codes(request)


@pytest.mark.parametrize("allergy", ["dị ứng hải sản", "dị ứng tôm", "shellfish allergy"])
async def test_a_shrimp_allergy_avoids_dishes_that_come_with_shrimp_paste(allergy):
    assert {"bún thang", "bún đậu"} <= set((await ask(text=f"Hà Nội, {allergy}")).avoid_dishes)
