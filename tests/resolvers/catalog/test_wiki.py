from dataclasses import replace

import pytest
from starlette.responses import HTMLResponse, JSONResponse, Response

from adapters.outside.retries import RetryPolicy
from domain.i18n import Language
from tests.resolvers.trips.calls import statements_on
from tests.stand_ins.service import HANG
from tests.stand_ins.wikimedia import Wikimedia

FIELDS = """id name images { url pageUrl author licence licenceUrl caption }
    vi: enrichedDescription { text title url licence notice { code } }
    en: enrichedDescription(language: EN) { text title url notice { code } }"""
VAN_MIEU, TOWER = "Temple of Literature, Hanoi", "Tháp Nhạn"


@pytest.fixture
def wiki():
    wiki = Wikimedia()
    wiki.article("en", VAN_MIEU, translations={"vi": "Văn Miếu – Quốc Tử Giám"})
    wiki.article("vi", "Văn Miếu – Quốc Tử Giám", lead="Khuê Văn Các.jpg")
    wiki.file("Khuê Văn Các.jpg")
    yield wiki
    wiki.released.set()


@pytest.fixture
def start(start_api, stand_in, wiki):
    url = stand_in(wiki)
    return lambda: start_api(wikipedia_base_url=url + "/{language}", commons_base_url=f"{url}/commons")


async def site(api, id):
    return (await api(f'{{ site(id: "site_{id}") {{ {FIELDS} }} }}'))["site"]


async def catalog_site(catalog, id):
    return (await catalog.sites([f"site_{id}"]))[f"site_{id}"]


def beside(place, km=0.1):
    return place.location.lat + km / 111, place.location.lng


async def test_a_sites_url_gives_its_article_in_both_languages_and_a_credited_picture(start):
    found = await site(await start(), "van-mieu")
    assert (found["en"]["title"], found["en"]["text"]) == (VAN_MIEU, f"en: {VAN_MIEU}\n\nMore.")
    assert found["vi"]["url"] == "https://vi.example/wiki/Văn_Miếu_–_Quốc_Tử_Giám"
    assert (found["vi"]["licence"], found["vi"]["notice"]) == ("CC BY-SA 4.0", None)
    [image] = found["images"]
    assert (image["author"], image["licence"]) == ("Lan & Minh", "CC BY-SA 4.0")
    assert image["url"] == "https://thumb.example/960px-File:Khuê Văn Các.jpg"


async def test_without_a_url_the_name_and_the_position_must_both_agree(start, wiki, bundled_catalog):
    ids = ["thap-nhan", "chua-bo-da", "chua-dau", "den-do", "chua-but-thap", "chua-phat-tich", "bach-dinh", "eo-gio"]
    right, qualified, far, unplaced, absorbed, section, listing, widened = sites = [
        await catalog_site(bundled_catalog, id) for id in ids
    ]
    wiki.article("vi", right.name.vi, beside(right), translations={"en": "Nhạn Tower"})
    wiki.article("en", "Nhạn Tower")
    wiki.article("vi", f"{qualified.name.vi} (Bắc Giang)", beside(qualified))
    wiki.article("vi", far.name.vi, beside(far, km=3))
    wiki.article("vi", unplaced.name.vi)
    wiki.article("vi", "Thuận Thành", beside(absorbed))
    wiki.article("vi", f"{section.name.vi} (xã)", beside(section))
    wiki.article("vi", listing.name.vi, beside(listing), disambiguation=True)
    wiki.article("vi", widened.name.vi, beside(widened), translations={"en": "Windy Strait"})
    wiki.redirects["vi", absorbed.name.vi] = "Thuận Thành"
    wiki.redirects["vi", section.name.vi] = f"{section.name.vi} (xã)#Chùa"
    wiki.redirects["en", "Windy Strait"] = "Quy Nhon"
    api = await start()
    found = [await site(api, id) for id in ids]
    assert [one["vi"]["title"] for one in found] == [TOWER, "Chùa Bổ Đà (Bắc Giang)", *[None] * 5, widened.name.vi]
    assert [one["en"]["title"] for one in found] == ["Nhạn Tower", *[None] * 7]
    assert (found[2]["vi"]["text"], found[2]["vi"]["notice"]) == (sites[2].description.vi, {"code": "NO_ARTICLE"})
    assert found[2]["images"] == []


