import re
from dataclasses import replace
from decimal import Decimal

import pytest

from adapters.catalog_files import read_bundled
from domain.catalog.narration import english, narrate, vietnamese
from domain.catalog.narration.hours import opening_sentence
from domain.i18n import Language, Text
from domain.money import Money


@pytest.fixture(scope="module")
def sites():
    return {site.id: site for site in read_bundled().sites}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("15, 21, 24 và 105", "mười lăm, hai mươi mốt, hai mươi tư và một trăm linh năm"),
        ("năm 1070", "năm một nghìn không trăm bảy mươi"),
        ("1.250.000 đồng", "một triệu hai trăm năm mươi nghìn đồng"),
        ("dài 2,5 km, rộng 3 ha.", "dài hai phẩy năm ki-lô-mét, rộng ba héc-ta."),
        ("ngày 30/4/1975", "ngày ba mươi tháng tư năm một nghìn chín trăm bảy mươi lăm"),
        ("7:30, 12:00, 17h, 21h15", "bảy giờ rưỡi sáng, mười hai giờ trưa, năm giờ chiều, chín giờ mười lăm phút tối"),
        ("thế kỷ 11–13, đồi A1, B-52", "thế kỷ mười một đến mười ba, đồi A1, B-52"),
    ],
)
def test_vietnamese_figures(written, said):
    assert vietnamese.spell_out(written) == said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("1070, 1905, 1900, 2004", "ten seventy, nineteen oh five, nineteen hundred, two thousand and four"),
        ("Built in 1885–87", "Built from eighteen eighty-five to eighteen eighty-seven"),
        ("the 1930s, a 12th-century hall", "the nineteen thirties, a twelfth-century hall"),
        ("a 150 m bridge, 1 km long", "a one hundred and fifty metre bridge, one kilometre long"),
        ("at 1,500 m or 2.5 km", "at one thousand five hundred metres or two point five kilometres"),
        ("on 21 April", "on the twenty-first of April"),
        ("07:05, 12:00, 17:30", "seven oh five in the morning, noon, five thirty in the afternoon"),
    ],
)
def test_english_figures(written, said):
    assert english.spell_out(written) == said


@pytest.mark.parametrize(
    ("hours", "said"),
    [
        ("24/7", "It is open day and night."),
        ("08:00-11:30,13:30-16:00", "It is open every day, from 8:00 to 11:30 and from 13:30 to 16:00."),
        ("08:00-17:00; Tu off", "It is open Wednesday to Monday, from 8:00 to 17:00."),
        ("Fr,Sa 19:00-02:00", "It is open on Friday and Saturday, from 19:00 to 2:00."),
        (
            "Mo-Sa 09:00-18:00; Su 00:00-24:00",
            "It is open Monday to Saturday, from 9:00 to 18:00; and on Sunday, all day.",
        ),
        ("Apr-Oct 09:00-18:00", ""),
        ("sunrise-sunset", ""),
        ("off", ""),
    ],
)
def test_opening_hours(hours, said):
    assert opening_sentence(hours, Language.EN) == said


def test_only_what_is_known_is_said(sites):
    known = replace(sites["site_van-mieu"], ticket_price=Money(Decimal("12.50"), "EUR"), visit_minutes=90)
    assert "costs twelve euros fifty. Allow about an hour and a half" in narrate(known, None, Language.EN)
    bare = replace(known, opening_hours=None, ticket_price=None, tips=None, festivals=())
    imported = replace(bare, name=Text("Torre", "Torre"), description=Text("Desde 1519", "Desde 1519"))
    assert narrate(imported, None, Language.EN).split("\n\n") == [
        "Welcome to Torre. Desde 1519.",
        "Allow about an hour and a half for your visit.",
        "Enjoy your time here.",
    ]


@pytest.mark.parametrize("language", Language)
def test_no_bundled_site_leaves_a_figure_or_a_unit_unspoken(sites, language):
    unspoken = re.compile(r"(?<![\w-])\d+(?!\w)|(?<![\w'’-])(km|m|cm|kg)(?![\w-])|[°²%{}]")
    narrations = (narrate(site, sites.get(site.part_of), language) for site in sites.values())
    assert [text[max(0, m.start() - 20) : m.end() + 9] for text in narrations for m in unspoken.finditer(text)] == []
