"""uvicorn's quick HTTP protocol, with a limit on a request's head, and no more work for a client that has gone."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from domain.errors import ErrorCode
from resolvers.guards.limits import MAX_BYTES

LONGEST_ADDRESS = 65_535  # what httptools can split


class BoundedHeads(HttpToolsProtocol):
    _gathered = 0  # bytes since the parser last handed something on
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

    def data_received(self, data: bytes) -> None:
        self._gathered += len(data)
        super().data_received(data)
        if self._gathered > MAX_BYTES and not self.transport.is_closing():
            message = f"A request's address and headers may be {MAX_BYTES >> 20} MB at most."
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, message)

    def on_headers_complete(self) -> None:
        self._gathered = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._gathered = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        if len(getattr(self, "url", b"")) <= LONGEST_ADDRESS:
            return super().send_400_response(msg)
        self._refuse(HTTPStatus(414), "An address may be 64 kB at most. Send a longer query by POST.")

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        body = json.dumps({"errors": [{"message": message, "extensions": {"code": ErrorCode.TOO_LARGE}}]})
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\nconnection: close"
        self.transport.write(f"{head}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
        self.transport.close()
