"""What clients ask for besides places and dates: arrangements, where to sleep, and what matters most."""

from datetime import date

import pytest

from domain.requests.model import Arrangement, Stay
from tests.catalog_in_memory import bundled
from tests.domain.requests.test_agency_text import going
from tests.domain.requests.test_understand import ask, codes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Công ty 40 người đi Hạ Long 2 ngày, có teambuilding và gala dinner", "team_building gala_dinner"),
        ("Hạ Long 2 ngày, có gala, không cần team building", "gala_dinner"),
        ("Hoi An 3 days for my wife's birthday", "celebration_dinner"),
        ("Hue 3 days, our wedding anniversary", "celebration_dinner"),
        ("Phú Quốc 4 ngày trăng mật, một bữa tối ngắm hoàng hôn", "celebration_dinner sunset_dinner"),
        ("Nha Trang 3 days with dinner at sunset", "sunset_dinner"),
        ("Huế 3 ngày, ông bà cần nghỉ trưa", "nap"),
        ("Da Nang 4 days with kids aged 3 and 7", "nap"),
        ("Đà Nẵng 4 ngày với bé 18 tháng", "nap"),
        ("Da Nang 4 days with a toddler", "nap"),
        ("Đà Nẵng 4 ngày với em bé 5 tuổi", ""),
        ("Da Nang 4 days with a 3 year old who doesn't nap", ""),
        ("Dien Bien Phu 3 days for the anniversary of the battle", ""),
    ],
)
async def test_arrangements_are_read_and_not_reported_as_unmet(text, expected):
    request = await ask(text=text)
    assert request.arrangements == tuple(map(Arrangement, expected.split()))
    assert "WISH_NOT_MET" not in codes(request)


async def test_a_change_adds_an_arrangement():
    request = await ask(await ask(text="Hạ Long 2 ngày, có team building"), text="thêm gala dinner")
    assert request.arrangements == (Arrangement.TEAM_BUILDING, Arrangement.GALA_DINNER)


@pytest.mark.parametrize("word", ["stopping", "chopping", "hopping", "walling", "breaches", "tempest", "mature"])
async def test_a_real_word_is_never_taken_for_a_typo(word):
    request = await ask(text=f"Hanoi and Hue in 5 days, {word} on the way")
    assert (request.stated_interests, codes(request)) == ((), [])


async def test_a_typo_is_still_mended():
    request = await ask(text="Hanoi 2 days, shoppping and musuems")
    assert request.interests == ("shopping", "museum")
    assert (await ask(text="2 days in ho chi min")).destination_ids == ("dest_ho-chi-minh",)


@pytest.mark.parametrize(
    "text",
    [
        "Tây Bắc 7 ngày, xuất phát và về Hà Nội",
        "Đông Bắc 8 ngày, khởi hành và về lại Hà Nội",
        "Hà Giang 4 ngày, đón và trả tại Hà Nội",
        "Northwest loop, 9 days, starting and ending in Hanoi",
        "Sapa 4 days, starting and ending in Hanoi",
    ],
)
async def test_the_town_that_a_loop_starts_and_ends_in_is_its_origin(text):
    request = await ask(text=text)
    assert (request.origin_id, request.arrival, request.departure) == ("dest_ha-noi", None, None)
    assert "dest_ha-noi" not in request.destination_ids


async def test_a_visitors_long_tour_only_arrives_and_departs_there():
    request = await ask(text="12 days in northern Vietnam, starting and ending in Hanoi")
    assert (request.origin_id, request.arrival.place, request.departure.place) == (None, "dest_ha-noi", "dest_ha-noi")


