"""The whole way, in a real browser against the real server."""

import httpx
import pytest
from playwright.async_api import expect

from tests.adapters.exports.readers import pages_of
from tests.lotrinh.page.conftest import PHONE
from tests.resolvers.trips.calls import mutate
from tests.support.api import Api

STOPS = "{ viewer { trips { nodes { id itinerary { days { stops { __typename key name } } } } } } }"


@pytest.mark.slow
async def test_plan_share_watch_an_edit_and_apply_a_proposal(start_server, new_tab):
    server = start_server()
    owner = await new_tab()
    await owner.page.goto(server.url)
    await owner.page.get_by_label("Describe your trip").fill("45 days in Hue")
    await owner.button("Plan my trip").click()
    await expect(owner.page.get_by_role("alert")).not_to_be_empty()
    assert await owner.faults() == []
    await owner.page.get_by_label("Describe your trip").fill("2 days in Hue from 4 March 2031")
    await owner.page.keyboard.press("Enter")
    await expect(owner.page.get_by_role("heading", level=1)).to_have_text("2 days in Hue")
    assert await owner.faults() == []

    await owner.button("Share").click()
    await owner.button("New link to edit").click()
    link = await owner.page.get_by_role("textbox", name="Link").input_value()
    token = link.partition("#")[2]
    assert await owner.faults() == []

    friend = await new_tab(viewport=PHONE, color_scheme="dark")
    await friend.page.goto(link)
    await expect(friend.page.locator("#connection")).to_have_text("Live")
    assert await friend.page.locator("#map .pin").count() == await friend.page.locator("#timeline .pin").count() > 4

    async with httpx.AsyncClient(base_url=server.url) as http:
        api = Api(http)
        [trip] = (await api(STOPS, token))["viewer"]["trips"]["nodes"]
        first, second, *_ = [s for s in trip["itinerary"]["days"][0]["stops"] if s["__typename"] == "Visit"]
        edited, proposed = (friend.page.get_by_role("heading", name=s["name"], exact=True) for s in (first, second))
        await expect(edited).to_be_visible()
        await mutate(
            api, token, "editItinerary", tripId=trip["id"], baseVersion=1, edits=[{"removeStop": first["key"]}]
        )
        await expect(edited).to_be_hidden()
        await mutate(api, token, "proposeEdits", "", tripId=trip["id"], edits=[{"removeStop": second["key"]}])

    await expect(friend.page.locator(".callout")).to_contain_text(f"Removed{second['name']}")
    await expect(proposed).to_be_visible()
    await friend.button("Preview").click()
    await expect(proposed).to_be_hidden()
    assert await friend.faults() == []
    await friend.button("Apply").click()
    await expect(owner.page.locator("#version")).to_have_value("3")
    await expect(friend.page.locator(".callout")).to_be_hidden()

    await friend.page.locator("#version").select_option("1")
    await expect(edited).to_be_visible()
    await friend.button("Export").click()
    async with friend.page.expect_download() as started:
        await friend.page.get_by_role("button", name="PDF").click()
    download = await started.value
    assert download.suggested_filename == "2-days-in-Hue.pdf"
    assert first["name"] in pages_of((await download.path()).read_bytes())[1]
    assert await friend.faults() == []

    await owner.button("Revoke").click()
    await expect(friend.page.get_by_role("heading", level=1)).to_have_text("This link no longer opens a trip")
    await owner.page.goto(server.url)
    await expect(owner.page.get_by_role("link", name="2 days in Hue")).to_be_visible()
    await owner.page.get_by_role("link", name="GraphiQL").click()
    await expect(owner.page.locator(".graphiql-execute-button")).to_be_visible()

    assert owner.complaints + friend.complaints == []
    assert [url for url in owner.requested + friend.requested if not url.startswith((server.url, "data:"))] == []
    assert token not in server.log
    assert download.url.rpartition("/")[2] not in server.log
