"""Three ways to search the web. Each tells "nothing found" from "no answer"."""

import asyncio
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import httpx

from adapters.outside.errors import Busy, Rejected, Unavailable
from adapters.outside.exchange import ABOUT_THE_REQUEST, exchange
from domain.getaways.ports import WebResult

TAVILY_URL = "https://api.tavily.com"
MOST_RESULTS = 10

_WAITING = ThreadPoolExecutor(thread_name_prefix="ddgs")  # it blocks on the network, so not in the queue of work


def _ddgs_text(query: str) -> list[dict[str, Any]]:
    from ddgs import DDGS  # a second to import, which only a search should pay

    return DDGS(timeout=6).text(query, max_results=MOST_RESULTS)


@dataclass(frozen=True)
class Ddgs:
    text: Callable[[str], list[dict[str, Any]]] = _ddgs_text

    async def __call__(self, query: str) -> Sequence[WebResult]:
        from ddgs.exceptions import DDGSException

        try:
            return _hits(await asyncio.get_running_loop().run_in_executor(_WAITING, self.text, query), "href", "body")
        except DDGSException as error:
            # It says "No results found." when every engine turned it away, too, so that proves no absence.
            raise Busy(f"ddgs gave no results ({type(error).__name__}).") from None


@dataclass(frozen=True)
class Searxng:
    client: httpx.AsyncClient
    base_url: str

    async def __call__(self, query: str) -> Sequence[WebResult]:
        url = httpx.URL(f"{self.base_url}/search", params={"q": query, "format": "json"})
        reply = _reply("SearXNG", await exchange(self.client, "SearXNG", url))
        if not reply["results"] and reply.get("unresponsive_engines"):
            raise Busy("SearXNG's engines did not answer.")
        return _hits(reply["results"], "url", "content")


@dataclass(frozen=True)
class Tavily:
    client: httpx.AsyncClient
    base_url: str
    key: str = field(repr=False)

    async def __call__(self, query: str) -> Sequence[WebResult]:
        body = {"query": query[:400], "max_results": MOST_RESULTS, "search_depth": "basic"}
        try:
            headers = {b"Authorization": f"Bearer {self.key}".encode()}
            response = await self.client.post(f"{self.base_url}/search", json=body, headers=headers)
        except httpx.HTTPError as error:
            raise Busy(f"Tavily could not be reached ({type(error).__name__}).") from None
        if response.is_success:
            return _hits(_reply("Tavily", response.content)["results"], "url", "content")
        message, wait = f"Tavily answered with HTTP {response.status_code}.", response.headers.get("Retry-After", "")
        if response.status_code == 429 or response.is_server_error:
            raise Busy(message, min(int(wait), 3600) if wait.isdecimal() else 0)
        raise Rejected(message, response.content) if response.status_code in ABOUT_THE_REQUEST else Unavailable(message)


def _reply(name: str, body: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(body)
    except ValueError:
        reply = None
    if not isinstance(reply, dict) or not isinstance(reply.get("results"), list):
        raise Unavailable(f"{name} sent a reply that cannot be read.")
    return reply


def _hits(results: Sequence[Any], url: str, text: str) -> list[WebResult]:
    rows = (row for row in results if isinstance(row, dict))
    return [WebResult(*(str(row.get(key) or "") for key in ("title", url, text))) for row in rows]
