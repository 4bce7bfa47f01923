import unicodedata
from datetime import datetime

from sqlalchemy import event

from adapters.catalog_files import read_bundled
from domain.catalog.hours import is_open_at
from domain.catalog.site import Category
from domain.geo import Coordinates

SITES = """query($filter: SiteFilter, $first: Int = 100, $after: String) {
  sites(filter: $filter, first: $first, after: $after) {
    totalCount nodes { id } pageInfo { hasNextPage endCursor } } }"""
LAKE = Coordinates(21.0287, 105.8524)
NEAR_THE_LAKE = {"location": {"lat": LAKE.lat, "lng": LAKE.lng}, "radiusKm": 2}


async def listed(api, filter, first=100):
    """Every page."""
    ids, after = [], None
    while True:
        page = (await api(SITES, filter=filter, first=first, after=after))["sites"]
        ids += [node["id"] for node in page["nodes"]]
        if not page["pageInfo"]["hasNextPage"]:
            assert len(set(ids)) == len(ids) == page["totalCount"]
            return ids
        after = page["pageInfo"]["endCursor"]


def sites_where(holds):
    return [site.id for site in sorted(read_bundled().sites, key=lambda s: (-s.prominence, s.id)) if holds(site)]


async def test_any_spelling_puts_the_right_site_first(api):
    spellings = {
        "site_van-mieu": ["van mieu", "Temple of Literature", "VĂN MIẾU", "vanmieu", "templ of litrature"],
        "site_chua-thien-mu": ["chua thien mu", "thien mu pagod", unicodedata.normalize("NFD", "Chùa Thiên Mụ")],
        "site_nha-tu-hoa-lo": ["Hoả Lò", "Hỏa Lò", " hoa  lo "],
        "site_dai-noi-hue": ["dai noi", "Ðại Nội Huế"],
        "site_my-son": ["my son", "myson"],
        "site_cho-sa-pa": ["sapa market", "cho sapa"],
    }
    for id, searches in spellings.items():
        for search in searches:
            assert (await api(SITES, filter={"search": search}, first=1))["sites"]["nodes"] == [{"id": id}], search
    assert "son-my" in (await listed(api, {"search": "son my"}))[0]
    assert (await listed(api, {"search": "sapa"}))[0] in sites_where(lambda site: site.town_id == "town_sa-pa")
    assert await listed(api, {"search": "%_"}) == await listed(api, {"search": "zzqqxx"}) == []


async def test_each_filter_gives_exactly_its_sites_across_pages(api):
    box = {"southWest": {"lat": 16, "lng": 107}, "northEast": {"lat": 17, "lng": 108}}
    cases = [
        ({"destinations": ["hue", "dest_hoi-an"], "search": " "}, lambda s: s.town_id in ("town_hue", "town_hoi-an")),
        ({"currentProvince": "tp da nang"}, lambda s: s.province in ("Đà Nẵng", "Quảng Nam")),
        ({"currentProvince": "Huế"}, lambda s: s.province == "Thừa Thiên Huế"),
        ({"currentProvince": "dest_lam-dong-2025"}, lambda s: s.current_province == "Lâm Đồng"),
        ({"categories": ["UNESCO", "MUSEUM"]}, lambda s: {Category.UNESCO, Category.MUSEUM} & set(s.categories)),
        ({"within": box}, lambda s: 16 <= s.location.lat <= 17 and 107 <= s.location.lng <= 108),
        ({"openAt": "2027-03-01T05:30:00Z"}, lambda s: is_open_at(s, datetime.fromisoformat("2027-03-01T12:30"), "VN")),
        ({"openAt": "2027-02-06T09:00:00"}, lambda s: is_open_at(s, datetime.fromisoformat("2027-02-06T09:00"), "VN")),
    ]
    for filter, holds in cases:
        assert await listed(api, filter, first=45) == sites_where(holds) != [], filter
    assert await listed(api, {"search": "bao tang"}, first=30) == await listed(api, {"search": "bao tang"})


async def test_near_lists_the_nearest_first(api):
    km = {site.id: site.location.km_to(LAKE) for site in read_bundled().sites}

    ids = await listed(api, {"near": NEAR_THE_LAKE}, first=7)

    assert set(ids) == {id for id in km if km[id] <= 2}
    assert [round(1000 * km[id]) for id in ids] == sorted(round(1000 * km[id]) for id in ids)


