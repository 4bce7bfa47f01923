import asyncio
from typing import Any

from graphql import GraphQLError
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import BaseGraphQLTransportWSHandler, Operation
from strawberry.subscriptions.protocols.graphql_transport_ws.types import (
    ConnectionInitMessage,
    Message,
    SubscribeMessage,
)

from domain.errors import ErrorCode, Refusal
from domain.rate_limits import CLIENT, Client
from resolvers.context import RequestContext
from resolvers.guards.errors import present
from resolvers.guards.fair_share import is_slice_over

MOST_OPERATIONS = 100


class SocketHandler(BaseGraphQLTransportWSHandler[RequestContext, None]):
    """graphql-transport-ws, with the token from `connection_init` and a fresh context for each operation."""

    async def handle_connection_init(self, message: ConnectionInitMessage) -> None:
        payload = message["payload"] = message.get("payload") or {}  # the protocol allows null; Strawberry does not
        if not self.connection_init_received and (authorization := _authorization_in(payload)):
            self.context.client = Client(self.context.client.address, authorization)
            CLIENT.set(self.context.client)
        await super().handle_connection_init(message)

    async def handle_subscribe(self, message: SubscribeMessage) -> None:
        payload: Any = message["payload"]
        if not (isinstance(message["id"], str) and isinstance(payload, dict) and _is_operation(payload)):
            await self.handle_invalid_message("A subscribe message needs a string id, and a payload with a query")
        elif len(self.operations) >= MOST_OPERATIONS and message["id"] not in self.operations:
            refusal = Refusal(ErrorCode.TOO_LARGE, "too_many_operations", most=MOST_OPERATIONS)
            present(error := GraphQLError(refusal.message, original_error=refusal))
            await self.send_message({"id": message["id"], "type": "error", "payload": [error.formatted]})
        else:
            await super().handle_subscribe(message)

    async def handle_message(self, message: Message) -> None:
        await super().handle_message(message)
        if is_slice_over():  # messages that have already come are read without a pause
            await asyncio.sleep(0)

    async def run_operation(self, operation: Operation[RequestContext, None]) -> None:
        # A socket lives for hours, and what one operation loaded must not answer the next.
        self.context = RequestContext(self.context.services, self.context.client, self.context.origin)
        await super().run_operation(operation)

    async def handle_task_exception(self, error: Exception) -> None:
        if not isinstance(error, WebSocketDisconnected):
            await super().handle_task_exception(error)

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
