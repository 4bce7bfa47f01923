"""Asking a wiki about many titles in few calls."""

import asyncio
import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar
from urllib.parse import quote

import structlog
from cachetools import TTLCache

from adapters.outside.errors import Unavailable
from adapters.outside.service import Service

T = TypeVar("T")
Json = dict[str, Any]

KEEP = timedelta(days=1)
MOST_REMEMBERED = 10_000
MOST_CONTINUATIONS = 5
LONGEST_TITLES = 6000  # bytes in an address, of which servers take about 8,000

_LEGAL_TITLE = re.compile(r"[^#<>\[\]|{}\x00-\x1f]{1,255}")
_ALWAYS = {"action": "query", "format": "json", "formatversion": "2"}

log = structlog.get_logger()


@dataclass(frozen=True)
class WikiQuery(Generic[T]):
    params: Mapping[str, str]
    at_once: int  # the titles that one call may hold
    read: Callable[[Json], T | None]


class Pages(Generic[T]):
    """One query put to one wiki.

    The shared cache knows a call by all its titles together. So each title is also remembered here on its own,
    and a site that was in one list costs no call in the next.
    """

    def __init__(self, service: Service, query: WikiQuery[T]) -> None:
        self._service = service
        self._query = query
        self._known: TTLCache[str, T | None] = TTLCache(MOST_REMEMBERED, KEEP.total_seconds())

    async def about(self, titles: Collection[str]) -> dict[str, T | None]:
        """Titles whose call failed are left out."""
        answers: dict[str, T | None] = {title: None for title in titles if not _LEGAL_TITLE.fullmatch(title)}
        with self._known.timer:  # stopped, so that nothing expires between the test and the read
            answers |= {title: self._known[title] for title in titles if title in self._known}
        batches = _batches(sorted(set(titles) - answers.keys()), self._query.at_once)
        for batch in await asyncio.gather(*map(self._ask, batches)):
            answers |= batch
            self._known.update(batch)
        return answers

    async def _ask(self, titles: list[str]) -> dict[str, T | None]:
        try:
            pages = await self._pages(titles)
            return {title: self._query.read(page) if page else None for title, page in pages.items()}
        except Unavailable:
            return {}
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            log.warning("a wiki's reply has an unknown shape", cause=repr(error))
            return {}

    async def _pages(self, titles: list[str]) -> dict[str, Json | None]:
        params = {**_ALWAYS, **self._query.params, "titles": "|".join(titles)}
        pages: dict[str, Json] = {}
        onward: Json = {}
        for _ in range(1 + MOST_CONTINUATIONS):
            reply = await self._service.get("/w/api.php", params | onward, _read_reply, keep=KEEP)
            for part in reply["query"].get("pages", ()):
                page = pages.setdefault(part["title"], {})
                for key, value in part.items():
                    page[key] = [*page.get(key, ()), *value] if isinstance(value, list) else value
            if not (onward := reply.get("continue", {})):
                return {title: pages.get(_leads_to(title, reply["query"])) for title in titles}
        raise Unavailable("The wiki's reply does not end.")


def _read_reply(body: bytes) -> Json:
    reply = json.loads(body)
    if not isinstance(reply, dict) or "error" in reply or not isinstance(reply.get("query"), dict):
        raise ValueError("not the answer to a query")
    return reply


def _leads_to(title: str, query: Json) -> str:
    """The page's own title. A redirect to a section of a page leads to no page."""
    title = next((step["to"] for step in query.get("normalized", ()) if step["from"] == title), title)
    redirects = {step["from"]: "" if step.get("tofragment") else step["to"] for step in query.get("redirects", ())}
    while title in redirects:
        title = redirects.pop(title)
    return title


def _batches(titles: list[str], most: int) -> Iterator[list[str]]:
    batch: list[str] = []
    for title in titles:
        if len(batch) == most or len(quote("|".join([*batch, title]))) > LONGEST_TITLES:
            yield batch
            batch = []
        batch.append(title)
    if batch:
        yield batch
