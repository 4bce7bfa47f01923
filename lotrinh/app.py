"""The ASGI app. It is built from services that are open and warm, so whatever it answers, it can also plan."""

from functools import partial

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, WebSocketRoute
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from db.database import Database
from lotrinh.settings import Settings, origin_of
from lotrinh.web.admission import admitted
from lotrinh.web.downloads import download_routes
from lotrinh.web.health import health_routes
from lotrinh.web.mailboxes import Mailbox
from lotrinh.web.metrics import metrics_routes, with_measured_planner
from lotrinh.web.originals import originals_route
from lotrinh.web.pages import page_routes
from lotrinh.web.request_log import RequestLog
from lotrinh.web.uploads import UploadEndpoint
from resolvers.api import schema
from resolvers.guards.work import DOWNLOAD, FREE
from resolvers.services import Services


def create_app(settings: Settings, database: Database, services: Services, mailbox: Mailbox | None = None) -> Starlette:
    services = with_measured_planner(services)
    origins = [*settings.cors_origins, *([origin_of(settings.public_url)] if settings.public_url else [])]
    endpoint = UploadEndpoint(schema, services, settings.public_url, origins)
    declare = partial(admitted, services.rate_limiter)
    app = Starlette(
        routes=[
            *declare(FREE, Route("/graphql", endpoint), WebSocketRoute("/graphql", endpoint)),
            *declare(FREE, *health_routes(database), *metrics_routes(settings, database, mailbox)),
            *declare(DOWNLOAD, originals_route(services), *download_routes(services)),
            *declare(FREE, *page_routes(settings)),
        ],
        middleware=[
            Middleware(RequestLog),
            Middleware(ProxyHeadersMiddleware, trusted_hosts=[str(net) for net in settings.trusted_proxies]),
            Middleware(
                CORSMiddleware,
                allow_origins=origins,
                allow_methods=["GET", "POST"],
                allow_headers=["*"],
                expose_headers=["X-Request-ID", "Retry-After"],
            ),
            Middleware(GZipMiddleware, minimum_size=1024, compresslevel=4),  # it leaves event streams alone
        ],
    )
    app.state.end_streams = endpoint.end_streams
    return app
