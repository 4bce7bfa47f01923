"""Kinds of site, dishes, the mode of each end, gateways, and what the party implies."""

import unicodedata

import pytest

import data
from domain.catalog.transport import LegMode
from domain.errors import ErrorCode, Refusal
from domain.requests.model import BudgetLevel, Interest, Pace, Terminal
from tests.domain.requests.test_amending import to
from tests.domain.requests.test_journey_text import BOAT, FLIGHT, HANOI, SAIGON, TRAIN
from tests.domain.requests.test_understand import ask, codes

BUS, LOW, MEDIUM, HIGH = LegMode.BUS, BudgetLevel.LOW, BudgetLevel.MEDIUM, BudgetLevel.HIGH
ROUND_HANOI = {"arrival": Terminal(HANOI), "departure": Terminal(HANOI), "origin_id": None}


def by(out, home):
    return {"arrival": out and Terminal(mode=out), "departure": home and Terminal(mode=home), "transfer_modes": ()}


CASES = {
    # Kinds of site
    "Hoi An, a cooking class and some clothes tailored": {"tags": ("cooking_class", "tailor"), "notices": ()},
    "Hà Giang ngắm tam giác mạch, săn mây, lúa chín": {"tags": ("flowers", "clouds", "terraces")},
    "Miền Tây, đi rừng tràm, ngủ homestay": {"tags": ("wetland", "homestay"), "notices": ()},
    "Saigon, need Friday prayers": {"tags": ("mosque",), "notices": ()},
    "Saigon for a Muslim family": {"tags": ("mosque",)},
    "Cat Ba, kayaking but no caves": {"tags": ("kayaking",), "interests": (Interest.NATURE,)},
    "Show me a tailor-made plan of Hanoi for a party of six": {"tags": ()},
    "minh chua di hue bao gio": {"tags": ()},
    # Dishes
    "Saigon and a great bowl of pho": {"dishes": ("phở",), "avoid_dishes": ()},
    "Hoi An for cao lau, banh mi and seafood": {"dishes": ("cao lầu", "bánh mì", "hải sản")},
    "di thanh pho hue cua minh": {"dishes": ()},
    "Hue, no pork, pho for breakfast": {"dishes": ("phở",)},
    # The way out and the way home
    "Huế, Hội An 6 ngày, đi tàu hỏa từ Hà Nội, về bằng máy bay": by(TRAIN, FLIGHT),
    "Đi Quảng Bình, nhóm 8 người ở Hà Nội, đi tàu về máy bay": {**by(TRAIN, FLIGHT), "origin_id": HANOI},
    "Đà Lạt 3 ngày, đi xe giường nằm từ Sài Gòn": by(BUS, BUS),
    "Phú Quốc 3 ngày, đi tàu từ Hà Tiên": by(BOAT, BOAT),
    "Huế 3 ngày, bay từ Hà Nội, về bằng ô tô": by(FLIGHT, None),
    "Da Lat for 4 days, flying in from Hanoi": {**by(FLIGHT, FLIGHT), "origin_id": HANOI},
    "Ninh Binh 3 days, take the train from Hanoi and come back by bus": by(TRAIN, BUS),
    "Central Vietnam 8 days, take the train over the Hai Van Pass": by(None, None),
    "From Hanoi to Hue, Hoi An and Nha Trang by train, 6 days": {"transfer_modes": (TRAIN,)},
    "Hue and Hoi An 6 days, by train only from Hanoi": {"transfer_modes": (TRAIN,)},
    # Places that are only an end
    "Five days in Hoi An. We land in Da Nang": to("hoi-an", arrival=Terminal("dest_da-nang", FLIGHT)),
    "Five days in Hoi An and Da Nang. We land in Da Nang": to("hoi-an da-nang"),
    "4 days in Phong Nha, coming by night train from Hanoi and going on to Hue": to(
        "phong-nha", arrival=Terminal(mode=TRAIN), departure=Terminal("dest_hue"), transfer_modes=()
    ),
    "3 days in Hanoi, then going on to Hue for 2 days": to("ha-noi hue", departure=None),
    "Sa Pa, Mộc Châu 5 ngày, đi và về Hà Nội": to("sa-pa moc-chau", origin_id="dest_ha-noi"),
    "8 days of trekking in northern Vietnam. Start and end in Hanoi": to("mien-bac", **ROUND_HANOI),
    "Two weeks, into Hanoi and out of Saigon, with Sapa": to("viet-nam sa-pa", departure=Terminal(SAIGON)),
    "8 days from 1 March, land in Hanoi, leave from Saigon, Cat Ba": to("ha-noi cat-ba ho-chi-minh"),
    "8 days from 1 March, land in Hanoi, leave from Saigon, Cat Ba and a beach": to("viet-nam cat-ba"),
    "A week of beach somewhere in Vietnam from 6 December, flying into Saigon": to("phu-quoc"),
    # The party
    "Tôi đưa bố mẹ đi Huế. Ông bà ăn chay": {"people": 3},
    "Tôi đưa bố mẹ và ông bà đi Huế": {"people": 5},
    "My father is a 78-year-old veteran and I'm taking him to Hue": {"people": 2},
    "Hue with a 3-year-old": {"pace": Pace.RELAXED},
    "Hue with a 6-year-old": {"pace": Pace.MODERATE},
    "Hue, no long drives": {"pace": Pace.RELAXED},
    "Phu Quoc honeymoon at a resort": {"budget_level": HIGH},
    "Huế 3 ngày, 2 người, 40 triệu": {"budget_level": HIGH},
    "Huế 3 ngày, 2 người, 12 triệu": {"budget_level": MEDIUM},
    "Huế 3 ngày, mỗi người 3 triệu": {"budget_level": LOW},
    "Huế 3 ngày, tầm trung, 3 triệu": {"budget_level": MEDIUM},
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
async def test_a_particular_wish_is_read(text, expected):
    request = await ask(text=text)
    assert {name: getattr(request, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "avoided"),
    [
        ("Nha Trang, 3 người, bé út dị ứng hải sản", {"hải sản", "tôm", "cua", "cá", "mực"}),
        ("Nha Trang, dị ứng tôm, cua", {"tôm", "cua", "ghẹ"}),
        ("nha trang, di ung tom, cua", {"tôm", "cua"}),
        ("Hue, she has a shrimp and crab allergy", {"tôm", "cua"}),
        ("Hue, I don't eat pork, beef or seafood", {"heo", "lợn", "bò", "hải sản", "hàu"}),
    ],
)
async def test_a_refused_food_rules_out_what_it_covers(text, avoided):
    request = await ask(text=text)
    assert avoided <= set(request.avoid_dishes) and len(request.avoid_dishes) <= 50
    assert (request.dishes, request.dislikes, codes(request)) == ((), (), ["WISH_NOT_MET"])


async def test_a_change_adds_to_the_wishes_and_never_lifts_an_allergy():
    earlier = await ask(text="Hoi An 4 days, art and a cooking class, pho. Allergic to seafood")
    later = await ask(earlier, text="no art, add cycling, crab and cao lau")
    assert (later.tags, later.dishes) == (("cycling", "cooking_class"), ("cao lầu", "phở"))
    assert later.avoid_dishes == earlier.avoid_dishes and "WISH_NOT_MET" in codes(later)


async def test_kinds_beyond_the_limit_are_named_in_a_notice():
    kinds = "caves, art, tombs, dunes, farms, cycling, kayaking, waterfalls, mosques, pagodas, tailors, malls, bars"
    request = await ask(text=f"Vietnam 20 days: {kinds}")
    assert len(request.tags) == 12 and "“bars”" in request.notices[-1].message


async def test_a_dish_in_a_field_is_spelt_as_the_catalog_spells_it():
    assert (await ask(dishes=(unicodedata.normalize("NFD", " bún  chả "),))).dishes == ("bún chả",)


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"tags": ("cooking",)}, ErrorCode.INVALID, "cooking_class"),
        ({"tags": ("zzz",)}, ErrorCode.INVALID, "“zzz”.$"),
        ({"tags": ("cave",) * 13}, ErrorCode.TOO_LARGE, "most 12"),
        ({"dishes": ("phở",) * 13}, ErrorCode.TOO_LARGE, "most 12"),
        ({"avoid_dishes": ("cá",) * 51}, ErrorCode.TOO_LARGE, "most 50"),
        ({"dishes": (" ",)}, ErrorCode.INVALID, "blank"),
        ({"avoid_dishes": ("a\0",)}, ErrorCode.INVALID, "0000"),
        ({"dishes": ("phở",), "avoid_dishes": ("Phở",)}, ErrorCode.INVALID, "both"),
    ],
)
async def test_a_bad_tag_or_dish_is_refused(fields, code, words):
    with pytest.raises(Refusal, match=words) as caught:
        await ask(**fields)
    assert caught.value.code is code


def test_every_kind_in_the_vocabulary_is_a_tag_of_the_catalog():
    symbols = data.table("vocabulary/requests_cues")["kinds"]
    tags = {tag for symbol in symbols for tag in symbol.partition(":")[2].split("+")}
    assert tags - set(data.table("catalog/tags")) == {""}
