"""uvicorn's quick HTTP protocol, with no more work for a client that has gone."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class CancelOnDisconnect(HttpToolsProtocol):
    _in_hand: asyncio.Timeout | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app = partial(self._while_connected, self.app)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._in_hand and not self.cycle.response_started:  # a stream sees to its own end
            self._in_hand.reschedule(0)
        super().connection_lost(exc)

    async def _while_connected(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        if self.transport.is_closing():
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as in_hand:
                self._in_hand = in_hand
                try:
                    await app(scope, receive, send)
                finally:
                    if self._in_hand is in_hand:  # and not yet the connection's next request
                        self._in_hand = None
