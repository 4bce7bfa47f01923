from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from domain.i18n import (
    Language,
    Messages,
    format_dates,
    format_duration,
    format_list,
    format_money,
    format_number,
    month_name,
    weekday_name,
)
from domain.money import Money

VI, EN = Language.VI, Language.EN
EXPORTS = Messages("exports")


@pytest.mark.parametrize(
    ("value", "vi", "en"),
    [
        (date(2027, 9, 3), "3/9", "3 Sep"),
        (time(7, 5), "07:05", "07:05"),
        (datetime(2027, 9, 3, 19, 30, tzinfo=UTC), "19:30", "19:30"),
        (Money(Decimal(1_250_000), "VND"), "1.250.000 VND", "1,250,000 VND"),
        (Money(Decimal("12.5"), "EUR"), "12,50 EUR", "12.50 EUR"),
        (["Huế", "Hội An", "Huế", "Sa Pa"], "Huế, Hội An và Sa Pa", "Huế, Hội An and Sa Pa"),
        ("a|{b}", "a|{b}", "a|{b}"),
    ],
)
def test_a_value_is_written_the_languages_way(value, vi, en):
    assert EXPORTS.say("about", VI, what=value) == f"khoảng {vi}"
    assert EXPORTS.say("about", EN, what=value) == f"about {en}"


def test_the_count_chooses_singular_or_plural():
    assert [EXPORTS.counted("people", count, EN) for count in (0, 1, 2)] == ["0 people", "1 person", "2 people"]
    assert EXPORTS.counted("people", 1, VI) == "1 người"


def test_the_first_source_that_has_a_key_wins():
    assert Messages("exports", "knowledge.wording").say("free", EN) == "Free"
    assert Messages("knowledge.wording", "exports").say("free", EN) == "Entry is free."


def test_a_notices_code_is_its_key_unless_the_entry_gives_one():
    assert Messages("getaways").notice("SEARCH_FAILED", EN).code == "SEARCH_FAILED"
    assert Messages("requests_notices").notice("unknown_place", EN, typed="Oz").code == "UNKNOWN_PLACE"


def test_a_long_list_counts_the_rest_but_never_just_one():
    assert format_list("ABC", EN, 2) == "A, B and C"
    assert format_list("ABCD", EN, 2) == "A, B and 2 others"
    assert format_list("ABCDEFG", VI, None) == "A, B, C, D, E, F và G"


def test_runs_of_dates_are_given_by_their_ends():
    days = [date(2027, 1, day) for day in (3, 4, 5, 8)]
    assert (format_dates(days, VI), format_dates(days, EN)) == ("3/1–5/1 và 8/1", "3 Jan–5 Jan and 8 Jan")


def test_figures_and_names():
    assert [format_duration(minutes, EN) for minutes in (0, 45, 120, 150)] == ["0 min", "45 min", "2 h", "2 h 30 min"]
    assert (format_number(1200.0, VI, 1), format_number(1200.0, VI, 1, trim=True)) == ("1.200,0", "1.200")
    assert [format_money(Money(Decimal(5), code), EN, "{amount} {sign}") for code in ("EUR", "USD")] == ["5 €", "5 USD"]
    assert (month_name(4, VI), weekday_name(0, VI), weekday_name(6, VI)) == ("tháng 4", "thứ Hai", "Chủ nhật")
