"""What every call to an outside service goes through."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version

import httpx

from adapters.outside.cache import Cache, ReplyStore
from adapters.outside.retries import RetryPolicy
from adapters.outside.service import Service


@dataclass(frozen=True)
class Outside:
    client: httpx.AsyncClient
    cache: Cache

    def service(self, name: str, base_url: str, policy: RetryPolicy | None = None) -> Service:
        """Make each service once: it remembers whether it is down."""
        return Service(name, base_url, self.client, self.cache, policy or RetryPolicy())


@asynccontextmanager
async def connect(store: ReplyStore, contact: str | None) -> AsyncIterator[Outside]:
    user_agent = f"lotrinh/{version('lotrinh')}" + (f" ({contact})" if contact else "")
    async with httpx.AsyncClient(headers={b"User-Agent": user_agent.encode()}, timeout=None) as client:
        cache = Cache(store)
        try:
            yield Outside(client, cache)
        finally:
            await cache.close()
