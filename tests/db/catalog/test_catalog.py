import asyncio
from dataclasses import replace

from sqlalchemy import event

from adapters.catalog_files import read_bundled
from db.catalog import snapshot
from db.catalog.edits import load_if_changed
from db.catalog.repository import PostgresCatalog
from domain.catalog.filters import PlaceFilter
from domain.pagination import PageRequest


async def test_it_holds_what_the_files_hold(database, bundled_catalog):
    catalog = PostgresCatalog(database)
    atlas, expected = await catalog.atlas(), await bundled_catalog.atlas()

    assert list(atlas.destinations.items()) == list(expected.destinations.items())
    assert atlas.site_names == expected.site_names
    assert await catalog.sites_in(atlas.towns) == await bundled_catalog.sites_in(atlas.towns)
    assert await catalog.restaurants_in(atlas.towns) == await bundled_catalog.restaurants_in(atlas.towns)


async def test_a_warm_catalog_asks_only_for_its_revision(database):
    catalog, statements = PostgresCatalog(database), []
    atlas, sites = await catalog.atlas(), await catalog.sites_in(["town_hue"])
    page, named = await catalog.list_sites(PlaceFilter(), PageRequest(20)), await catalog.sites(["site_my-son"])
    event.listen(database.engine.sync_engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    assert await catalog.atlas() is atlas
    assert await catalog.sites_in(["town_hue"]) == sites
    assert await catalog.list_sites(PlaceFilter(), PageRequest(20)) == page
    assert statements
    assert all("FROM catalog_state" in statement for statement in statements)

    statements.clear()
    assert await asyncio.gather(*(catalog.sites(["site_my-son"]) for _ in range(50))) == [named] * 50
    assert len(statements) == 1


async def test_a_full_cache_forgets_towns_but_answers_whole(database, bundled_catalog, monkeypatch):
    catalog, towns = PostgresCatalog(database), ["town_ha-noi", "town_hue", "town_hoi-an"]
    room = len(await bundled_catalog.sites_in(towns))  # a little too small, since each town counts too
    monkeypatch.setattr(snapshot, "MOST_BY_TOWN", room)

    for _ in range(2):
        assert await catalog.sites_in(towns) == await bundled_catalog.sites_in(towns)
        assert len(catalog._snapshot.sites_by_town) == 2


async def test_replicas_load_changed_files_once_and_what_was_removed_stays_readable(database):
    catalog, bundled, reads = PostgresCatalog(database), read_bundled(), []
    before = await catalog.atlas()
    await catalog.sites_in(["town_hoi-an"])
    await catalog.sites(["site_my-son"])
    listed = await catalog.list_sites(PlaceFilter(), PageRequest(20))

    def read():
        reads.append(1)
        sites = tuple(site for site in bundled.sites if site.id != "site_my-son")
        destinations = tuple(place for place in bundled.destinations if place.id != "dest_hoi-an")
        return replace(bundled, sites=sites, destinations=destinations)

    await asyncio.gather(*(load_if_changed(database, "changed", read) for _ in range(4)))

    atlas = await catalog.atlas()
    assert reads == [1]
    assert atlas is not before
    assert atlas.find("dest_hoi-an") is None
    assert (await catalog.destinations(["dest_hoi-an"]))["dest_hoi-an"].name.vi == "Hội An"
    assert (await catalog.sites(["site_my-son"]))["site_my-son"].removed
    assert (await catalog.list_sites(PlaceFilter(), PageRequest(20))).total == listed.total - 1
    found = await catalog.list_sites(PlaceFilter(search="Thánh địa Mỹ Sơn"), PageRequest(100))
    assert "site_my-son" not in {site.id for site in (*found.items, *await catalog.sites_in(["town_hoi-an"]))}

    await load_if_changed(database, "changed back", read_bundled)
    assert not (await catalog.sites(["site_my-son"]))["site_my-son"].removed
