"""uvicorn's quick HTTP protocol, with a limit on a request's head."""

import json
from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from domain.errors import ErrorCode
from resolvers.guards.limits import MAX_BYTES

LONGEST_ADDRESS = 65_535  # what httptools can split
TOO_LARGE = f"A request's address and headers may be {MAX_BYTES >> 20} MB at most."


class BoundedHeads(HttpToolsProtocol):
    _gathered = 0  # bytes since the parser last handed something on

    def data_received(self, data: bytes) -> None:
        self._gathered += len(data)
        super().data_received(data)
        if self._gathered > MAX_BYTES and not self.transport.is_closing():
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, TOO_LARGE)

    def on_headers_complete(self) -> None:
        self._gathered = 0
        if sum(len(name) + len(value) for name, value in self.headers) > MAX_BYTES:
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, TOO_LARGE)
            raise ValueError(TOO_LARGE)  # which stops the parser
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._gathered = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        if self.transport.is_closing():
            return None
        if len(getattr(self, "url", b"")) <= LONGEST_ADDRESS:
            return super().send_400_response(msg)
        self._refuse(HTTPStatus(414), "An address may be 64 kB at most. Send a longer query by POST.")

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        body = json.dumps({"errors": [{"message": message, "extensions": {"code": ErrorCode.TOO_LARGE}}]})
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\nconnection: close"
        self.transport.write(f"{head}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
        self.transport.close()
