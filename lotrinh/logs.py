"""One log for our code and our libraries: in colour on a terminal, JSON Lines anywhere else."""

import logging
import re
import sys
import warnings
from typing import Any

import structlog
from concurrent_log_handler import ConcurrentRotatingFileHandler
from structlog.typing import EventDict, Processor

from domain.errors import LotrinhError
from lotrinh.settings import Settings

FILE_BYTES = 10 * 1024 * 1024
FILES_KEPT = 5

# Below WARNING these tell of their own workings, with whole URLs, headers and SQL.
CHATTY = ("alembic", "asyncio", "httpcore", "httpx", "numba", "sqlalchemy", "uvicorn", "websockets")

# A library's exception may quote a URL or a header, so secrets are taken out of whatever is logged.
SECRETS = re.compile(r"(?<=\?)[\w%.\[\]-]+=[^\s\"']*|(?<=Bearer )[^\s\"']+|(?<=://)[^\s/@\"']+(?=@)", re.IGNORECASE)

STAMPS: list[Processor] = [
    structlog.contextvars.merge_contextvars,
    structlog.stdlib.add_log_level,
    structlog.processors.TimeStamper(fmt="iso"),
    structlog.processors.format_exc_info,
]


def configure_logs(settings: Settings) -> None:
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, *STAMPS, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
        cache_logger_on_first_use=True,
    )
    handlers = [_formatted(logging.StreamHandler(), for_terminal=sys.stderr.isatty()), *_file_handlers(settings)]
    logging.basicConfig(level=settings.log_level, handlers=handlers, force=True)
    logging.captureWarnings(True)
    # A result whose client has gone leaves parts that were never begun.
    warnings.filterwarnings("ignore", r"coroutine '\w*Executor\..*' was never awaited")
    sys.unraisablehook = lambda lost: logging.getLogger("py.unraisable").warning("Ignored: %r", lost.exc_value)
    for name in CHATTY:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))


def _file_handlers(settings: Settings) -> list[logging.Handler]:
    if settings.log_dir is None:
        return []
    path = settings.log_dir / settings.log_file
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("a").close()
    except OSError as error:
        raise LotrinhError(f"LOG_DIR is not valid: cannot write {path}: {error.strerror}.") from error
    # Workers and commands share the file, which the standard library's handler would rotate from under them.
    return [_formatted(ConcurrentRotatingFileHandler(path, "a", FILE_BYTES, FILES_KEPT, encoding="utf-8"))]


def _formatted(handler: logging.Handler, *, for_terminal: bool = False) -> logging.Handler:
    render: Processor = structlog.processors.JSONRenderer(ensure_ascii=False)
    if for_terminal:
        render = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    steps: list[Processor] = [structlog.stdlib.ProcessorFormatter.remove_processors_meta, _without_secrets, render]
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(foreign_pre_chain=STAMPS, processors=steps))
    return handler


def _without_secrets(_logger: object, _level: str, event: EventDict) -> EventDict:
    return {key: _scrubbed(value) for key, value in event.items()}


def _scrubbed(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, list | tuple):
        return [_scrubbed(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _scrubbed(item) for key, item in value.items()}
    return SECRETS.sub("[hidden]", str(value)).encode(errors="backslashreplace").decode()
