"""Every outside service hangs, answers rubbish or rate-limits, all at once. Only our deadlines are cut short."""

from functools import partial

import pytest
from starlette.responses import HTMLResponse, Response

from adapters import outside
from adapters.importers.osm import overpass
from adapters.language_model import ChatEndpoint
from adapters.outside.retries import RetryPolicy
from adapters.outside.service import Service
from adapters.search.client import RetryingSearch
from domain.errors import LotrinhError
from domain.getaways.ports import SearchFailure
from lotrinh.wiring import getaways, language_model, trips
from lotrinh.wiring.imports import Importers
from lotrinh.wiring.outside import open_outside
from lotrinh.wiring.wikivoyage import import_guides
from tests.faults.rows import counts
from tests.faults.scenes import metrics_of, plan, until
from tests.resolvers.assistant.calls import talk
from tests.stand_ins.identity_provider import AUDIENCE, IdentityProvider
from tests.stand_ins.service import HANG, StandIn
from tests.support.api import changed

FAULTS = {
    "hangs": HANG,
    "rubbish": HTMLResponse("<h1>Sign in to the hotel's Wi-Fi</h1>"),
    "rate limit": Response(None, 429, {"Retry-After": "0"}),
}
SERVED = ("open_meteo", "openweather", "osrm", "wikipedia", "frankfurter", "overpass", "llm", "searxng")
IMPORTED = ("overpass", "nominatim", "wikidata", "wikivoyage")
BRIEF = RetryPolicy(seconds=0.05)


@pytest.fixture(params=["hangs", *(pytest.param(name, marks=pytest.mark.slow) for name in list(FAULTS)[1:])])
def failing(request, stand_in, monkeypatch):
    monkeypatch.setattr(outside, "Service", lambda *arguments: Service(*arguments[:-1], BRIEF))
    monkeypatch.setattr(getaways, "RetryingSearch", partial(RetryingSearch, policy=BRIEF))
    monkeypatch.setattr(language_model, "ChatEndpoint", partial(ChatEndpoint, policy=BRIEF))
    monkeypatch.setattr(trips, "OIDC_TIMEOUT_SECONDS", BRIEF.seconds)
    monkeypatch.setattr(overpass, "WAIT_SECONDS", BRIEF.seconds)
    monkeypatch.setattr("adapters.outside.watch._states", {})
    server = StandIn()
    server.fault = FAULTS[request.param]
    return stand_in(server)


async def test_answers_fall_back_imports_change_nothing_and_health_names_the_services(
    failing, start_api, settings, database, stand_in
):
    addresses = {f"{name}_base_url": failing for name in SERVED + IMPORTED}
    api = await start_api(**addresses, openweather_api_key="key", oidc_issuer=failing, oidc_audience=AUDIENCE)
    token = (await plan(api))["accessToken"]
    assert (await api('{ forecasts(destination: "Huế", days: 1) { source } }'))["forecasts"] == [{"source": "CLIMATE"}]
    stay = '{ tripRequest(input: {stays: [{destination: "Huế", hotel: "Nhà Mây"}]}) { request { notices { code } } } }'
    assert {"code": "HOTEL_NOT_FOUND"} in (await api(stay))["tripRequest"]["request"]["notices"]
    site = await api('{ site(id: "site_van-mieu") { enrichedDescription { text notice { code } } } }')
    about = site["site"]["enrichedDescription"]
    assert about["text"] and about["notice"] == {"code": "WIKIPEDIA_UNAVAILABLE"}
    chat = await talk(api, token)
    assert {"code": "RATE_FROM_TABLE"} in (await chat("How much is 100 dollars in dong?"))["notices"]
    assert (await chat("Is there a pharmacy near the Temple of Literature?"))["text"]
    [error] = (await api.raw("{ viewer { id } }", IdentityProvider(stand_in).token(iss=failing)))["errors"]
    assert error["extensions"]["code"] == "UNAVAILABLE" and "identity provider cannot be reached" in error["message"]

    settings = changed(settings, **addresses)
    async with open_outside(settings, database) as connection:
        with pytest.raises(SearchFailure):
            await getaways.search_from(settings, connection).search("Huế")

    async def all_are_down():  # a call may outlast its caller
        health = (await api.http.get("/health")).json()
        assert health["ready"] and health["services"].keys() >= {"Identity provider", "Language model", "SearXNG"}
        return set(health["services"].values()) == {"down"}

    await until(all_are_down)
    assert (await metrics_of(api))["lotrinh_outside_service_down", "OSRM"] == 1

    before, options = await counts(database), {"track": lambda items, _: items, "keep": True}
    importers = Importers(settings, database, **options)
    for service, work in {
        "Overpass": lambda: importers.osm_place("Huế", 1),
        "Nominatim": lambda: importers.osm_place("Aljezur", 1),
        "Wikidata": lambda: importers.wikidata("Huế"),
        "Wikivoyage": lambda: import_guides(settings, database, ["Hue"], edition="en", target=None, **options),
    }.items():
        with pytest.raises(LotrinhError, match=service):
            await work()
    assert await counts(database) == before
