import asyncio
import re

import pytest
from playwright.async_api import expect
from starlette.responses import Response

from domain.geo import Coordinates
from lotrinh.web.graphiql import STATIC
from lotrinh.web.pages import page_routes, tiles_of
from tests.adapters.exports.editions import AWKWARD
from tests.lotrinh.page.conftest import PHONE
from tests.plans_by_hand import day_of, plan_of, stop
from tests.resolvers.trips.calls import mutate, read, rename, saved_trip, share
from tests.resolvers.trips.planned import planned_trip
from tests.support.api import changed

TILE = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>'


@pytest.fixture
async def shared(api, owner, url):
    async def link(trip, role="VIEWER"):
        return f"{url}/trip#{(await share(api, owner, trip, role))['token']}"

    return link


async def test_a_hand_made_year_shows_its_text_as_text_and_its_own_clock(api, owner, shared, new_tab):
    stops = [stop("a", 8, 200, name=AWKWARD, note=AWKWARD), stop("b", 23, 200, location=Coordinates(16.5, 107.5))]
    trip = await saved_trip(api, owner, plan_of(*(day_of(*stops * (n == 200), day=n) for n in range(366))))
    await rename(api, owner, trip, AWKWARD)
    tab = await new_tab(viewport=PHONE, timezone_id="America/Los_Angeles")
    await tab.page.goto(await shared(trip))
    await expect(tab.page.locator(".day h2 span")).to_have_text(["Days 1–200", "Day 201", "Days 202–366"])
    for selector in ("h1", ".stop h3", ".stop .text", ".marker .name"):
        assert await tab.page.locator(selector).first.text_content() == AWKWARD
    await expect(tab.page.locator(".times")).to_have_text(["08:00 – 09:00", "23:00 – 00:00+1 day"])
    await expect(tab.button("Share")).to_be_hidden()

    await tab.page.get_by_role("link", name="Tiếng Việt").click()
    await expect(tab.page.locator(".day h2 span").nth(1)).to_have_text("Ngày 201")
    assert await tab.faults() == tab.complaints == []


async def test_it_catches_up_after_a_dropped_connection_and_tells_of_a_deletion(api, owner, trip, shared, new_tab):
    tab, sockets, network = await new_tab(), [], asyncio.Event()

    async def connect(socket):
        await network.wait()
        sockets.append((socket, socket.connect_to_server()))

    network.set()
    await tab.page.route_web_socket("**/graphql", connect)
    await tab.page.goto(await shared(trip))
    await expect(tab.page.locator("#connection")).to_have_text("Live")
    network.clear()
    for end in sockets[0]:
        await end.close()
    await expect(tab.page.locator("#connection")).to_have_text("Connecting…")
    await rename(api, owner, trip, "While you were away")
    network.set()
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("While you were away")
    await mutate(api, owner, "deleteTrip", "", tripId=trip)
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("This trip was deleted")
    assert await tab.faults() == []


@pytest.mark.slow
async def test_only_an_editor_can_dismiss_a_proposal_or_restore_a_version(api, owner, shared, new_tab):
    trip = await saved_trip(api, owner, *(plan_of(day_of(stop("citadel", hour))) for hour in (8, 9)))
    await mutate(api, owner, "proposeEdits", "", tripId=trip, edits=[{"removeStop": "citadel"}])
    viewer, editor = await new_tab(), await new_tab()
    await viewer.page.goto(await shared(trip))
    await editor.page.goto(await shared(trip, "EDITOR"))
    await expect(viewer.page.locator(".callout button")).to_have_text(["Preview"])
    await editor.button("Dismiss").click()
    await expect(viewer.page.locator(".callout")).to_be_hidden()
    await editor.page.locator("#version").select_option("1")
    await editor.button("Restore this version").click()
    await expect(viewer.page.locator(".stop")).to_contain_text("08:00")


async def test_tiles_hear_only_the_origin_and_the_map_outlives_them(
    api, settings, trip, shared, stand_in, new_tab, url
):
    heard, status = [], [200]

    async def tiles(scope, receive, send):
        heard.append(dict(scope["headers"]))
        reply = Response(TILE * (status[0] == 200), status[0], {"Cache-Control": "no-store"}, "image/svg+xml")
        await reply(scope, receive, send)

    with_tiles = changed(settings, tile_url=stand_in(tiles) + "/{z}/{x}/{y}.svg", tile_credit='<b>"Maps" & co')
    api.app.router.routes[:0] = page_routes(with_tiles)
    tab, link = await new_tab(), await shared(trip)
    await tab.page.goto(link)
    await expect(tab.page.locator(".leaflet-tile-loaded").first).to_be_visible()
    await expect(tab.page.locator(".tile-credit")).to_have_text('<b>"Maps" & co')
    assert {headers[b"referer"].decode() for headers in heard} == {f"{url}/"}
    assert link.partition("#")[2] not in str(heard)
    assert tab.complaints == []

    status[0] = 503
    await tab.page.reload()
    await expect(tab.page.locator(".no-tiles")).to_be_visible()
    await tab.page.locator("#map .pin").click()
    await expect(tab.page.locator(".stop")).to_be_focused()


def test_public_tiles_are_the_default_only_with_public_services(settings):
    assert tiles_of(settings) == ("", "")
    assert "OpenStreetMap" in tiles_of(changed(settings, public_services=True))[1]


async def test_the_policy_admits_the_tiles_subdomains_and_no_inline_code(start_api):
    api = await start_api(tile_url="https://{s}.tiles.example/{z}/{x}/{y}.png?key=1")
    policy = (await api.http.get("/trip")).headers["content-security-policy"]
    assert policy.endswith("img-src 'self' data: https://*.tiles.example")
    assert "unsafe" not in policy


def test_both_languages_have_the_same_words():
    en, vi = (
        re.findall(r"(?:^ *|[{,] )(\w+): ", (STATIC / f"page/words.{tag}.js").read_text(), re.M) for tag in ("en", "vi")
    )
    assert en == vi


async def test_the_page_shows_the_budgets_total_and_its_lines(api, owner, shared, new_tab):
    trip, _ = await planned_trip(api, owner)
    total = (await read(api, owner, trip, "itinerary { budget { total { amount } } }"))["itinerary"]["budget"]["total"]
    tab = await new_tab(viewport=PHONE)
    await tab.page.goto(await shared(trip))
    await expect(tab.page.locator(".figures")).to_contain_text(f"{int(total['amount']):,}")
    await tab.page.locator("#budget-summary").click()
    await expect(tab.page.locator("#budget dd", has_text="mid-range hotel")).to_contain_text("Estimated")
