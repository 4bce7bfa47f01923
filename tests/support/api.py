"""The real ASGI app, called in process. Imports wait until a test asks, so a broken module fails only its users."""

import json
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any

import httpx
import pytest

from lotrinh.settings import Settings


@dataclass(frozen=True)
class Api:
    http: httpx.AsyncClient
    app: Any = None
    services: Any = None

    async def __call__(self, query: str, /, token: str | None = None, **variables: Any) -> Any:
        """The reply's `data`, which must have come without GraphQL errors."""
        reply = await self.raw(query, token, **variables)
        assert "errors" not in reply, reply["errors"]
        return reply["data"]

    async def raw(self, query: str, /, token: str | None = None, **variables: Any) -> Any:
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        body = json.dumps({"query": query, "variables": variables})
        return (await self.http.post("/graphql", content=body, headers=headers)).json()


def client_of(app) -> httpx.AsyncClient:
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://lotrinh.test")


def changed(settings: Settings, **overrides: Any) -> Settings:
    """Validated again, so that overrides may be given as plain text."""
    values = dict(settings) | overrides
    return Settings(**{Settings.model_fields[name].validation_alias or name: value for name, value in values.items()})


@pytest.fixture
async def services(settings, database, warm):
    from lotrinh.wiring import open_services

    async with open_services(settings, database) as services:
        await warm(services, database)
        yield services


@pytest.fixture
async def api(settings, database, services):
    from lotrinh.app import create_app

    app = create_app(settings, database, services)
    async with client_of(app) as http:
        yield Api(http, app, services)


@pytest.fixture
async def start_api(settings, database, warm):
    """`await start_api(osrm_base_url=...)`: one more replica on the test's database, with other settings."""
    from lotrinh.app import create_app
    from lotrinh.wiring import open_services

    async with AsyncExitStack() as stack:

        async def start(**overrides: Any) -> Api:
            its_settings = changed(settings, **overrides)
            services = await stack.enter_async_context(open_services(its_settings, database))
            await warm(services, database)
            app = create_app(its_settings, database, services)
            return Api(await stack.enter_async_context(client_of(app)), app, services)

        yield start
