from copy import copy
from typing import Any

from graphql import GraphQLError
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import BaseGraphQLTransportWSHandler, Operation
from strawberry.subscriptions.protocols.graphql_transport_ws.types import ConnectionInitMessage, SubscribeMessage

from resolvers.context import RequestContext


class SocketHandler(BaseGraphQLTransportWSHandler[RequestContext, None]):
    """graphql-transport-ws, with the token from `connection_init` and a fresh context for each operation."""

    async def handle_connection_init(self, message: ConnectionInitMessage) -> None:
        payload = message["payload"] = message.get("payload") or {}  # the protocol allows null; Strawberry does not
        if not self.connection_init_received:
            self.context.authorization = _authorization_in(payload) or self.context.authorization
        await super().handle_connection_init(message)

    async def handle_subscribe(self, message: SubscribeMessage) -> None:
        payload: Any = message["payload"]
        if isinstance(message["id"], str) and isinstance(payload, dict) and _is_operation(payload):
            await super().handle_subscribe(message)
        else:
            await self.handle_invalid_message("A subscribe message needs a string id, and a payload with a query")

    async def run_operation(self, operation: Operation[RequestContext, None]) -> None:
        # A socket lives for hours, and what one operation loaded must not answer the next.
        self.context = copy(self.context)
        self.context.refresh()
        await super().run_operation(operation)

    @staticmethod
    def _get_pre_execution_close_reason(error: GraphQLError) -> None:
        """One query that cannot be parsed gets an error, as over HTTP, and the socket's other operations go on."""


def _authorization_in(payload: object) -> str | None:
    """Clients send `{"Authorization": ...}` in either case, and some put it under `headers`."""
    if not isinstance(payload, dict):
        return None
    fields = {name.lower(): value for name, value in payload.items()}
    if value := fields.get("authorization"):
        return str(value).encode("ascii", "replace").decode()
    return _authorization_in(fields.get("headers"))


def _is_operation(payload: dict[str, Any]) -> bool:
    return isinstance(payload.get("query"), str) and isinstance(payload.get("variables"), dict | None)
