import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from time import monotonic

import structlog
import uvicorn
from sqlalchemy import event
from starlette.applications import Starlette
from starlette.types import Receive, Scope, Send

from db.database import Database
from db.presence import serving
from lotrinh.app import create_app
from lotrinh.settings import Settings
from lotrinh.tracing import traced, warn_if_untraceable
from lotrinh.web.disconnects import CancelOnDisconnect
from lotrinh.web.heads import BoundedHeads
from lotrinh.web.interpreter import tune_for_serving
from lotrinh.web.mailboxes import Mailbox
from lotrinh.web.metrics import snapshot
from lotrinh.web.port import listen
from lotrinh.web.workers import extra_workers, stop_with_parent
from lotrinh.wiring import open_services
from resolvers.guards.fair_share import charge_next_wait, share_fairly
from resolvers.guards.limits import MAX_BYTES

GRACE_SECONDS = 10  # for requests in hand, once told to stop


log = structlog.get_logger(__name__)


async def lead(settings: Settings, database: Database, listener: socket.socket, workers: int) -> None:
    """Serves as the first worker. The others start after it, and so find the catalog loaded and the solver compiled."""
    log.info("Starting. A first start compiles the solver, and takes longer")
    warn_if_untraceable(settings)
    mailbox, *others = Mailbox.for_workers(workers)
    async with serving(database), _warm_app(settings, database, mailbox) as app:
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
            share_fairly(asyncio.get_running_loop())
            event.listen(database.engine.sync_engine, "before_cursor_execute", charge_next_wait)
            yield app


async def _serve_until_cancelled(
    app: Starlette, listener: socket.socket, on_stop: Callable[[], None] = lambda: None
) -> None:
    """Then lets subscribers go, finishes the requests in hand, and returns."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(asyncio.CancelledError):  # by `cut_off`; uvicorn would log it as a crash
            await app(scope, receive, send)

    config = uvicorn.Config(
        answer,
        http=HttpProtocol,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # the app decides whose to trust
        ws_max_size=MAX_BYTES,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve([listener]))
    try:
        await asyncio.shield(running)
    except asyncio.CancelledError:
        on_stop()
        server.should_exit = True
        deadline = monotonic() + GRACE_SECONDS
        while not running.done() and monotonic() < deadline:
            app.state.end_streams()  # again and again, since a request in hand may still become a stream
            await asyncio.wait([running], timeout=0.1)
        if not running.done():
            await server.cut_off()
        await running


class HttpProtocol(BoundedHeads, CancelOnDisconnect):
    pass


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # `lotrinh.cli.runner` turns signals into a cancellation, for every command alike

    async def cut_off(self) -> None:
        """Drops the clients that do not read, and the requests that do not end."""
        state = self.server_state
        log.warning(f"Connections were cut off after {GRACE_SECONDS} seconds", count=len(state.connections))
        self.force_exit = True
        for connection in list(state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)  # for uvicorn to hear of it, and so to expect no response
        for task in state.tasks:
            task.cancel()
