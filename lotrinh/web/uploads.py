"""Files in a request, by the GraphQL multipart convention. They are held in memory, never on disk."""

from contextlib import aclosing
from contextvars import ContextVar
from typing import Any

from cross_web import HTTPException
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send
from strawberry.file_uploads.utils import replace_placeholders_with_files

from domain.bookings.extraction.limits import MAX_BYTES as MAX_FILE_BYTES
from domain.bookings.model import File
from lotrinh.web.endpoint import Endpoint
from resolvers.guards.limits import MAX_BYTES as MAX_QUERY_BYTES

MAX_PARTS = 32

_UNLIMITED: ContextVar[Request] = ContextVar("request")  # before `Endpoint` holds its body to a query's size


class UploadEndpoint(Endpoint):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.multipart_uploads_enabled = True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            _UNLIMITED.set(request := Request(scope, receive))
            is_form = request.headers.get("content-type", "").lower().startswith("multipart/form-data")
            if is_form and request.method == "POST" and not request.headers.get("authorization"):
                # Any web page can post a form here, but none can add this header without asking first.
                message = "An upload needs a token, sent as `Authorization: Bearer …`. `createGuest` gives one."
                error = {"message": message, "extensions": {"code": "UNAUTHENTICATED"}}
                return await JSONResponse({"errors": [error]}, 401, {"WWW-Authenticate": "Bearer"})(
                    scope, receive, send
                )
        await super().__call__(scope, receive, send)

    async def parse_multipart(self, request: object) -> dict[str, Any]:
        form = await _read(_UNLIMITED.get())
        if not {"operations", "map"} <= form.parts.keys():
            raise HTTPException(400, "A multipart request has the parts `operations` and `map`, then its files.")
        operations, paths = (self.parse_json(bytes(form.parts[name])) for name in ("operations", "map"))
        files = {
            name: File(form.filenames.get(name, ""), bytes(form.parts[name])) for name in paths & form.parts.keys()
        }
        try:
            if not all(path.startswith("variables.") for each in paths.values() for path in each):
                raise ValueError
            return replace_placeholders_with_files(operations, paths, files)
        except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
            message = '`map` must lead from each file that was sent to a variable, as {"0": ["variables.file"]} does.'
            raise HTTPException(400, message) from None


class _Form:
    """Gathers the parts as the parser meets them."""

    def __init__(self, boundary: bytes) -> None:
        self.parts: dict[str, bytearray] = {}
        self.filenames: dict[str, str] = {}
        self.is_whole = False
        self._last = bytearray()
        self._header, self._disposition, self._count = bytearray(), b"", 0
        self.parser = MultipartParser(
            boundary,
            {
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end].lower()),
                "on_header_value": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_headers_finished": self._begin_part,
                "on_part_data": lambda data, start, end: self._last.extend(data[start:end]),
                "on_end": lambda: setattr(self, "is_whole", True),
            },
        )

    def _end_header(self) -> None:
        if self._header.startswith(b"content-disposition"):
            self._disposition = bytes(self._header.removeprefix(b"content-disposition"))
        self._header.clear()

    def _begin_part(self) -> None:
        self._count += 1
        if self._count > MAX_PARTS:
            raise HTTPException(413, f"A multipart request may have {MAX_PARTS} parts at most.")
        options = parse_options_header(self._disposition)[1]
        name = options.get(b"name", b"").decode(errors="replace")
        self._last = self.parts[name] = bytearray()
        self.filenames[name] = options.get(b"filename", b"").decode(errors="replace")
        self._disposition = b""


async def _read(request: Request) -> _Form:
    """Stops at the first byte past a limit. A file that was cut there goes on, for its mutation to refuse."""
    size = 0
    try:
        form = _Form(parse_options_header(request.headers["content-type"])[1][b"boundary"])
        async with aclosing(request.stream()) as chunks:
            async for chunk in chunks:
                form.parser.write(chunk)
                size += len(chunk)
                if sum(len(form.parts.get(name, b"")) for name in ("operations", "map")) > MAX_QUERY_BYTES:
                    raise HTTPException(413, f"A query may be {MAX_QUERY_BYTES >> 20} MB at most.")
                has_large_file = any(len(part) > MAX_FILE_BYTES for part in form.parts.values())
                if has_large_file and {"operations", "map"} <= form.parts.keys():
                    return form
                if size > MAX_FILE_BYTES + MAX_QUERY_BYTES:
                    raise HTTPException(413, f"A request's files may be {MAX_FILE_BYTES >> 20} MB at most.")
    except (KeyError, FormParserError):
        raise HTTPException(400, "The multipart body cannot be read.") from None
    if not form.is_whole:
        raise HTTPException(400, "The upload was cut short. Send it again.")
    return form
