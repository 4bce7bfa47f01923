"""The spans. Every name and attribute comes from our code, schema or settings, and none from a caller's text.

The stock instrumentations would record URLs, queries, variables and exceptions' messages, which hold secrets here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import httpx
from opentelemetry.context import Context
from opentelemetry.trace import Span, SpanKind, StatusCode, Tracer, get_current_span, use_span
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from sqlalchemy import event
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from strawberry.extensions import SchemaExtension
from structlog.contextvars import bound_contextvars

from db.database import Database
from domain.planner.stopwatch import AROUND_STAGE
from lotrinh.web.request_log import POLLED
from resolvers.api import schema
from resolvers.guards.metrics import type_and_field_of

LONGEST_SQL = 2000  # characters


def instrument(tracer: Tracer, app: Starlette, database: Database) -> None:
    """For the rest of this process's life."""
    app.add_middleware(_Requests, tracer=tracer)
    schema.extensions = (partial(_Operations, tracer), *schema.extensions)
    for method in ("do_execute", "do_executemany"):
        event.listen(database.engine.sync_engine, method, partial(_execute, tracer, method))
    _trace_outside_calls(tracer)


@contextmanager
def _span(
    tracer: Tracer, name: str, kind: SpanKind = SpanKind.INTERNAL, parent: Context | None = None
) -> Iterator[Span]:
    span = tracer.start_span(name, parent, kind)
    with use_span(span, end_on_exit=True, record_exception=False, set_status_on_exception=False):
        try:
            yield span
        except BaseException as error:  # a deadline arrives as a cancellation
            _mark_failed(span, type(error).__name__)
            raise


def _mark_failed(span: Span, cause: str) -> None:
    span.set_status(StatusCode.ERROR)
    span.set_attribute("error.type", cause)


def _note_status(span: Span, status: int, *, fails_from: int) -> None:
    span.set_attribute("http.response.status_code", status)
    if status >= fails_from:
        _mark_failed(span, str(status))


def _trace_id(span: Span) -> str:
    return f"{span.get_span_context().trace_id:032x}"


def _is_in_a_trace() -> bool:
    """Polling and upkeep are not, and each of their statements would otherwise be a trace."""
    return get_current_span().get_span_context().is_valid


class _Requests:
    def __init__(self, app: ASGIApp, tracer: Tracer) -> None:
        self._app, self._tracer = app, tracer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        AROUND_STAGE.set(lambda stage: _span(self._tracer, f"plan {stage}"))
        if scope["type"] != "http" or scope["path"] in POLLED:  # on a WebSocket, each operation is a trace
            return await self._app(scope, receive, send)

        async def send_noted(message: Message) -> None:
            if message["type"] == "http.response.start":
                _note_status(span, message["status"], fails_from=500)
            await send(message)

        # Not `tracestate`, which is the caller's own text.
        parent = TraceContextTextMapPropagator().extract({"traceparent": Headers(scope=scope).get("traceparent", "")})
        method = scope["method"]
        with _span(self._tracer, method, SpanKind.SERVER, parent) as span, bound_contextvars(trace_id=_trace_id(span)):
            span.set_attribute("http.request.method", method)
            await self._app(scope, receive, send_noted)
            if route := getattr(scope.get("route"), "path", None):  # the pattern: a link's path holds its signature
                span.update_name(f"{method} {route}")
                span.set_attribute("http.route", route)


class _Operations(SchemaExtension):
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer

    def on_execute(self) -> Iterator[None]:
        """For a subscription, this covers only its opening."""
        type_, field = type_and_field_of(self.execution_context)
        with _span(self._tracer, f"{type_} {field}") as span, bound_contextvars(trace_id=_trace_id(span)):
            span.set_attribute("graphql.operation.type", type_)
            yield
            if errors := getattr(self.execution_context.result, "errors", None):
                _mark_failed(span, (errors[0].extensions or {}).get("code", "GraphQLError"))


def _execute(tracer: Tracer, method: str, cursor: Any, statement: str, parameters: Any, context: Any) -> bool:
    """True tells SQLAlchemy that the statement has been run. Its values are all in `parameters`."""
    if not _is_in_a_trace():
        return False
    with _span(tracer, statement.split(maxsplit=1)[0], SpanKind.CLIENT) as span:
        span.set_attributes({"db.system.name": "postgresql", "db.query.text": statement[:LONGEST_SQL]})
        getattr(context.dialect, method)(cursor, statement, parameters, context)
    return True


def _trace_outside_calls(tracer: Tracer) -> None:
    """httpx has no hook for all of a process's clients, so this wraps their transport, as OpenTelemetry's own does."""
    send = httpx.AsyncHTTPTransport.handle_async_request

    async def send_in_span(self: httpx.AsyncHTTPTransport, request: httpx.Request) -> httpx.Response:
        if not _is_in_a_trace():
            return await send(self, request)
        with _span(tracer, f"{request.method} {request.url.host}", SpanKind.CLIENT) as span:
            span.set_attributes({"http.request.method": request.method, "server.address": request.url.host})
            response = await send(self, request)
            _note_status(span, response.status_code, fails_from=400)
            return response

    httpx.AsyncHTTPTransport.handle_async_request = send_in_span  # type: ignore[method-assign]
