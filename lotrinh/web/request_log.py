import re
import time
import uuid

import structlog
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import LotrinhError
from resolvers.guards.errors import RETRY_SECONDS, log_and_mask, log_as_unavailable

USABLE_ID = re.compile(r"[\w.:/=+@-]{1,128}", re.ASCII)
OPENINGS = ("http.response.start", "websocket.accept")
POLLED = ("/health", "/health/live", "/metrics")

log = structlog.get_logger(__name__)


class RequestLog:
    """Takes or makes a request's ID, puts it on the reply and on every log line, and logs how the request ended."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        given = Headers(scope=scope).get("x-request-id", "")
        request_id = given if USABLE_ID.fullmatch(given) else uuid.uuid4().hex
        began, status = time.perf_counter(), None

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] in OPENINGS:
                status = message.get("status", 101)
                message["headers"] = [*(message.get("headers") or ()), (b"x-request-id", request_id.encode())]
            await send(message)

        with structlog.contextvars.bound_contextvars(request_id=request_id):
            try:
                await self.app(scope, receive, send_with_id)
            except ClientDisconnect:
                pass
            except Exception as failure:
                reply = _reply_to(failure)
                if scope["type"] == "http" and status is None:
                    await reply(scope, receive, send_with_id)
            finally:  # a request that is cancelled has no status
                # The route's pattern, not the path: a link's path may hold its signature.
                route = getattr(scope.get("route"), "path", None)
                write = log.debug if route in POLLED and status == 200 else log.info
                milliseconds = round((time.perf_counter() - began) * 1000, 1)
                write("Request", method=scope.get("method", "WS"), route=route, status=status, ms=milliseconds)


def _reply_to(failure: Exception) -> JSONResponse:
    if isinstance(failure, LotrinhError):
        return JSONResponse({"errors": [log_as_unavailable(failure)]}, 503, {"Retry-After": str(RETRY_SECONDS)})
    return JSONResponse({"errors": [log_and_mask(failure)]}, 500)
