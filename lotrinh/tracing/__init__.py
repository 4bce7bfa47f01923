"""Optional OpenTelemetry traces. Without a collector's address, nothing of OpenTelemetry is imported or hooked in."""

from contextlib import AbstractContextManager, nullcontext
from importlib import import_module

import structlog
from starlette.applications import Starlette

from db.database import Database
from lotrinh.settings import Settings

log = structlog.get_logger(__name__)


def traced(app: Starlette, settings: Settings, database: Database) -> AbstractContextManager[None]:
    if not settings.otel_exporter_otlp_endpoint or not _is_installed():
        return nullcontext()
    from lotrinh.tracing.export import exporting

    return exporting(settings.otel_exporter_otlp_endpoint, app, database)


def warn_if_untraceable(settings: Settings) -> None:
    """Not a failure, since a platform may set the address for every program that it runs."""
    if settings.otel_exporter_otlp_endpoint and not _is_installed():
        log.warning("OTEL_EXPORTER_OTLP_ENDPOINT is set, but no traces are sent: install Lotrinh with its extra `otel`")


def _is_installed() -> bool:
    try:
        import_module("lotrinh.tracing.export")
    except ImportError:
        return False
    return True
