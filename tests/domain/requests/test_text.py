import unicodedata
from datetime import UTC, datetime, time
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import benchmarks.requests
from benchmarks.requests.scoring import TODAY, Case, cases_in, mistakes
from domain.catalog.atlas import Atlas
from domain.catalog.names import SINCE_2025
from domain.errors import Refusal
from domain.requests.model import RequestFields, TripRequest
from domain.requests.parser import parse_request
from domain.requests.text import read_text
from domain.text.normalize import fold
from tests.catalog_in_memory import bundled

DEVELOPMENT = cases_in(Path(benchmarks.requests.__file__).with_name("development.jsonl"))


@pytest.fixture
async def atlas():
    return in_vietnam(await bundled().atlas())


@cache  # the reader indexes each atlas once
def in_vietnam(whole):
    return Atlas((place for place in whole.destinations.values() if place.base.country == "VN"), whole.site_names)


def vnd(amount):
    return {"amount": amount, "currency": "VND"}


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        ("sg 3n2d 2tr5", {"destinations": ["Sài Gòn"], "days": 3, "max_cost": vnd(2_500_000)}),
        ("5 triệu 2 người", {"people": 2, "max_cost": vnd(5_000_000)}),
        ("2 triệu rưỡi 1 người, đi 4 người", {"people": 4, "max_cost": vnd(10_000_000)}),
        ("ngân sách 10.000.000đ", {"max_cost": vnd(10_000_000)}),
        ("nam nguoi di ha nam sau ngay", {"destinations": ["Hà Nam"], "days": 6, "people": 5}),
        ("hue moi nguoi 2tr, 3 nguoi", {"destinations": ["Huế"], "people": 3, "max_cost": vnd(6_000_000)}),
        ("mười hai người, hai đêm", {"people": 12, "days": 3}),
        ("2 vc 2 con", {"people": 4, "constraints": ["CHILD_FRIENDLY"]}),
        ("ba triệu rưỡi", {"max_cost": vnd(3_500_000)}),
        ("bảo tàng không thích lắm, không quá dày", {"dislikes": ["MUSEUM"], "pace": "RELAXED"}),
        ("ba mẹ con", {"people": 3}),
        ("nhóm 3 nam 2 nữ", {"people": 5}),
        ("gia đình 3 thế hệ 8 người", {"people": 8}),
        ("đi với 3 người bạn", {"people": 4}),
        ("t7 cn tuần sau", {"start_date": "2026-03-21", "days": 2}),
        ("từ ngày 5 đến ngày 8 tháng 4", {"start_date": "2026-04-05", "days": 4}),
        ("giỗ tổ", {"start_date": "2026-04-26"}),
        ("Mình ở HN, muốn đi Mộc Châu", {"destinations": ["Mộc Châu"], "origin": "Hà Nội"}),
        ("ở Huế 2 ngày rồi vào Hội An 3 ngày", {"destinations": ["Huế", "Hội An"], "days": 5}),
        ("Sa Pa, Lào Cai, lên Fansipan", {"destinations": ["Sa Pa"], "must_visit": ["Fansipan"]}),
        ("Đà Nẵng, Bà Nà đi rồi", {"destinations": ["Đà Nẵng"], "avoid": ["Bà Nà"]}),
        ("minh chua an bun bo bao gio", {}),
        ("không thích chùa và bảo tàng, mê đồ ăn", {"dislikes": ["SPIRITUAL", "MUSEUM"], "interests": ["LOCAL_FOOD"]}),
        ("không đi bộ nhiều, không cần vội", {"constraints": ["AVOID_LONG_WALKING"], "pace": "RELAXED"}),
        ("đi Mường Tè 2 ngày", {"unknown_places": ["Mường Tè"], "days": 2}),
        ("đi đâu đó mát mẻ", {}),
    ],
)
def test_vietnamese(atlas, text, expect):
    assert mistakes(Case(text, expect | {"language": "VI"}), atlas) == {}


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        ("My Son and Hoi An", {"destinations": ["Hội An"], "must_visit": ["Mỹ Sơn"]}),
        ("Hoi An with my son", {"destinations": ["Hội An"], "people": 2, "constraints": ["CHILD_FRIENDLY"]}),
        ("next Friday for two", {"start_date": "2026-03-20", "people": 2}),
        ("Dec 30 - Jan 2", {"start_date": "2026-12-30", "days": 4}),
        ("in two weeks, for 3 days", {"start_date": "2026-03-25", "days": 3}),
        ("3 nights in Hanoi then 2 nights in Sapa", {"destinations": ["Hà Nội", "Sa Pa"], "days": 6}),
        ("10 days in Vietnam: Hanoi, Hue", {"destinations": ["Hà Nội", "Huế"], "days": 10}),
        ("3 days, $50 a day", {"days": 3, "max_cost": {"amount": 150, "currency": "USD"}}),
        ("a couple in their 70s", {"people": 2, "constraints": ["ELDERLY_FRIENDLY"]}),
        ("I don't really like museums but love nature", {"dislikes": ["MUSEUM"], "interests": ["NATURE"]}),
        ("love musuems, no hiking", {"interests": ["MUSEUM"], "constraints": ["AVOID_LONG_WALKING"]}),
        ("I'm Sarah from Australia, going to Hue", {"destinations": ["Huế"]}),
        ("a day in Hue", {"destinations": ["Huế"], "days": 1}),
        ("3 days in narnia", {"unknown_places": ["narnia"], "days": 3}),
    ],
)
def test_english(atlas, text, expect):
    assert mistakes(Case(text, expect | {"language": "EN"}), atlas) == {}