async def test_bad_arguments_are_refused_with_their_cause(api):
    cursor = (await api(SITES, first=1))["sites"]["pageInfo"]["endCursor"]
    upside_down = {"southWest": {"lat": 17, "lng": 107}, "northEast": {"lat": 16, "lng": 108}}
    cases = [
        ({"after": "rubbish!é"}, "INVALID", "cannot go on"),
        ({"after": cursor, "filter": {"search": "chua"}}, "INVALID", "filter has changed"),
        ({"first": 101}, "TOO_LARGE", "0 to 100"),
        ({"filter": {"search": "a" * 201}}, "TOO_LARGE", "200 characters"),
        ({"filter": {"destinations": ["Hoi Ann"]}}, "UNKNOWN_DESTINATION", "Did you mean Hoi An?"),
        ({"filter": {"currentProvince": "Quảng Nam"}}, "UNKNOWN_DESTINATION", "part of Đà Nẵng"),
        ({"filter": {"near": NEAR_THE_LAKE | {"radiusKm": -1}}}, "INVALID", "A radius"),
        ({"filter": {"near": NEAR_THE_LAKE | {"location": {"lat": 105, "lng": 21}}}}, "INVALID", "-90 to 90"),
        ({"filter": {"within": upside_down}}, "INVALID", "north of"),
        ({"filter": {"openAt": "9999-12-31T23:00:00Z"}}, "INVALID", "1970 to 2099"),
    ]
    for variables, code, words in cases:
        (error,) = (await api.raw(SITES, **variables))["errors"]
        assert (error["extensions"]["code"], words in error["message"]) == (code, True), error


async def test_restaurants_and_destinations_are_found_too(api):
    data = await api("""{
      restaurants(filter: {search: "cao lau", destinations: ["Hội An"]}, first: 1) { nodes { specialties town { id } } }
      destinations(filter: {search: "tp hue", country: "vn"}, first: 1) {
        nodes { id timeZone currency dishes gateways { code } climate { month } } }
      provinces: destinations(filter: {kind: PROVINCE}, first: 0) { totalCount }
    }""")

    (restaurant,), (hue,) = data["restaurants"]["nodes"], data["destinations"]["nodes"]
    assert "cao lầu" in restaurant["specialties"]
    assert (hue["id"], hue["timeZone"], hue["currency"]) == ("dest_hue", "Asia/Ho_Chi_Minh", "VND")
    assert {"code": "HUI"} in hue["gateways"]
    assert len(hue["climate"]) == 12
    assert data["provinces"]["totalCount"] == 63 + 34


async def test_a_site_and_nodes_by_id(api):
    data = await api("""{
      site(id: "site_pho-co-hoi-an") {
        name en: name(language: EN) province currentProvince destination { id } layout
        festivals { nextDate(onOrAfter: "2027-01-01") } parts { id partOf { id } } }
      rest: node(id: "rest_xoi-yen") { __typename }
      dest: node(id: "dest_mien-tay") { ... on Destination { kind } }
      none: node(id: "site_nowhere") { id }
    }""")

    site = data.pop("site")
    assert {"id": "site_chua-cau", "partOf": {"id": "site_pho-co-hoi-an"}} in site.pop("parts")
    assert site == {
        "name": "Phố cổ Hội An",
        "en": "Hoi An Ancient Town",
        "province": "Quảng Nam",
        "currentProvince": "Đà Nẵng",
        "destination": {"id": "dest_hoi-an"},
        "layout": "WALKABLE",
        "festivals": [{"nextDate": "2027-02-20"}],
    }
    assert data == {"rest": {"__typename": "Restaurant"}, "dest": {"kind": "REGION"}, "none": None}
    assert await api.services.catalog.catalog.sites(["site_\0", "site_\ud800"]) == {}


async def test_statements_do_not_grow_with_the_page(api, database):
    query = """query($first: Int) { sites(first: $first, filter: {categories: [UNESCO]}) {
      nodes { destination { id } town { id } partOf { id } parts { id } } } }"""
    statements, counts = [], []
    event.listen(database.engine.sync_engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    for first in (1, 25, 100):
        statements.clear()
        await api(query, first=first)
        counts.append(len(statements))

    assert counts[1] == counts[2]