@pytest.mark.parametrize(
    ("url", "title"),
    [
        ("https://www.wikidata.org/wiki/Q7", TOWER),
        ("https://www.wikidata.org/wiki/Q8", None),
        ("https://vi.m.wikipedia.org/wiki/th%C3%A1p_Nh%E1%BA%A1n", TOWER),
        ("https://vi.wikipedia.org/wiki/Tháp_Nhạn#Lịch_sử", None),
        ("https://vi.wikipedia.org/wiki/A|Tháp_Nhạn", None),
        ("https://example.org/wiki/Tháp_Nhạn", None),
    ],
)
async def test_the_urls_that_imports_bring(start, wiki, bundled_catalog, url, title):
    wiki.article("vi", TOWER, item="Q7")
    place = replace(await catalog_site(bundled_catalog, "thap-nhan"), url=url)
    [found] = await (await start()).services.catalog.encyclopedia.articles([place], Language.VI)
    assert getattr(found, "title", None) == title


async def test_only_photographs_of_the_site_that_can_be_credited_are_shown(start, wiki):
    files = ["Confucius.jpg", "Temple of Literature map.svg", *(f"TempleOfLiterature{n}.JPG" for n in range(9))]
    wiki.article("vi", "Văn Miếu – Quốc Tử Giám", files=files)
    for name in files:
        wiki.file(name)
    wiki.file(files[2], Artist=None)
    wiki.file(files[3], LicenseShortName=None)
    wiki.file(files[4], Artist=None, AttributionRequired="false", LicenseShortName="CC0", LicenseUrl="see below")
    wiki.file(
        files[5], Artist='An<span style="display: none;">An</span>', ImageDescription="<p>A gate</p>at <b>dawn</b>"
    )
    free, credited = (await site(await start(), "van-mieu"))["images"]
    assert (free["author"], free["licence"], free["licenceUrl"]) == (None, "CC0", None)
    assert (credited["author"], credited["caption"]) == ("An", "A gate at dawn")


async def test_a_hundred_sites_take_few_calls_and_then_none(start, wiki, bundled_catalog, database):
    api, query = await start(), f"{{ sites(first: 100) {{ nodes {{ {FIELDS} }} }} }}"
    ids = [node["id"] for node in (await api("{ sites(first: 100) { nodes { id } } }"))["sites"]["nodes"]]
    for place in (await bundled_catalog.sites(ids)).values():
        photos = [f"{place.name.vi} {n}.jpg" for n in range(4)]
        item = (place.url or "").rpartition("/")[2]
        files = [f"Icon {n}.svg" for n in range(26)] + photos
        wiki.article("vi", place.name.vi, beside(place), item=item, files=files, translations={"en": place.name.en})
        wiki.article("en", place.name.en, beside(place), item=item)
        for photo in photos:
            wiki.file(photo)
    del wiki.pages["en", VAN_MIEU]
    first = (await api(query))["sites"]["nodes"]
    assert all(node["vi"]["url"] and node["en"]["url"] and len(node["images"]) == 4 for node in first)
    calls = len(wiki.calls)
    assert calls <= 35
    with statements_on(database) as statements:
        assert await site(api, ids[57].removeprefix("site_")) == first[57]
    assert not any("service_replies" in statement for statement in statements)
    assert (await (await start())(query))["sites"]["nodes"] == first  # another replica
    assert len(wiki.calls) == calls


@pytest.mark.parametrize(
    "fault",
    [
        HANG,
        HTMLResponse("<h1>Wikimedia Error</h1>", 503),
        Response(status_code=429, headers={"Retry-After": "60"}),
        JSONResponse({"error": {"code": "maxlag", "info": "Waiting for a database server"}}),
        Response('{"query": {"pages": [{"ti'),
        JSONResponse({"query": {"pages": {"1": {}}}}),
    ],
)
async def test_a_failing_service_leaves_the_rest_whole(start, wiki, fault, monkeypatch):
    monkeypatch.setattr("lotrinh.wiring.catalog.WIKIS", RetryPolicy(seconds=0.3))
    wiki.fault = fault
    found = await site(await start(), "van-mieu")
    assert (found["images"], found["vi"]["notice"]) == (None, {"code": "WIKIPEDIA_UNAVAILABLE"})
    assert found["name"] and found["vi"]["text"] and found["vi"]["url"] is None


async def test_one_service_fails_alone_and_its_failure_is_not_kept(start, wiki):
    wiki.broken["commons"] = JSONResponse({"error": {"code": "maxlag"}})
    found = await site(await start(), "van-mieu")
    assert (found["images"], found["en"]["title"]) == (None, VAN_MIEU)
    wiki.broken.clear()
    assert len((await site(await start(), "van-mieu"))["images"]) == 1


async def test_with_public_services_off_it_says_so(api):
    found = await site(api, "van-mieu")
    assert (found["images"], found["en"]["notice"]) == (None, {"code": "WIKIPEDIA_OFF"})