@pytest.mark.parametrize("text", ["hạ cánh 14h30, bay về lúc 6h tối", "we land at 2:30 pm, flight home at 6pm"])
def test_arrival_and_departure(atlas, text):
    fields = read_text(text, atlas, TODAY).fields
    assert (fields.arrival.at, fields.departure.at) == (time(14, 30), time(18))


def test_the_development_set_is_read_right(atlas):
    misread = [case.text for case in DEVELOPMENT if mistakes(case, atlas)]
    assert len(misread) <= 0.05 * len(DEVELOPMENT), misread


def test_decomposed_accents_and_odd_spaces_change_nothing(atlas):
    for case in DEVELOPMENT:
        pasted = "\ufeff" + unicodedata.normalize("NFD", case.text).replace(" ", "\u00a0 ")
        assert read_text(pasted, atlas, TODAY) == read_text(case.text, atlas, TODAY)


def test_every_destination_is_found_in_any_spelling(atlas):
    missed = [
        name
        for place in atlas.destinations.values()
        if not place.id.endswith(SINCE_2025)
        for name in (place.name.vi, place.name.vi.upper(), fold(place.name.vi), fold(place.name.vi).replace(" ", ""))
        if read_text(f"đi {name} 3 ngày", atlas, TODAY).fields.destinations != (atlas.find(name).id,)
    ]
    assert missed == []


PIECES = sorted({word for case in DEVELOPMENT for word in case.text.split()} | {*"-/,.:$0", "99", "9" * 30, "1.2.3"})
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(TEXTS, st.sampled_from([None, TripRequest(destination_ids=("dest_hue",), start_date=TODAY, days=3)]))
async def test_any_text_gives_a_request_within_the_limits_or_a_refusal(text, earlier):
    try:
        request = await parse_request(RequestFields(text=text), bundled(), datetime(2026, 3, 11, tzinfo=UTC), earlier)
    except Refusal as refusal:
        assert refusal.field in {("text",), ("destinations",)}
    else:
        assert 1 <= len(request.dates) <= 30 and 1 <= request.people <= 500
        assert 1 <= len(request.destination_ids) <= 12
        assert not set(request.must_visit_site_ids) & set(request.avoid_site_ids)
