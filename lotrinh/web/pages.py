"""The front door and the trip page. They are plain files, which get all that they show from `/graphql`."""

from html import escape
from string import Template
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from adapters.exports.fonts import LATIN
from lotrinh.settings import Settings
from lotrinh.web.graphiql import STATIC

OPENSTREETMAP = ("https://tile.openstreetmap.org/{z}/{x}/{y}.png", "© OpenStreetMap contributors")

# The pages hold a token, so they run only our own scripts and talk only to us. Leaflet's blank tile is a data: URL.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; img-src 'self' data:"
)


class _Revalidated(StaticFiles):
    """A browser asks each time whether a file changed, or after an upgrade it would mix old modules with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def page_routes(settings: Settings) -> list[BaseRoute]:
    tile_url, tile_credit = tiles_of(settings)
    return [
        _page("/", "door.html", POLICY),
        _page("/trip", "trip.html", f"{POLICY} {_source_of(tile_url)}", tile_url=tile_url, tile_credit=tile_credit),
        Mount("/static", _Revalidated(directory=STATIC)),
        Mount("/fonts", StaticFiles(directory=LATIN)),
    ]


def tiles_of(settings: Settings) -> tuple[str, str]:
    """The URL's template and the credit, both empty for a map with no tiles."""
    if settings.tile_url:
        host = (urlsplit(settings.tile_url).hostname or "").removeprefix("{s}.")
        return settings.tile_url, settings.tile_credit or f"© {host}"
    return OPENSTREETMAP if settings.public_services else ("", "")


def _page(path: str, file: str, policy: str, **values: str) -> Route:
    template = Template((STATIC / "page" / file).read_text(encoding="utf-8"))
    html = template.substitute({name: escape(value) for name, value in values.items()})
    headers = {
        "Content-Security-Policy": policy.strip(),
        "Referrer-Policy": "strict-origin",  # OpenStreetMap's tile servers ask for the origin
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
    }

    async def page(_: Request) -> Response:
        return HTMLResponse(html, headers=headers)

    return Route(path, page)


def _source_of(tile_url: str) -> str:
    """The tiles' origin as a policy names it. Leaflet fills a `{s}` in the host with a subdomain."""
    address = urlsplit(tile_url)
    labels = ["*" if "{" in label else label for label in address.netloc.rpartition("@")[2].split(".")]
    return f"{address.scheme}://{'.'.join(labels)}" if tile_url else ""
