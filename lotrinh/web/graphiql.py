from pathlib import Path

from starlette.responses import HTMLResponse, Response

STATIC = Path(__file__).parents[1] / "static"

# The page holds a token, so it runs only our own scripts and talks only to us. GraphiQL's styles carry their fonts.
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src 'self' data:"


def graphiql_page() -> Response:
    return HTMLResponse((STATIC / "graphiql.html").read_bytes(), headers={"Content-Security-Policy": POLICY})
