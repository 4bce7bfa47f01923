"""Sends spans to an OTLP collector from a thread of their own, so that no request waits for it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from starlette.applications import Starlette

from db.database import Database
from lotrinh.tracing.spans import instrument

FLUSH_SECONDS = 1  # the most that a collector may add to a stop


@contextmanager
def exporting(endpoint: str, app: Starlette, database: Database) -> Iterator[None]:
    ours = Resource.create(
        {"service.name": "lotrinh", "service.version": version("lotrinh"), "process.pid": os.getpid()}
    )
    resource = ours.merge(OTELResourceDetector().detect())  # OTEL_SERVICE_NAME and OTEL_RESOURCE_ATTRIBUTES win
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{endpoint}/v1/traces")))
    instrument(provider.get_tracer("lotrinh"), app, database)
    try:
        yield
    finally:
        flushing = threading.Thread(target=provider.shutdown, daemon=True)  # it takes no deadline of its own
        flushing.start()
        flushing.join(FLUSH_SECONDS)
