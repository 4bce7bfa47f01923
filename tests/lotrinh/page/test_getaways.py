from playwright.async_api import expect

from tests.lotrinh.page.conftest import PHONE
from tests.plans_by_hand import FACTS, VERDICT, day_of, plan_of, stop
from tests.resolvers.trips.calls import saved_trip, share


async def test_a_form_shows_its_mistake_in_the_visitors_language(api, url, new_tab):
    page = (await new_tab()).page
    await page.goto(f"{url}?lang=vi")
    origin = page.locator("#getaways input").first
    await origin.fill("Ha Noii")
    await origin.press("Enter")
    await expect(page.locator("#getaways > .problem")).to_contain_text("Có phải bạn muốn nói Hà Nội?")


async def test_rank_compare_and_save_a_getaway(api, url, owner, new_tab):
    tab = await new_tab(viewport=PHONE)
    page, cards = tab.page, tab.page.locator(".getaway")
    await page.goto(url)
    await page.get_by_label("From", exact=True).fill("Ha Noii")
    await page.get_by_label("Leaving on").fill("2031-04-26")
    await tab.button("Find getaways").click()
    await expect(page.locator("#getaways > .problem")).to_contain_text("Did you mean Hanoi?")

    await page.get_by_label("From", exact=True).fill("ha noi")
    await page.get_by_label("Budget for one").fill("3 triệu đ")
    await page.get_by_label("Currency").select_option("EUR")  # the sign that is typed wins
    await tab.button("Find getaways").click()
    await expect(page.locator(".results[aria-busy=false] .getaway")).to_have_count(5)
    await expect(page.get_by_role("slider")).to_have_count(4)
    before = await cards.locator("h3").all_inner_texts()
    await page.get_by_role("slider", name="Scenery").fill("0")
    await expect(cards.locator("h3")).not_to_have_text(before)

    for card in (cards.nth(0), cards.nth(1)):
        await card.get_by_role("button", name="Is it worth it?").click()
        await expect(card.locator(".verdict")).to_contain_text("3,000,000")
    await expect(cards.first.locator(".status").first).to_have_text("Estimated")
    assert await tab.faults() == []

    name = await cards.nth(1).locator("h3").inner_text()
    await cards.nth(1).get_by_role("button", name="Save as a trip").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(f"2 days in {name}")
    await expect(page.locator(".verdict")).to_contain_text("3,000,000")

    looked_up = await saved_trip(api, owner, plan_of(day_of(stop("citadel", 8)), facts=FACTS, verdict=VERDICT))
    await page.goto(page.url.partition("#")[0] + "#" + (await share(api, owner, looked_up))["token"])
    await expect(page.locator(".verdict")).to_contain_text(VERDICT.text)
    await page.get_by_text("Journeys, lodging and food").click()
    await expect(page.locator(".status")).to_have_text(["Verified", "Estimated", "Not found", "Look-up failed"])
    await expect(page.locator(".findings .verbatim")).to_have_text([fact.text for fact in FACTS])
    await expect(page.locator(".findings a")).to_have_attribute("href", FACTS[0].url)
    assert await tab.faults() == tab.complaints == []
