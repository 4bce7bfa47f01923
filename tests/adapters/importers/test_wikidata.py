import json
from dataclasses import replace

import pytest
from starlette.responses import JSONResponse, Response

from adapters.catalog_files import read_bundled
from db.catalog.edits import load_if_changed
from domain.catalog.imports.destinations import Target
from domain.errors import LotrinhError
from domain.geo import Coordinates
from tests.adapters.importers.test_osm import ANGRA
from tests.stand_ins.service import StandIn

KM = 1 / 111.195  # in degrees of latitude


class Wikidata(StandIn):
    """Answers with the items whose Vietnamese label or ID the question holds."""

    def __init__(self, items):
        super().__init__()
        self.items = items

    def answer(self, request):
        question, rows = request.query_params["query"], []
        for id, name, at, wikis in self.items:
            row = {
                "item": f"http://www.wikidata.org/entity/{id}",
                "at": f"Point({at.lng} {at.lat})",
                "wikis": str(wikis),
            }
            rows += [row | {"name": name}] * (f'"{name}"@vi' in question) + [row] * (f"wd:{id} " in question)
        bindings = [{variable: {"type": "literal", "value": value} for variable, value in row.items()} for row in rows]
        return JSONResponse({"results": {"bindings": bindings}})


def north_of(site, km):
    return Coordinates(site.location.lat + km * KM, site.location.lng)


@pytest.fixture
def unchecked():
    """Sites of Huế that are approximate points."""
    sites = (site for site in read_bundled().sites if site.town_id == "town_hue" and not site.checked_against)
    return [site for site in sites if site.tags[0] in ("tomb", "pagoda", "museum") and not (site.layout or site.pier)]


async def test_positions_are_confirmed_or_corrected_for_good(importers, catalog, database, stand_in, unchecked):
    near, off, far, doubled = unchecked[:4]
    checked = next(s for s in read_bundled().sites if s.town_id == "town_hue" and s.checked_against and s.url)
    places = [(near, 0.1), (off, 2), (far, 40), (doubled, 1), (doubled, 2), (checked, 2)]
    items = [(f"Q{n}", site.name.vi, north_of(site, km), 50) for n, (site, km) in enumerate(places)]
    wikidata = importers(wikidata_base_url=stand_in(Wikidata(items)))

    report = await wikidata.wikidata("Huế")
    await load_if_changed(database, "changed", read_bundled)

    now = await catalog.sites([site.id for site, _ in places])
    assert (report.outcomes["positions confirmed"], report.outcomes["positions corrected"]) == (1, 1)
    assert report.skipped["several items have its name"] == [doubled.id]
    link = near.url or "https://www.wikidata.org/wiki/Q0"
    assert now[near.id] == replace(near, checked_against="wikidata:Q0", url=link)
    assert (now[off.id].location, now[off.id].checked_against) == (north_of(off, 2), "wikidata:Q1")
    assert [now[site.id] for site in (far, doubled, checked)] == [far, doubled, checked]
    assert set((await wikidata.wikidata("Huế")).outcomes) == {"sites unchanged"}

    by_hand = replace(off, location=north_of(off, -1))
    await load_if_changed(database, "mended", lambda: replace(read_bundled(), sites=(by_hand,)))
    assert (await catalog.sites([off.id]))[off.id].location == by_hand.location


async def test_an_imported_site_gains_prominence_by_its_item(importers, catalog, stand_in, tmp_path):
    (tmp_path / "reply.json").write_text(json.dumps({"elements": ANGRA}))
    await importers().osm_file(tmp_path / "reply.json", Target(name="Angra"))
    server = Wikidata([("Q5", "Lâu đài", Coordinates(38.6631, -27.215), 45)])

    await importers(wikidata_base_url=stand_in(server)).wikidata("Angra")

    castle = (await catalog.sites(["site_osm-node-5"]))["site_osm-node-5"]
    assert (castle.prominence, castle.checked_against) == (5, "wikidata:Q5")


async def test_a_reply_that_is_cut_off_changes_nothing(importers, catalog, stand_in, unchecked):
    server = Wikidata([(f"Q{n}", site.name.vi, site.location, 1) for n, site in enumerate(unchecked)])
    server.next_faults.extend([None, None, Response('{"results": {"bindings": [java.util.concurrent.TimeoutException')])
    atlas = await catalog.atlas()

    with pytest.raises(LotrinhError, match="Wikidata sent a reply that cannot be read"):
        await importers(wikidata_base_url=stand_in(server)).wikidata("Huế")

    assert await catalog.atlas() is atlas
