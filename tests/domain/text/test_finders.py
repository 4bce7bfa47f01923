from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.text.durations import find_durations
from domain.text.money import find_money
from domain.text.numbers import find_numbers, parse_number
from domain.text.times import find_times


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1.234", "1234"),
        ("1,234.567", "1234.567"),
        ("0.125", "0.125"),
        ("1'250.50", "1250.50"),
        ("1,23,456", "123456"),
        ("hai mươi lăm", "25"),
        ("two hundred and fifty", "250"),
        ("5 trăm", "500"),
        ("12.05.2027", None),
    ],
)
def test_numbers(text, number):
    assert parse_number(text) == (number and Decimal(number))


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("12 giờ đêm, 1 giờ đêm, 11h trưa, 12am", ["00:00", "01:00", "11:00", "00:00"]),
        ("1 giờ kém 10 chiều", ["12:50"]),
        ("7h toi 9h toi", ["07:00", "21:00"]),
        ("7h tới Huế, 8h tôi đi", ["07:00", "08:00"]),
        ("7h30-11h30,13h-17:30,18:00", ["07:30", "11:30", "13:00", "17:30", "18:00"]),
        ("2027-05-08T19:30:00+07:00", ["19:30"]),
        ("2 đêm, vé 2 chiều, day 2 in the morning, bây giờ, bay gio, 2 hotels, 2h 10m, 25:00, 7.30, 4G", []),
    ],
)
def test_times(text, times):
    assert [f"{clock.time:%H:%M}" for _, clock in find_times(text)] == times


@pytest.mark.parametrize(
    ("text", "formal", "informal"),
    [
        ("5 triệu 2 người", [5_000_000], [5_000_000]),
        ("5tr 2/9", [5_000_000], [5_000_000]),
        ("5 củ, nửa triệu, hai triệu ba", [], [5_000_000, 500_000, 2_300_000]),
        ("3tr bay tu ha noi", [3_000_000], [3_000_000]),
        ("$50-80", [50], [80]),
        ("5.000.000", [], [5_000_000]),
        ("200 usd 5 June", [200], [200]),
        ("for 2 $40", [40], [40]),
        ("3N2Đ, try 3, 5 all in, 500 ft, 0912.345.000", [], []),
    ],
)
def test_sums(text, formal, informal):
    assert [money.amount for _, money in find_money(text)] == formal
    assert [money.amount for _, money in find_money(text, informal=True)] == informal


PIECES = "1 7 30 500 000 ٣ . , : - h g k tr m đ $ usd İ ſ a half past to hai mươi trăm triệu rưỡi kém giờ tiếng tối pm"


@given(st.lists(st.sampled_from([*PIECES.split(), *" " * 12]), max_size=14).map("".join))
def test_spans_are_in_order_and_within_the_text(text):
    finders = (find_numbers(text), find_durations(text), find_times(text, bare=True), find_money(text, informal=True))
    for found in (*finders, find_money(text)):
        edges = [0, *(edge for span, _ in found for edge in span), len(text)]
        assert edges == sorted(edges)
