"""What `resolvers/guards` is to an operation, for a route: it names the caller, and admits the declared work."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from domain.rate_limits import CLIENT, Client, RateLimiter, TryLater
from resolvers.guards.errors import extensions_of
from resolvers.guards.meter import LARGE_RESULTS
from resolvers.guards.work import FREE, OPERATIONS_IN_HAND, Work, admit


def admitted(rate_limiter: RateLimiter | None, work: Work, *routes: Any) -> tuple[BaseRoute, ...]:
    for route in routes:
        route.app = Admitted(route.app, work, rate_limiter)
    return routes


@dataclass(frozen=True)
class Admitted:
    app: ASGIApp
    work: Work
    rate_limiter: RateLimiter | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = scope["client"][0] if scope.get("client") else ""
        token = scope["path_params"].get("secret") or Headers(scope=scope).get("authorization")  # a link is its own
        client = scope["caller"] = Client(address, token)
        CLIENT.set(client)
        await asyncio.sleep(0)  # the next step waits for this caller's turn
        await (self.app(scope, receive, send) if self.work is FREE else self._admit(client, scope, receive, send))

    async def _admit(self, client: Client, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with OPERATIONS_IN_HAND.held(client):
                async with admit({self.work: 1}, client, self.rate_limiter), LARGE_RESULTS.held():
                    await self.app(scope, receive, send)
        except TryLater as refusal:
            extensions = extensions_of(refusal)
            response = JSONResponse({"errors": [{"message": str(refusal), "extensions": extensions}]})
            ask_to_retry(response, extensions)
            await response(scope, receive, send)


def ask_to_retry(response: Response, extensions: Mapping[str, Any]) -> None:
    response.status_code = 429 if extensions["code"] == "RATE_LIMITED" else 503
    response.headers["Retry-After"] = str(extensions["retryAfter"])
