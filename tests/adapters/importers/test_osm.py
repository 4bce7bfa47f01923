import json
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from urllib.parse import parse_qs

import osmium
import pytest
from osmium.osm.mutable import Node, Relation, Way
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse

from adapters.catalog_files import read_bundled
from adapters.importers.locales import locale_at
from db.catalog.edits import load_if_changed
from domain.catalog.filters import PlaceFilter
from domain.catalog.imports.destinations import Target
from domain.errors import LotrinhError
from domain.geo import Coordinates
from domain.money import Money
from domain.pagination import PageRequest


def node(id, lat, lon, **tags):
    return {"type": "node", "id": id, "lat": lat, "lon": lon, "tags": tags}


# Made-up places in Angra do Heroísmo, a town that is not bundled.
ANGRA = [
    *(
        node(
            n,
            38.66 + n / 500,
            -27.22,
            tourism="museum",
            name=f"Museu {n}",
            charge="12 EUR",
            opening_hours="09:00-18:00",
        )
        for n in range(1, 5)
    ),
    node(5, 38.663, -27.215, historic="castle", name="Castelo Velho", fee="no", wikidata="Q5"),
    node(6, 38.662, -27.219, amenity="restaurant", name="Tasca Um", opening_hours="11:00-23:00"),
    node(7, 38.664, -27.218, amenity="restaurant", name="Tasca Dois"),
]
TOWNS = [
    node(9, -23.0, -44.3, name="Angra", population="9,000"),
    node(8, 38.66, -27.22, name="Angra do Heroísmo", population="35402"),
]


@pytest.fixture
def reply(tmp_path):
    def save(elements, **more):
        (tmp_path / "reply.json").write_text(json.dumps({"elements": elements, **more}))
        return tmp_path / "reply.json"

    return save


@pytest.fixture
def extract(tmp_path):
    """In Huế: a park as an outline of two ways, and a museum as both a point and an outline."""
    corners = [(107.60, 16.40), (107.602, 16.40), (107.602, 16.402), (107.60, 16.402)]
    museum = {"tourism": "museum", "name": "Bảo tàng Thử", "opening_hours": "Tu-Su 08:00-17:00"}
    park = {"type": "multipolygon", "leisure": "park", "name": "Công viên Thử", "name:en": "Trial Park"}
    with osmium.SimpleWriter(str(tmp_path / "hue.osm.pbf")) as writer:
        for id, corner in enumerate(corners, start=1):
            writer.add_node(Node(id=id, location=corner))
        points = [
            {"tourism": "museum", "name": "Bao tang Thu"},
            {"amenity": "restaurant", "name": "Quán Thử", "cuisine": "noodle;vietnamese", "opening_hours": "ask"},
            {"amenity": "cafe", "name": "Cà phê Thử"},
            {"amenity": "restaurant"},
            {"amenity": "bank", "name": "Ngân hàng"},
        ]
        for id, tags in enumerate(points, start=5):
            writer.add_node(Node(id=id, location=(107.601, 16.401), tags=tags))
        writer.add_way(Way(id=1, nodes=[1, 2, 3]))
        writer.add_way(Way(id=2, nodes=[3, 4, 1]))
        writer.add_way(Way(id=3, nodes=[1, 2, 3, 1], tags=museum))
        writer.add_relation(Relation(id=1, members=[("w", 1, "outer"), ("w", 2, "outer")], tags=park))
    return tmp_path / "hue.osm.pbf"


async def test_an_extract_gives_points_and_outlines_once(importers, catalog, extract):
    report = await importers().osm_file(extract)

    assert report.outcomes == {"sites added": 2, "sites merged": 1, "restaurants added": 1}
    assert report.skipped == {"a café or bar, not a place for a meal": ["node/7"], "no name": ["node/8"]}
    museum, park = (site for site in await catalog.sites_in(["town_hue"]) if site.id.startswith("site_osm"))
    assert (museum.opening_hours, museum.province, museum.checked_against) == (
        "Tu-Su 08:00-17:00",
        "Thừa Thiên Huế",
        None,
    )
    assert (park.id, park.name.en, park.location) == ("site_osm-relation-1", "Trial Park", Coordinates(16.401, 107.601))
    restaurant = (await catalog.restaurants_in(["town_hue"]))[-1]
    assert (restaurant.specialties, restaurant.opening_hours) == (("noodle", "vietnamese"), None)

    atlas, again = await catalog.atlas(), await importers().osm_file(extract)
    assert again.outcomes == {"sites unchanged": 2, "sites merged": 1, "restaurants unchanged": 1}
    assert await catalog.atlas() is atlas


async def test_a_broken_source_imports_nothing(importers, catalog, extract, reply):
    atlas = await catalog.atlas()
    extract.write_bytes(extract.read_bytes()[:-20])

    for path, cause in [
        (extract, "cannot be read as an OpenStreetMap extract"),
        (reply(ANGRA), "--destination creates"),
    ]:
        with pytest.raises(LotrinhError, match=cause):
            await importers().osm_file(path)
    with pytest.raises(LotrinhError, match="incomplete"):
        await importers().osm_file(reply(ANGRA, remark="runtime error: Query timed out"), Target(name="Angra"))
    assert await catalog.atlas() is atlas


