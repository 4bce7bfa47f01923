from dataclasses import replace

import pytest

from adapters.catalog_files import read_bundled
from benchmarks.requests.scoring import TODAY
from domain.catalog.names import atlas_of
from domain.i18n import Text
from domain.requests.text import read_text


@pytest.fixture(scope="module")
def atlas():
    """The bundled one, with a town as an import would add it."""
    contents = read_bundled()
    abroad = contents.destinations[-1]
    imported = replace(abroad, id="dest_bath", name=Text("Bath", "Bath"), aliases=())
    return atlas_of([*contents.destinations, imported], contents.sites)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("3 days in Nice", "nice"),
        ("Nice, 3 days", "nice"),
        ("a weekend in split with the kids", "split"),
        ("đi Viên 4 ngày", "vienna"),
        ("Munich and Salzburg in May", "munich salzburg"),
        ("5 days in Barcelonna", "barcelona"),
        ("Nice 3 day trip to Hue", "hue"),
        ("a nice trip to Hue, and split the days", "hue"),
        ("Santorini 4 ngày", "fira"),
        ("somewhere nice for 2 days", ""),
        ("Split 5 days between Hue and Hoi An", "hue hoi-an"),
        ("we want to split, 2 days each", ""),
        ("Da Lat by van, with a mud bath and a nice view", "da-lat"),
        ("Hanoi for 2 days, we stay in nice hotels", "ha-noi"),
        ("sinh vien di da lat, van muon di cho dem", "da-lat"),
        ("công viên và bảo tàng ở Sài Gòn", "ho-chi-minh"),
        ("Hoi An cooking class with basil, and a parish church", "hoi-an"),
    ],
)
def test_a_city_abroad_is_told_from_an_everyday_word(atlas, text, ids):
    fields = read_text(text, atlas, TODAY).fields

    assert (fields.destinations or (), fields.origin) == (tuple(f"dest_{id}" for id in ids.split()), None)
