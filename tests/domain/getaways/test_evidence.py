import pytest

from domain.getaways.web.evidence import has_duration, has_price, has_train_number, names, passage_on
from tests.domain.getaways.conftest import money


@pytest.mark.parametrize(
    ("text", "number", "stands"),
    [
        ("G921 leaves at 8", "G92", False),
        ("DG92", "G92", False),
        ("乘坐G92次", "g92", True),
        ("Ｇ９２", "G92", True),
        ("tàu SE3, SE5.", "SE5", True),
        ("ICE 592", "ICE592", True),
        ("takes 120 minutes", "120", False),
        ("G92", ".*", False),
    ],
)
def test_train_numbers(text, number, stands):
    assert has_train_number(text, number) is stands


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("2h30 or 1 hour and 5 minutes", [150, 65]),
        ("mất 2 tiếng rưỡi, có khi 1,5 giờ hoặc 45 phút", [150, 90, 45]),
        ("约1小时30分钟，最快25分钟", [90, 25]),
        ("1 Std. 40 Min", [100]),
        ("12 hotels, 300 metres, 5 miles", []),
    ],
)
def test_durations(text, minutes):
    assert [each for each in range(400) if has_duration(text, each)] == sorted(minutes)


@pytest.mark.parametrize(
    ("text", "price", "stands"),
    [
        ("giá 550.000đ/đêm", money(550_000), True),
        ("từ 550k", money(550_000), True),
        ("1,2 triệu một đêm", money(1_200_000), True),
        ("VND 1,550,000", money(550_000), False),
        ("khách sạn dưới 550.000đ", money(550_000), False),
        ("每晚328元起", money(328, "CNY"), True),
        ("300元以内", money(300, "CNY"), False),
        ("€89.50 a night", money("89.5", "EUR"), True),
        ("95 rooms", money(95, "EUR"), False),
        ("$95", money(95, "EUR"), False),
    ],
)
def test_prices(text, price, stands):
    assert has_price(text, price) is stands


def test_a_name_is_whole_words_in_any_spelling():
    assert names("du lich HUE 2 ngay", "Huế") and names("去苏州玩", "苏州")
    assert not names("cho thuê xe", "Huế") and not names("anything", "")


def test_a_passage_ends_at_the_next_name_even_without_accents():
    text = "Khách sạn Hoa Sen yên tĩnh, Nhà Mây 500k"
    assert "500k" not in passage_on("Hoa Sen", text, ["Hoa Sen", "Nhà Mây"])
    assert "500k" not in passage_on("Hoa Sen", text, ["Hoa Sen", "Nha May"])