@pytest.mark.parametrize(
    ("text", "site_id"),
    [
        ("Đà Nẵng 3 ngày, khách sạn 4 sao gần biển Mỹ Khê", "site_bien-my-khe-da-nang"),
        ("Đà Nẵng 3 ngày, muốn ở sát biển", "site_bien-my-khe-da-nang"),
        ("3 days, a quiet hotel near Hoan Kiem Lake", "site_ho-hoan-kiem"),
        ("Hoi An 5 days in a beach resort", "site_bien-an-bang"),
        ("Hue and Hoi An 6 days, we'd like to stay by the beach", "site_bien-an-bang"),
        ("Hội An 3 ngày, ở resort gần biển Cửa Đại", "site_bien-cua-dai"),
    ],
)
async def test_a_hotel_near_a_site_or_the_beach_is_where_they_stay(text, site_id):
    request, site = await ask(text=text), (await bundled().sites({site_id}))[site_id]
    assert request.stays == (Stay(site.destination_id, location=site.location),)
    assert not request.must_visit_site_ids and "WISH_NOT_MET" not in codes(request)


@pytest.mark.parametrize(
    "text",
    ["Hà Nội 3 ngày, ăn tối ở gần Hồ Gươm", "Da Nang 3 days, not a beach resort", "Đà Nẵng 3 ngày, 1 ngày ở biển"],
)
async def test_other_talk_of_a_site_or_the_beach_sets_no_lodging(text):
    assert not any(stay.location for stay in (await ask(text=text)).stays)


async def test_a_beach_hotel_inland_earns_a_notice():
    request = await ask(text="Sapa 3 days, a hotel on the beach")
    assert not request.stays and "WISH_NOT_MET" in codes(request)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hanoi 3 days, I can't manage many stairs", "avoid_long_walking"),
        ("Hanoi 3 days, bad knees, so no stairs please", "avoid_long_walking"),
        ("Huế 3 ngày, tôi đau đầu gối, ngại leo cầu thang", "avoid_long_walking"),
        ("Hanoi 3 days, no stairs at all", "step_free avoid_long_walking"),
        ("Hue 3 days with my father, 67", "elderly_friendly"),
        ("Huế 3 ngày với mẹ 65 tuổi", "elderly_friendly"),
        ("Huế 3 ngày với mẹ 64 tuổi", ""),
    ],
)
async def test_stairs_and_age_set_the_constraint_that_fits(text, expected):
    assert (await ask(text=text)).constraints == tuple(expected.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Da Nang 6 days, some history and food but mostly beach", "beach history local_food"),
        ("Đà Nẵng 5 ngày, thích ẩm thực, tắm biển là chính", "beach local_food"),
        ("Phu Quoc 5 days, beach, maybe a temple or a museum", "beach"),
        ("Phu Quoc 5 days, beach and a temple if there is time", "beach"),
        ("Phu Quoc 5 days. If there is time, a temple. We love the beach", "beach"),
        ("Nha Trang 4 ngày tắm biển, nếu còn thời gian thì đi chùa", "beach"),
        ("5 days, maybe a beach", "beach"),
    ],
)
async def test_the_main_interest_comes_first_and_a_hedged_one_is_no_theme(text, expected):
    assert (await ask(text=text)).interests == tuple(expected.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A week in central Vietnam in April, one base, no moving about", "dest_hoi-an"),
        ("Miền Nam 6 ngày tháng 1, tắm biển, không đổi khách sạn", "dest_phu-quoc"),
        ("A week in central Vietnam, we don't want to stay in one place", "dest_mien-trung"),
    ],
)
async def test_one_base_in_a_region_is_one_town(text, expected):
    assert (await ask(text=text)).destination_ids == (expected,)


async def test_other_towns_are_day_trips_from_one_base():
    assert (await ask(text="Da Nang and Hoi An 5 days, one hotel please")).stays == (Stay("dest_hoi-an", 0),)


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("10 days in January, the Mekong Delta and some warm beach days", ["town_duong-dong"]),
        ("10 ngày tháng 1 đi miền Tây và vài ngày tắm biển", ["town_duong-dong"]),
        ("The Mekong Delta, 10 days in February, we love wildlife", ["town_nam-cat-tien"]),
        ("The Mekong Delta, 4 days in January, we like beaches", []),
        ("Mekong Delta 7 days in January, 5 days on a beach, and wildlife", ["town_duong-dong"]),
        ("Tây Bắc 12 ngày tháng 1, thích biển, không đi máy bay", []),
        ("Central Vietnam, 10 days in May, with beach days", []),
    ],
)
async def test_a_long_trip_reaches_a_place_for_what_its_region_lacks(text, added):
    request, atlas = await ask(text=text), await bundled().atlas()
    assert [atlas.destinations[id].base.id for id in request.destination_ids[1:]] == added
    assert [stay.destination for stay in request.stays if stay.nights in (2, 3)] == list(request.destination_ids[1:])


