"""`/graphql`: queries over HTTP, subscriptions over graphql-transport-ws and server-sent events, and GraphiQL."""

import asyncio
import json
import re
from collections.abc import Sequence
from typing import Any

from cross_web import HTTPException
from graphql import OperationType, get_operation_ast
from pydantic_core import PydanticSerializationError, to_json
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse, GraphQLRequestData
from strawberry.schema import Schema
from strawberry.subscriptions import GRAPHQL_SSE_PROTOCOL, GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.types import ExecutionResult

from domain.errors import ErrorCode
from lotrinh.web.admission import ask_to_retry
from lotrinh.web.graphiql import graphiql_page
from lotrinh.web.persisted import PersistedQueries, UnknownQuery
from lotrinh.web.websocket import SocketHandler
from resolvers.context import RequestContext
from resolvers.guards.documents import checked
from resolvers.guards.limits import MAX_BYTES
from resolvers.services import Services

GRAPHQL_RESPONSE = "application/graphql-response+json"


class Endpoint(GraphQL[RequestContext, None]):
    graphql_transport_ws_handler_class = SocketHandler

    def __init__(self, schema: Schema, services: Services, public_url: str | None, origins: Sequence[str]) -> None:
        protocols = (GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_SSE_PROTOCOL)
        super().__init__(schema, subscription_protocols=protocols, allowed_origins=origins)
        self._graphql_schema = schema._schema
        self._services = services
        self._public_url = public_url
        self._persisted = PersistedQueries()
        self._streams: set[asyncio.Timeout] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await super().__call__(scope, receive, send)
        request = Request(scope, _limited(receive))
        try:
            response = await self.run(request)
        except HTTPException as error:
            response = _refusal(error)
        except UnknownQuery:
            unknown = {"message": "PersistedQueryNotFound", "extensions": {"code": "PERSISTED_QUERY_NOT_FOUND"}}
            response = JSONResponse({"errors": [unknown]}, headers={"Cache-Control": "no-store"})
        if response.media_type == "application/json":
            _set_status(request, response)
        if isinstance(response, StreamingResponse):
            await self._stream(response, scope, receive, send)
        else:
            await response(scope, receive, send)

    def end_streams(self) -> None:
        """Ends each event stream without `complete`, so that its client reconnects and resumes."""
        while self._streams:
            self._streams.pop().reschedule(0)

    async def _stream(self, response: StreamingResponse, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(None) as stream:
                self._streams.add(stream)
                try:
                    await response(scope, receive, send)
                finally:
                    self._streams.discard(stream)
        except TimeoutError:
            await send({"type": "http.response.body"})

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> RequestContext:
        origin = self._public_url or re.sub("^ws", "http", str(request.base_url))
        return RequestContext(self._services, request.scope["caller"], origin.rstrip("/"))

    def should_render_graphql_ide(self, request: Any) -> bool:
        return "extensions" not in request.query_params and super().should_render_graphql_ide(request)

    async def parse_http_body(self, request: Any) -> GraphQLRequestData:
        data = await super().parse_http_body(request)
        assert isinstance(data, GraphQLRequestData)  # a batch is refused as it is decoded
        data.query = self._persisted.resolve(data.query, data.extensions)
        if not await self._is_subscription(data):
            if "json" in request.headers.get("accept", ""):
                data.protocol = "http"  # urql accepts streams as well, for every operation
        elif data.protocol == "http":
            raise HTTPException(400, "A subscription needs a WebSocket, or the header `Accept: text/event-stream`.")
        return data

    async def _is_subscription(self, data: GraphQLRequestData) -> bool:
        if not data.query or "subscription" not in data.query:
            return False
        document = (await checked(self._graphql_schema, data.query)).document
        operation = get_operation_ast(document, data.operation_name) if document else None
        return operation is not None and operation.operation is OperationType.SUBSCRIPTION

    async def process_result(self, request: Request, result: ExecutionResult) -> GraphQLHTTPResponse:
        reply = await super().process_result(request, result)
        if result.errors and result.data is None and not any(error.path for error in result.errors):
            del reply["data"]  # it never ran
            request.state.refused = result.errors[0].extensions or {}
        return reply

    async def render_graphql_ide(self, request: Request) -> Response:
        return graphiql_page()

    def decode_json(self, data: str | bytes) -> object:
        try:
            value = json.loads(data)
        except json.JSONDecodeError:
            raise
        except (ValueError, RecursionError) as error:
            raise json.JSONDecodeError("not UTF-8, or too long a number, or nested too deeply", "", 0) from error
        if not isinstance(value, dict | None):
            raise json.JSONDecodeError("expecting one object", "", 0)
        return value or {}

    def parse_json(self, data: str | bytes) -> Any:
        try:
            return self.decode_json(data)
        except json.JSONDecodeError as error:
            raise HTTPException(400, f"The request's JSON cannot be read: {error}.") from error

    def encode_json(self, data: object) -> str:
        # Vietnamese stays readable. Half of a surrogate pair, echoed in an error, becomes a JSON escape.
        try:
            return to_json(data).decode()
        except PydanticSerializationError:
            return json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace").decode()


def _set_status(request: Request, response: Response) -> None:
    """As GraphQL over HTTP asks: a request that never ran is a 400 to a client that accepts the newer media type."""
    refused = getattr(request.state, "refused", None)
    if GRAPHQL_RESPONSE in request.headers.get("accept", ""):
        response.headers["Content-Type"] = f"{GRAPHQL_RESPONSE}; charset=utf-8"
        if refused is not None:
            response.status_code = 500 if refused.get("code") == "INTERNAL_SERVER_ERROR" else 400
    if refused and "retryAfter" in refused:
        ask_to_retry(response, refused)


def _limited(receive: Receive) -> Receive:
    size = 0

    async def limited() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BYTES:
            raise HTTPException(413, f"A request may be {MAX_BYTES // 2**20} MB at most.")
        return message

    return limited


def _refusal(error: HTTPException) -> Response:
    code = ErrorCode.TOO_LARGE if error.status_code == 413 else ErrorCode.INVALID
    message = error.reason.replace("Unsupported content type", "Send the request with Content-Type: application/json.")
    body = json.dumps({"errors": [{"message": message, "extensions": {"code": code}}]})
    return Response(body, error.status_code, media_type="application/json")
