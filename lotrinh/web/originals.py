"""`/documents/{id}`: an uploaded file, byte for byte, for a signed link or a token."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from domain.bookings.originals import original, ticket_holder
from domain.errors import Refusal, Unauthenticated
from resolvers.context import RequestContext
from resolvers.services import Services

# Anyone may have written the file, so a browser must save it, and never run it on our origin.
INERT = {"Content-Security-Policy": "sandbox", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


def originals_route(services: Services) -> Route:
    async def download(request: Request) -> Response:
        id, ticket = request.path_params["id"], request.query_params.get("ticket")
        authorization = request.headers.get("authorization")
        try:
            if ticket and not authorization:
                caller = ticket_holder(ticket, id, services.trips.signing_key)
            else:
                caller = await RequestContext(services, request.scope["caller"], "").trips.signed_in()
            document, content = await original(services.bookings.uow, caller, id)
        except Unauthenticated as error:
            return PlainTextResponse(str(error), 401, {"WWW-Authenticate": "Bearer"})
        except Refusal as refusal:
            return PlainTextResponse(refusal.message, 404)
        disposition = f"attachment; filename*=UTF-8''{quote(document.filename, safe='')}"
        headers = INERT | {"Content-Type": document.media_type, "Content-Disposition": disposition}
        return Response(content, headers=headers)

    return Route("/documents/{id}", download)