@pytest.mark.parametrize(
    "text", ["Phong Nha 4 days, proper caving and jungle", "Phong Nha, thám hiểm hang động, xuyên rừng"]
)
async def test_caving_is_an_adventure_and_the_jungle_a_hike(text):
    assert (await ask(text=text)).tags == ("cave", "adventure", "hike")


@pytest.mark.parametrize(
    "text",
    [
        "My father served near Da Nang in 1968 and wants to go back, 7 days",
        "I was stationed at Da Nang and would like to see it again, 7 days",
        "Bố tôi từng chiến đấu ở Đà Nẵng, muốn thăm lại 7 ngày",
    ],
)
async def test_a_veterans_return_is_war_history(text):
    request = await ask(text=text)
    assert (request.interests, request.destination_ids) == (("war_history",), ("dest_da-nang",))


FROM_CLIENTS = {
    "Ten days in the north. We saw Halong Bay on our last trip": {
        **going("mien-bac"),
        "avoid_destinations": ("dest_ha-long",),
    },
    "3 weeks of hiking, and I'd avoid party places like Nha Trang": {"avoid_destinations": ("dest_nha-trang",)},
    "12 days for Cat Tien, Da Lat and anywhere else you recommend in the south": going(
        "cat-tien", "da-lat", "mien-nam"
    ),
    "Con Dao or Phu Quoc for 5 days? Probably Phu Quoc": going("phu-quoc"),
    "Sa Pa hay Mộc Châu 3 ngày": going("sa-pa"),
    "Hạ Long 2 ngày ngủ đêm trên du thuyền, đón ở phố cổ Hà Nội": {
        "origin_id": "dest_ha-noi",
        "must_visit_site_ids": ("site_vinh-ha-long",),
    },
    "Cuối tuần sau đi Mộc Châu, tối thứ 6 đi, chiều chủ nhật về Hà Nội": {
        "origin_id": "dest_ha-noi",
        "start_date": date(2026, 3, 20),
        "days": 3,
    },
    "Hanoi 2 nights, Sapa 3 nights and back to Hanoi for the last night": {"days": 7},
    "12 ngày, Hà Nội, Ninh Bình rồi Đà Nẵng nghỉ biển 4 ngày": {"stays": (Stay("dest_da-nang", 4),)},
    "Ben Tre and Can Tho for 5 days, then the boat to Phnom Penh from Chau Doc": {"origin_id": None},
    "Da Lat 3 days for my husband's 40th": {"people": 2, "arrangements": (Arrangement.CELEBRATION_DINNER,)},
    "Đi biển 4 ngày tháng 6, từ Hà Nội, không đi máy bay": going("cat-ba"),
    "Đà Nẵng và Huế 5 ngày. Hội An tụi em đi rồi": going("da-nang", "hue"),
    "Saigon and Con Dao, 9 days. Skip the Mekong": going("ho-chi-minh", "con-dao"),
    "4 ngày Hà Nội - Hạ Long cho 12 khách Sài Gòn": {"origin_id": "dest_ho-chi-minh"},
    "Đi đâu đó gần Hà Nội 2 ngày, không phải Tam Đảo hay Ba Vì": {
        "origin_id": "dest_ha-noi",
        "must_visit_site_ids": (),
    },
    "Cho hai bé đi Phú Quốc 1 tuần. Hai vợ chồng với 2 con": {"people": 4},
    "Hue 3 days, we have our three boys (2, 9, 13)": {"people": 5, "arrangements": (Arrangement.NAP,)},
    "Hue in August, Friday to Sunday": {"start_date": date(2026, 8, 7), "days": 3},
    "Đà Nẵng 5 ngày: 2 đêm đầu ở Hội An": {"stays": (Stay("dest_hoi-an", 2),)},
    "5 nights: 2 Hanoi, 3 Da Nang": {"days": 6, "stays": (Stay("dest_ha-noi", 2), Stay("dest_da-nang", 3))},
    "A week for Hanoi, Ha Giang and Cat Ba, we don't mind night buses": {"transfer_modes": ()},
    "10 days on the train from Saigon to Hanoi, stopping at Nha Trang and Hue": {"transfer_modes": ("train",)},
    "Hanoi 3 days, they don't like spicy food": {"dislikes": ()},
}


