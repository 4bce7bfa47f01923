import json
from decimal import Decimal

import pytest

from adapters.importers import values
from adapters.importers.files import read_file
from domain.catalog.filters import PlaceFilter
from domain.catalog.imports.destinations import Target
from domain.errors import LotrinhError
from domain.geo import Coordinates
from domain.money import Money
from domain.pagination import PageRequest

CLEAN = "name,lat,lng,kind,hours,price\nNhà Thử,15.88,108.325,museum,07:30-17:00,30000\n"
PROPERTIES = {"name": "Nhà Thử", "kind": "museum", "hours": "07:30-17:00", "price": 30000}
OUTLINE = {"type": "Polygon", "coordinates": [[[108.32, 15.87], [108.33, 15.87], [108.33, 15.89], [108.32, 15.87]]]}
AS_PEOPLE_SAVE_IT = {
    "excel": "\ufeffDanh sách;;\r\n\r\nTÊN;Vĩ độ;KINH ĐỘ;Loại;Giờ mở cửa;Giá vé\r\n"
    "Nhà Thử;15,88;108,325;Bảo tàng;7h30 - 17h;30.000\r\n;;\r\n",
    "tabs": "Name\tLatitude\tLon\tType\tOpening_Hours\tPrice\n"
    " Nhà  Thử \t15°52'48\"N\t108.325 E\tMUSEUM\t7:30am to 5pm\t30k",
    "pair": 'sep=,\nname,coordinates,kind,hours,price\nNhà Thử,"15.88, 108.325",museums,07:30–17:00,"30,000"',
    "json": json.dumps({"places": [PROPERTIES | {"location": {"lat": "15.88", "lng": 108.325}}]}),
    "lines": "```json\n" + json.dumps(PROPERTIES | {"lat": 15.88, "lon": 108.325}) + "\n```\n",
    "geojson": json.dumps({"features": [{"type": "Feature", "properties": PROPERTIES, "geometry": OUTLINE}]}),
}


@pytest.fixture
def saved(tmp_path):
    def save(text: str, encoding: str = "utf-8"):
        (tmp_path / "places").write_bytes(text.encode(encoding))
        return tmp_path / "places"

    return save


async def found(catalog, search):
    return (await catalog.list_sites(PlaceFilter(search=search), PageRequest(1))).items[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_every_form_gives_the_same_place(saved, form, encoding):
    (clean,) = read_file(saved(CLEAN)).sites
    batch = read_file(saved(AS_PEOPLE_SAVE_IT[form], encoding))

    assert batch.bad_rows == []
    assert [(find.place, find.local_price) for find in batch.sites] == [(clean.place, Decimal(30000))]


@pytest.mark.parametrize(
    ("typed", "encoding", "name"),
    [("Chu\u0300a Câ\u0300u", "cp1258", "Chùa Cầu"), ("São Bento", "cp1252", "São Bento")],
)
def test_a_windows_encoding_is_recognised_and_named(saved, typed, encoding, name):
    path = saved(f"name,lat,lng\n{typed},15.88,108.325", encoding)
    guessed, told = read_file(path), read_file(path, encoding)

    assert guessed.sites[0].place.name.vi == told.sites[0].place.name.vi == name
    assert [remark[:14] for remark in guessed.remarks.keys() - told.remarks.keys()] == [f"read as {encoding}"]


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("1.250.000 ₫", "1250000", "VND"),
        ("€12,50", "12.50", "EUR"),
        ("1,200.5 usd", "1200.5", "USD"),
        ("Free", 0, None),
        ("5đ", "5", "VND"),
        ("500 all", "500", "ALL"),
        ("Try 40", "40", "TRY"),
        ("1 000k", "1000000", None),
        ("30 nghìnđ", "30000", "VND"),
    ],
)
def test_prices(text, amount, currency):
    assert values.price(text) == (Decimal(amount), currency)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((values.price, text) for text in ("20-30k", "-5", "30000.000", "1.234,567", "5 dollars", "5 km")),
        (values.opening_hours, "9-5"),
    ],
)
def test_an_unclear_value_is_not_guessed(read, text):
    with pytest.raises(ValueError, match="not "):
        read(text)


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("", "utf-8", "it is empty"),
        ("a,b\n1,2", "utf-8", "no row heads the columns"),
        ("name,lat,lng\nS\x81o,1,20", "latin-1", "its encoding is not known"),
        ('[\n{"name": "A",}]', "utf-8", "line 2 is not valid JSON"),
        ("PK\x03\x04", "utf-8", "workbook"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(saved, text, encoding, cause):
    with pytest.raises(LotrinhError, match=cause):
        read_file(saved(text, encoding))


async def test_bad_rows_are_named_by_line_and_nothing_is_saved(importers, catalog, saved):
    path = saved(CLEAN + "B,108.3,15.8\n\nC,north,108.3\n,15.8,108.3\nD,41.7,-70.0\nE,15,8,108,3,,,x\n")
    before = await catalog.atlas()

    with pytest.raises(LotrinhError) as failure:
        await importers().file(path)

    assert str(failure.value).splitlines()[:4] == [
        "line 3: latitude and longitude are swapped (a latitude cannot be 108.3)",
        "line 5: lat 'north' is not a number of degrees",
        "line 6: it has no name",
        "line 7: it lies more than 100 km from any town that we know (--destination creates one)",
    ]
    assert "line 8: it has 8 cells" in str(failure.value)
    assert (await importers(keep=False).file(path, strict=False)).outcomes == {"sites added": 1}
    assert await catalog.atlas() is before


async def test_a_swap_that_stays_on_the_globe_is_caught(importers, catalog, saved):
    rows = "name,lat,lng\nA,38.66,-27.21\nB,38.67,-27.22\nC,-27.23,38.65\n"
    with pytest.raises(LotrinhError, match="line 4: latitude and longitude are swapped"):
        await importers().file(saved(rows), Target(name="Angra"))
    with pytest.raises(LotrinhError, match=r"in TZ, not PT\. Are latitude and longitude swapped"):
        await importers().file(saved("name,lat,lng\nA,-7.9,38.0\n"), Target(name="Angra", country="PT"))
    with pytest.raises(LotrinhError, match=r"on the open sea\. Are latitude and longitude swapped"):
        await importers().file(saved(rows.replace("lat,lng", "lng,lat")), Target(name="Angra", country="PT"))
    assert (await catalog.atlas()).find("Angra") is None


async def test_a_mended_file_updates_its_places(importers, catalog, saved):
    assert (await importers().file(saved(CLEAN))).outcomes == {"sites added": 1}
    first = await found(catalog, "nha thu")
    assert (first.destination_id, first.province) == ("dest_hoi-an", "Quảng Nam")
    assert first.ticket_price == Money(Decimal(30000), "VND")
    assert (await importers().file(saved(CLEAN))).outcomes == {"sites unchanged": 1}

    report = await importers().file(saved(CLEAN.replace("15.88", "15.881")), Target(name="Hoi Ann"))

    mended = await found(catalog, "nha thu")
    assert (report.outcomes, report.created) == ({"sites updated": 1}, None)
    assert (mended.id, mended.location) == (first.id, Coordinates(15.881, 108.325))


async def test_a_place_on_an_island_is_reached_by_boat(importers, catalog, saved):
    island = await found(catalog, "Cù Lao Chàm")
    await importers().file(saved(f"name,lat,lng\nMiếu Thử,{island.location.lat + 0.004},{island.location.lng}"))
    assert (await found(catalog, "Miếu Thử")).pier == island.pier is not None
