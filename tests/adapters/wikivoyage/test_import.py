import bz2
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from adapters.wikivoyage.files import pages_in
from adapters.wikivoyage.guides import guide_of
from adapters.wikivoyage.hours import hours_in
from db.catalog.repository import PostgresCatalog
from domain.errors import LotrinhError
from lotrinh.wiring.wikivoyage import import_guides
from tests.support.api import changed

VIENNA = Path(__file__).with_name("Vienna.wikitext")
WIKITEXT = VIENNA.read_text()
ELSEWHERE = WIKITEXT.replace("=48.", "=38.").replace("|48.", "|38.").replace("16.3", "-77.3")


@pytest.fixture
def database_url(indexed_database_url):
    return indexed_database_url


@pytest.fixture
def run_import(settings, database):
    def run(*sources, keep=True, **overrides):
        how = {"edition": "en", "target": None, "track": lambda items, _: items, "keep": keep}
        return import_guides(changed(settings, **overrides), database, sources, **how)

    return run


async def test_a_guide_becomes_credited_passages_and_sites_that_can_be_planned(run_import, api):
    await run_import(VIENNA, keep=False)
    first, again = await run_import(VIENNA), await run_import(VIENNA)

    assert first.outcomes == {"sites added": 2, "restaurants added": 1, "guides read": 1, "passages": 3}
    assert first.skipped == {
        "it has no position": ["Lost Tower"],
        "it lies more than 100 km from Vienna": ["Mistyped Tower"],
    }
    assert again.outcomes["sites unchanged"] == 2
    found = await api('{ passages(query: "teapot", destinations: ["Wien"]) { nodes { title section url credit } } }')
    assert found["passages"]["nodes"] == [
        {
            "title": "Vienna: See, Museums",
            "section": "SEE",
            "url": "https://en.wikivoyage.org/wiki/Vienna#Museums",
            "credit": "Wikivoyage contributors, CC BY-SA 4.0",
        }
    ]
    planned = await api(
        """mutation { recommendTrip(input: {request: {destinations: ["Vienna"], days: 1, startDate: "2031-03-04"}}) {
             trip { itinerary { days { stops { ... on Visit { site { name } } } } } } } }"""
    )
    assert "Teapot Museum" in str(planned)


async def test_a_dump_gives_our_destinations_but_not_their_namesakes(run_import, tmp_path):
    pages = {"Vienna/Old Town": WIKITEXT, "Vienna (Virginia)": ELSEWHERE, "Atlantis": WIKITEXT}
    body = "".join(
        f"<page><title>{title}</title><ns>0</ns><revision><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    dump, xml = (
        tmp_path / "dump.xml.bz2",
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{body}</mediawiki>',
    )
    dump.write_bytes(bz2.compress(xml[:-50].encode()))
    with pytest.raises(LotrinhError, match="damaged or cut short"):
        await run_import(dump)
    dump.write_bytes(bz2.compress(xml.encode()))

    report = await run_import(dump)

    assert (report.outcomes["guides read"], report.outcomes["sites added"]) == (1, 2)
    assert report.skipped["it is about another place of that name"] == ["Vienna (Virginia)"]


async def test_the_api_gives_a_new_town_with_its_districts(run_import, stand_in, database):
    pages = {
        "Exampleton": "==See==\nThe sights are in the districts.{{geo|38.2|-77.37}}",
        "Exampleton/North": ELSEWHERE,
    }

    async def answer(request):
        if prefix := request.query_params.get("apprefix"):
            return JSONResponse({"query": {"allpages": [{"title": each} for each in pages if each.startswith(prefix)]}})
        title = request.query_params["titles"]
        page = {"revisions": [{"slots": {"main": {"content": pages[title]}}}]} if title in pages else {"missing": True}
        return JSONResponse({"query": {"pages": [{"title": title, **page}]}})

    url = stand_in(Starlette(routes=[Route("/w/api.php", answer)]))
    with pytest.raises(LotrinhError, match="no guide called 'Nowhere'"):
        await run_import("Nowhere", wikivoyage_base_url=url)
    report = await run_import("Exampleton", wikivoyage_base_url=url)

    assert (report.created.id, report.outcomes["guides read"]) == ("dest_exampleton-us", 2)
    assert len(await PostgresCatalog(database).sites_in([report.created.base.id])) == 2


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_markup_becomes_plain_text_however_the_file_was_saved(tmp_path, encoding, newline):
    (tmp_path / "Vienna.txt").write_text(
        WIKITEXT.replace("caption]]", "caption]]\0"), encoding=encoding, newline=newline
    )
    guide = guide_of(*pages_in(tmp_path / "Vienna.txt", bool))
    museum = guide.batch.sites[0].place

    assert guide.chapters[0].text == "Vienna lies on the river Danube, 60 km from Bratislava."
    assert (museum.tags, museum.opening_hours, str(museum.ticket_price.amount)) == (
        ("museum",),
        "Tu-Su 10:00-18:00",
        "7.50",
    )


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("M-Sa 8:30AM-5PM, Su 9AM-noon", "Mo-Sa 08:30-17:00; Su 09:00-12:00"),
        ("F Sa 11:30–14:00, 18:00–00:00", "Fr,Sa 11:30-14:00,18:00-24:00"),
        ("24 hours daily", "24/7"),
        ("9-5", None),
        ("10:00-5:00", None),
        ("Apr-Oct 09:00-17:00", None),
        ("09:00-17:00, closed in winter", None),
    ],
)
def test_hours_are_read_whole_or_not_at_all(written, read):
    assert hours_in(written) == read
