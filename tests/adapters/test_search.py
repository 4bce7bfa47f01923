import httpx
import pytest
from ddgs.exceptions import DDGSException, RatelimitException
from starlette.responses import JSONResponse, Response

from adapters.outside.retries import RetryPolicy
from adapters.search import engines
from adapters.search.client import RetryingSearch
from domain.getaways.ports import SearchFailure, WebResult
from tests.stand_ins.search import Searxng, page
from tests.stand_ins.service import HANG, StandIn

HUE = WebResult("Huế", "https://www.example.org/page", "Bún bò")


class Tavily(StandIn):
    def answer(self, request):
        if (request.method, request.headers["Authorization"]) != ("POST", "Bearer tvly-key"):
            return JSONResponse({"detail": {"error": "Unauthorized"}}, 401)
        return JSONResponse({"answer": None, "results": [page("Huế", "Bún bò"), None]})


@pytest.fixture(params=["SearXNG", "Tavily"])
async def service(request, stand_in):
    server = Tavily() if request.param == "Tavily" else Searxng({"": [page("Huế", "Bún bò")]})
    async with httpx.AsyncClient(trust_env=False) as client:
        url = stand_in(server)
        engine = engines.Tavily(client, url, "tvly-key") if request.param == "Tavily" else engines.Searxng(client, url)
        server.engine, server.search = (
            engine,
            RetryingSearch(request.param, engine, RetryPolicy(seconds=25, backoff_seconds=0)).search,
        )
        yield server
        server.released.set()


async def test_it_backs_off_from_a_rate_limit(service):
    service.next_faults += [Response(status_code=429), Response(status_code=503)]
    assert await service.search("Huế") == [HUE]
    assert len(service.calls) == 3


async def test_a_long_retry_after_is_obeyed(service):
    service.next_faults.append(Response(status_code=429, headers={"Retry-After": "600"}))
    for _ in range(2):
        with pytest.raises(SearchFailure):
            await service.search("Huế")
    assert len(service.calls) == 1


@pytest.mark.parametrize("fault", [Response(status_code=403), Response("<html>"), JSONResponse({"results": None})])
async def test_a_service_that_keeps_failing_is_left_alone(service, fault):
    service.fault = fault
    for _ in range(6):
        with pytest.raises(SearchFailure):
            await service.search("Huế")
    assert len(service.calls) == 4


async def test_a_service_that_hangs_is_given_up_on(service):
    service.fault = HANG
    with pytest.raises(SearchFailure, match="in time"):
        await RetryingSearch("It", service.engine, RetryPolicy(seconds=0.05)).search("Huế")


async def test_no_results_is_an_answer(service):
    service.fault = JSONResponse({"results": []})
    assert await service.search("Huế") == []


@pytest.mark.parametrize("service", ["SearXNG"], indirect=True)
async def test_blocked_engines_are_a_failure(service):
    service.fault = JSONResponse({"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]})
    with pytest.raises(SearchFailure):
        await service.search("Huế")


async def test_ddgs_is_retried_and_its_silence_is_a_failure():
    script = [RatelimitException("429"), [{"title": "Huế", "href": HUE.url, "body": "Bún bò"}]]

    def text(query):
        if isinstance(step := script.pop(0) if script else DDGSException("No results found."), Exception):
            raise step
        return step

    search = RetryingSearch("ddgs", engines.Ddgs(text), RetryPolicy(seconds=25, backoff_seconds=0)).search
    assert await search("Huế") == [HUE]
    with pytest.raises(SearchFailure):
        await search("Huế")