@pytest.mark.parametrize(("text", "expected"), FROM_CLIENTS.items())
async def test_a_clients_phrasing_is_read(text, expected):
    request = await ask(text=text)
    assert {name: getattr(request, name) for name in expected} == expected


async def test_each_word_of_a_phrase_keeps_its_own_accents():
    assert not (await ask(text="Sài Gòn 1 ngày, xem vài chỗ nổi tiếng")).tags
    assert (await ask(text="Cần Thơ 2 ngày, đi chợ nỗi")).tags == ("floating_market",)


async def test_parents_who_are_spoken_of_again_are_counted_once():
    assert (await ask(text="Tôi đưa bố mẹ đi Huế 3 ngày. Mẹ tôi đau gối, hai cụ ăn chay.")).people == 3


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("10 days from 14 February, arriving in Saigon. Fine dining, then a quiet beach", ("ho-chi-minh", "phu-quoc")),
        ("16 days from 20 December, nature and beaches", ("mien-nam",)),
        ("16 days from 20 December, history and beaches", ("viet-nam",)),
    ],
)
async def test_a_long_beach_holiday_goes_where_the_sea_is_in_season(text, places):
    assert (await ask(text=text)).destination_ids == tuple(f"dest_{place}" for place in places)


@pytest.mark.parametrize(
    ("text", "free_days"),
    [
        ("Phú Quốc 5 ngày, nghỉ ngơi là chính", 2),
        ("A week: Saigon, then Phu Quoc to relax", 1),
        ("5 days in Hanoi to relax", 0),
    ],
)
async def test_a_stay_by_the_sea_that_is_for_resting_has_free_days(text, free_days):
    assert (await ask(text=text)).free_days == free_days


async def test_what_is_liked_less_is_no_interest():
    assert (await ask(text="3 days in Hue, street food over monuments")).interests == ("local_food",)


async def test_a_coeliac_is_kept_from_wheat():
    assert "bánh mì" in (await ask(text="4 days in Hoi An, my wife is coeliac")).avoid_dishes


async def test_who_arrives_from_abroad_at_a_time_comes_by_air():
    request = await ask(text="5 days in Saigon and the Mekong Delta, arriving 13:15 from Kuala Lumpur")
    assert (request.arrival.mode, f"{request.arrival.at:%H:%M}", request.arrival_time) == ("flight", "13:15", None)


@pytest.mark.parametrize("dates", ["6-7/11/2041", "6/11/2041"])
async def test_the_weekdays_of_flights_are_those_of_the_dates_given(dates):
    request = await ask(text=f"{dates} hai vợ chồng ra Hà Nội, hạ cánh 8h sáng thứ Tư, bay về 20h thứ Năm")
    assert (f"{request.start_date}", request.days) == ("2041-11-06", 2)


async def test_visitors_from_abroad_come_and_go_by_air():
    request = await ask(text="A family from Malaysia, 4 days in Da Nang, arriving 11:40 and leaving 13:15")
    assert (request.arrival.mode, request.departure.mode, request.departure_time) == ("flight", "flight", None)


async def test_a_region_with_a_beach_of_its_own_keeps_its_days():
    request = await ask(text="Nine days in northern Vietnam from 18 July. The kids love boats and swimming")
    assert request.destination_ids == ("dest_mien-bac",)


async def test_a_year_at_the_end_of_a_range_is_its_starts_too():
    request = await ask(text="Về chơi Việt Nam từ 14/12 đến 29/12/2041")
    assert (f"{request.start_date}", request.days) == ("2041-12-14", 16)
