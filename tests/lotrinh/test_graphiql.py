import json

import pytest
from playwright.async_api import Page, async_playwright, expect

from lotrinh.web.graphiql import STATIC

EXAMPLES = len(list((STATIC / "examples").iterdir()))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
RESULT = "document.querySelector('.result-window .CodeMirror')?.CodeMirror.getValue()"


async def run_tab(page: Page, name: str) -> dict:
    await page.get_by_role("tab", name=name).click()
    await expect(page.locator(".graphiql-query-editor")).to_contain_text(name)
    await page.wait_for_function(f"() => {RESULT} === ''")
    await page.locator(".graphiql-execute-button").click()
    return json.loads(await (await page.wait_for_function(f"() => {RESULT}")).json_value())


@pytest.mark.slow
async def test_every_example_runs_as_it_is_from_our_own_files(chromium, start_server):
    server = start_server()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = await browser.new_page(viewport={"width": 1400, "height": 850})
        complaints, requested = [], []
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda request: requested.append(request.url))
        page.on("websocket", lambda socket: requested.append(socket.url.replace("ws", "http", 1)))

        await page.goto(server.url + "/graphql")
        await expect(page.locator(".graphiql-tab-button")).to_have_count(EXAMPLES, timeout=60_000)
        for name in await page.locator(".graphiql-tab-button").all_inner_texts():
            reply = await run_tab(page, name)
            assert "errors" not in reply, reply
            for value in reply["data"].values():
                assert value and not (isinstance(value, dict) and (value.get("errors") or value.get("nodes") == [])), (
                    reply
                )

        # A token that the server no longer knows, as after its data was deleted. The saved tabs must still run.
        await page.wait_for_function("() => localStorage['graphiql:tabState']?.includes('tripId')")
        await page.evaluate(
            "localStorage['lotrinh:guest'] = JSON.stringify({...JSON.parse(localStorage['lotrinh:guest']), token: 'x'})"
        )
        await page.reload()
        assert (await run_tab(page, "Watch"))["data"]["tripUpdated"]["revision"] == 1

    assert complaints == []
    assert [url for url in requested if not url.startswith((server.url, "data:"))] == []