async def test_curated_facts_win_and_imports_outlive_a_reload(importers, catalog, database, reply):
    curated = next(s for s in read_bundled().sites if s.opening_hours and not (s.url or s.checked_against))
    at = curated.location
    tags = {"name": curated.name.vi.upper(), "opening_hours": "03:00-04:00", "website": "example.org"}
    elements = [
        node(1, at.lat + 0.001, at.lng, tourism="museum", **tags),
        node(2, 16.4, 107.6, tourism="zoo", name="Z"),
    ]

    report = await importers().osm_file(reply(elements))
    await load_if_changed(database, "changed", read_bundled)

    sites = await catalog.sites([curated.id, "site_osm-node-1", "site_osm-node-2"])
    assert report.outcomes == {"sites merged": 1, "sites added": 1}
    assert sites.pop(curated.id) == replace(curated, url="https://example.org", checked_against="osm:node/1")
    assert [(id, site.removed) for id, site in sites.items()] == [("site_osm-node-2", False)]


async def test_a_town_is_found_by_name_despite_a_busy_server(importers, catalog, stand_in):
    asked = []

    async def overpass(scope, receive, send):
        request = Request(scope, receive)
        assert (request.url.path, request.headers["user-agent"][:8]) == ("/api/interpreter", "lotrinh/")
        asked.append(parse_qs((await request.body()).decode())["data"][0])
        answer = JSONResponse({"elements": ANGRA if "around:5000,38.66,-27.22" in asked[-1] else TOWNS})
        await (HTMLResponse("busy", 504, {"Retry-After": "0"}) if len(asked) == 1 else answer)(scope, receive, send)

    report = await importers(overpass_base_url=stand_in(overpass)).osm_place("Angra", 5)

    assert report.outcomes == {"sites added": 5, "restaurants added": 2}
    assert (await catalog.atlas()).require("angra do heroismo") == report.created
    assert (await catalog.sites(["site_osm-node-5"]))["site_osm-node-5"].ticket_price == Money(Decimal(0), "EUR")


async def test_nominatim_finds_the_town_when_it_is_set(importers, stand_in):
    results = [
        {"lat": "-23.0", "lon": "-44.3"},
        {"lat": "38.66", "lon": "-27.22", "namedetails": {"name": "Angra do Heroísmo"}},
    ]
    services = {"nominatim": JSONResponse(results), "overpass": JSONResponse({"elements": ANGRA})}
    urls = {f"{name}_base_url": stand_in(answer) for name, answer in services.items()}

    created = (await importers(**urls).osm_place("Angra, Portugal", 5, "PT")).created

    assert (created.id, created.aliases) == ("dest_angra-pt", ("Angra do Heroísmo",))
    with pytest.raises(LotrinhError, match="needs OVERPASS_BASE_URL"):
        await importers().osm_place("Angra", 5)


@pytest.mark.parametrize(
    ("lat", "lng", "locale"),
    [
        (21.03, 105.85, ("VN", "Asia/Ho_Chi_Minh", "VND")),
        (17.59, 106.28, ("VN", "Asia/Ho_Chi_Minh", "VND")),
        (18.36, 103.65, ("TH", "Asia/Bangkok", "THB")),
        (41.72, 44.79, ("GE", "Asia/Tbilisi", None)),
    ],
)
def test_locales(lat, lng, locale):
    found = locale_at(Coordinates(lat, lng))
    assert (found.country, found.time_zone, found.currency) == locale


async def test_open_at_asks_each_place_in_its_own_time_zone(importers, catalog, reply):
    in_hue = node(20, 16.4, 107.6, tourism="museum", name="Museu Huế", opening_hours="09:00-18:00")
    await importers().osm_file(reply(ANGRA), Target(name="Angra"))
    await importers().osm_file(reply([in_hue]))

    async def open_at(moment):
        wanted = PlaceFilter(search="museu", open_at=datetime.fromisoformat(moment))
        return {site.town_id for site in (await catalog.list_sites(wanted, PageRequest(100))).items if "osm" in site.id}

    assert await open_at("2040-07-03T03:00Z") == {"town_hue"}
    assert await open_at("2040-07-03T15:00Z") == {"town_angra-pt"}


async def test_a_name_in_another_script_is_found_by_a_part_of_it(importers, catalog, reply):
    await importers().osm_file(
        reply([node(1, 35.0, 135.7, tourism="museum", name="京都試験博物館")]), Target(name="京都")
    )
    (site,) = (await catalog.list_sites(PlaceFilter(search="試験"), PageRequest(5))).items
    assert site.id == "site_osm-node-1"


async def test_a_city_that_was_only_imported_is_planned_in_its_own_time_and_money(api, importers, reply):
    await importers().osm_file(reply(ANGRA), Target(name="Angra"))

    data = await api("""mutation {
      recommendTrip(input: {request: {destinations: ["Angra"], startDate: "2040-01-03"}}) {
      errors { message }
      trip { itinerary { cost { currency } days { stops { startsAt ... on Visit { site { id province } } } } } } } }""")

    assert data["recommendTrip"]["errors"] == []
    itinerary = data["recommendTrip"]["trip"]["itinerary"]
    stops = itinerary["days"][0]["stops"]
    assert itinerary["cost"] == {"currency": "EUR"}
    assert {stop["startsAt"][-6:] for stop in stops} == {"-01:00"}
    assert {"id": "site_osm-node-5", "province": None} in [stop.get("site") for stop in stops]
