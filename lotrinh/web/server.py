import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext

import structlog
import uvicorn
from starlette.applications import Starlette

from db.database import Database
from lotrinh.app import create_app
from lotrinh.settings import Settings
from lotrinh.tracing import traced, warn_if_untraceable
from lotrinh.web.heads import BoundedHeads
from lotrinh.web.interpreter import tune_for_serving
from lotrinh.web.mailboxes import Mailbox
from lotrinh.web.metrics import snapshot
from lotrinh.web.port import listen
from lotrinh.web.workers import extra_workers, stop_with_parent
from lotrinh.wiring import open_services
from resolvers.guards.limits import MAX_BYTES

GRACE_SECONDS = 10  # for requests in hand, once told to stop


log = structlog.get_logger(__name__)


async def lead(settings: Settings, database: Database, listener: socket.socket, workers: int) -> None:
    """Serves as the first worker. The others start after it, and so find the catalog loaded and the solver compiled."""
    log.info("Starting. A first start compiles the solver, and takes longer")
    warn_if_untraceable(settings)
    mailbox, *others = Mailbox.for_workers(workers)
    async with _warm_app(settings, database, mailbox) as app:
        log.info(f"Ready at {listen(listener)}/graphql", workers=workers)
        async with extra_workers(others, listener) as dismiss:
            await _serve_until_cancelled(app, listener, dismiss)
    log.info("Stopped")


async def follow(settings: Settings, database: Database, listener: socket.socket, mailbox: Mailbox) -> None:
    listener.set_inheritable(False)
    stop_with_parent()
    async with _warm_app(settings, database, mailbox) as app:
        log.info("A worker is ready", pid=os.getpid())
        await _serve_until_cancelled(app, listener)


@asynccontextmanager
async def _warm_app(settings: Settings, database: Database, mailbox: Mailbox) -> AsyncIterator[Starlette]:
    async with open_services(settings, database) as services:
        await services.planner.warm()
        app = create_app(settings, database, services, mailbox)
        with traced(app, settings, database), mailbox.answering(lambda: snapshot(database)):
            tune_for_serving()
            yield app


async def _serve_until_cancelled(
    app: Starlette, listener: socket.socket, on_stop: Callable[[], None] = lambda: None
) -> None:
    """Then lets subscribers go, finishes the requests in hand, and returns."""
    config = uvicorn.Config(
        app,
        http=BoundedHeads,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # the app decides whose to trust
        ws_max_size=MAX_BYTES,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await asyncio.shield(serving)
    except asyncio.CancelledError:
        on_stop()
        server.should_exit = True
        while not serving.done():
            app.state.end_streams()  # again and again, since a request in hand may still become a stream
            await asyncio.wait([serving], timeout=0.1)
        serving.result()


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # `lotrinh.cli.running` turns signals into a cancellation, for every command alike
