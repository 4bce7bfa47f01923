import asyncio
from dataclasses import replace
from datetime import date

import pypdfium2
import pytest

from adapters.exports.formats import EXPORTERS
from adapters.exports.pins import DAY_COLOURS
from domain.exports.model import ExportFormat, left_out_names
from domain.geo import Coordinates, Place
from domain.i18n import Language
from domain.itinerary.empty_plan import empty_plan
from domain.itinerary.stops import Transfer
from domain.planner.planner import Planner
from domain.requests.model import RequestFields
from domain.weather.forecasts import Forecasts
from lotrinh.web.graphiql import STATIC
from tests.adapters.exports.editions import AWKWARD, edition_of
from tests.adapters.exports.readers import events_of, geojson_of, gpx_of, html_of, pages_of, squeezed
from tests.plans_by_hand import FIRST_DAY, day_of, plan_of, stop


def export(edition, suffix):
    return EXPORTERS[ExportFormat(suffix)].write(edition)


@pytest.fixture(scope="module")
def journey(bundled_catalog):
    """A real plan, packed, with a transfer."""

    async def plan():
        planner = Planner(bundled_catalog, Forecasts())
        fields = RequestFields(text="5 ngày Hà Nội và Sa Pa, lịch dày", start_date=FIRST_DAY)
        plan = await planner.plan(await planner.understand(fields))
        return edition_of(plan, language=Language.VI, site_names=await left_out_names(bundled_catalog, plan))

    edition = asyncio.run(plan())
    assert any(isinstance(stop, Transfer) for day in edition.plan.days for stop in day.stops)
    return edition


@pytest.fixture(scope="module")
def awkward():
    lodging = Place(AWKWARD, Coordinates(16.47, 107.6))
    days = day_of(stop("a", 8, name=AWKWARD, note=AWKWARD), overnight=lodging), day_of(day=1)
    far = day_of(stop("b", 9, 2, location=Coordinates(16.5, 107.5)), day=2)
    return edition_of(plan_of(*days, far), title=AWKWARD)


def test_the_pdf_has_a_cover_and_then_a_page_for_each_day(journey):
    pages, days = pages_of(export(journey, "pdf")), journey.plan.days
    assert len(pages) == 1 + len(days)
    for number, (page, day) in enumerate(zip(pages[1:], days, strict=True), 1):
        assert page.startswith(f"Ngày {number}") and squeezed(day.title) in squeezed(page)
        assert [stop.name for stop in day.stops if squeezed(stop.name) not in squeezed(page)] == []
    assert all(squeezed(name.vi) in squeezed(pages[0]) for name in journey.site_names.values())


def test_the_pdf_draws_vietnamese_and_cjk_with_real_glyphs():
    def drawn(title):
        with pypdfium2.PdfDocument(export(edition_of(plan_of(day_of()), title=title), "pdf")) as document:
            return bytes(document[0].render(scale=0.5).buffer)

    letters = "ệỡữ上海臺駅あカ서울"
    assert len({drawn(letter) for letter in letters}) == len(letters)  # a missing glyph is always the same box


def test_the_html_holds_every_stop_and_asks_for_nothing(journey):
    page = html_of(export(journey, "html"))
    assert [h3.text for h3 in page.iter("h3")] == [stop.name for day in journey.plan.days for stop in day.stops]
    addresses = [element.get(name) for element in page.iter() for name in ("src", "href") if element.get(name)]
    assert addresses == ["data:,"]
    assert "url(" not in page.find("head/style").text
    assert page.findall(".//{http://www.w3.org/2000/svg}polyline")


def test_gpx_and_geojson_put_each_visit_and_route_in_its_place(journey):
    gpx, features = gpx_of(export(journey, "gpx")), geojson_of(export(journey, "geojson")).features
    waypoints = {point.name: point for point in gpx.waypoints}
    points = {feature.properties["name"]: feature.geometry.coordinates for feature in features}
    for visit in (visit for day in journey.plan.days for visit in day.visits):
        expected, waypoint = pytest.approx([visit.location.lng, visit.location.lat]), waypoints[visit.name]
        assert ([waypoint.longitude, waypoint.latitude], points[visit.name]) == (expected, expected)
        assert waypoint.time == visit.starts_at
    lengths = [len(day.path) for day in journey.plan.days]
    assert [track.get_points_no() for track in gpx.tracks] == lengths
    assert [len(f.geometry.coordinates) for f in features if f.geometry.type == "LineString"] == lengths


def test_text_stays_text_in_every_format(awkward):
    page = html_of(export(awkward, "html"))
    assert [page.find(f".//{tag}").text for tag in ("title", "h1", "h3")] == [AWKWARD] * 3
    assert page.findall(".//script") == []
    assert all(squeezed(AWKWARD) in squeezed(text) for text in pages_of(export(awkward, "pdf"))[:2])
    assert events_of(export(awkward, "ics"))[AWKWARD].description.value.startswith(AWKWARD)
    gpx, collection = gpx_of(export(awkward, "gpx")), geojson_of(export(awkward, "geojson"))
    assert [gpx.name, gpx.waypoints[0].name] == [AWKWARD] * 2
    assert [collection["name"], collection.features[0].properties["name"]] == [AWKWARD] * 2


def test_a_code_point_that_xml_forbids_spoils_no_file(awkward):
    days = [replace(day, overnight=Place("a\uffffb", Coordinates(16.4, 107.4))) for day in awkward.plan.days]
    edition = edition_of(plan_of(*days), title="a\uffffb")
    assert gpx_of(export(edition, "gpx")).name == "a\ufffdb"
    assert pages_of(export(edition, "pdf"))


def test_an_empty_year_is_one_page():
    edition = edition_of(empty_plan("Sabbatical", date(2032, 1, 1), date(2032, 12, 31), "Europe/Berlin"))
    [page] = pages_of(export(edition, "pdf"))
    assert "Days 1–366" in page
    assert len(html_of(export(edition, "html")).findall(".//section")) == 1
    assert list(events_of(export(edition, "ics"))) == ["Sabbatical"]
    assert gpx_of(export(edition, "gpx")).waypoints == geojson_of(export(edition, "geojson")).features == []


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("3 ngày ở Huế", "3-ngày-ở-Huế.pdf"),
        ('../a\r\nb"; $(c)\u202e.exe', "a-b-c-exe.pdf"),
        ("../..", "trip.pdf"),
        ("CON", "trip.pdf"),
        ("海" * 200, "海" * 60 + ".pdf"),
    ],
)
def test_a_file_is_named_by_the_words_of_its_title(title, name):
    assert edition_of(plan_of(day_of()), title=title).filename(ExportFormat.PDF) == name


def test_a_day_has_the_same_colour_on_paper_as_on_the_page():
    styles = (STATIC / "page" / "base.css").read_text()
    assert all(f"--day-{number}: light-dark({colour}," in styles for number, colour in enumerate(DAY_COLOURS, 1))
