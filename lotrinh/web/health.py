"""Live: the process answers, so do not restart it. Ready: it can plan and save, so send it requests."""

import asyncio
from contextvars import Context

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from adapters.outside.watch import service_states
from db.connection import is_reachable
from db.database import Database

FRESH = {"Cache-Control": "no-store"}


def health_routes(database: Database) -> list[Route]:
    check: asyncio.Task[bool] | None = None

    async def live(_: Request) -> Response:
        return JSONResponse({"live": True}, headers=FRESH)

    async def ready(_: Request) -> Response:
        nonlocal check
        if not check or check.done():  # one at a time, and as no caller's, so that it has the pool's reserve
            check = asyncio.create_task(is_reachable(database), context=Context())
        is_ready = await asyncio.shield(check)  # each outside service has a fallback, so only the database decides
        verdict = {"status": "ok"} if is_ready else {"status": "unavailable", "cause": "The database does not answer."}
        report = {**verdict, "live": True, "ready": is_ready, "services": service_states()}
        return JSONResponse(report, 200 if is_ready else 503, FRESH)

    return [Route("/health", ready), Route("/health/live", live)]
