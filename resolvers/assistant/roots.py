from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import strawberry

from domain.assistant import model, replies
from domain.errors import Refusal
from domain.trips.callers import Caller
from resolvers.context import Info
from resolvers.guards.work import EDIT, READ, WRITE, costs
from resolvers.trips.payloads import errors_of
from schema.assistant.conversation import (
    Conversation,
    ConversationPayload,
    DeleteConversationInput,
    DeleteConversationPayload,
    SendMessageInput,
    SendMessagePayload,
    StartConversationInput,
)
from schema.assistant.events import ConversationEvent, event_of
from schema.assistant.reply import Reply
from schema.basics import Node
from schema.pagination import After, Connection, First, connection, page_request


@strawberry.type
class AssistantQuery:
    @costs(READ)
    @strawberry.field(description="A conversation with the assistant. Null when it does not exist, or is not yours.")
    async def conversation(
        self, info: Info, id: Annotated[strawberry.ID, strawberry.argument(description="The conversation's ID.")]
    ) -> Conversation | None:
        found = await info.context.assistant.conversation(id)
        return Conversation.of(found) if found else None

    @costs(READ)
    @strawberry.field(description="Your conversations, newest first. Needs a token.")
    async def conversations(
        self,
        info: Info,
        trip_id: Annotated[strawberry.ID | None, strawberry.argument(description="Only those about this trip.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Conversation] | None:
        return connection(
            await info.context.assistant.conversations(trip_id, page_request(first, after)), Conversation.of
        )


@strawberry.type
class AssistantMutation:
    @costs(WRITE)
    @strawberry.mutation(description="Starts a conversation: to choose a destination, or about one trip.")
    async def start_conversation(
        self, info: Info, input: Annotated[StartConversationInput, strawberry.argument(description="What about.")]
    ) -> ConversationPayload:
        chat, caller = info.context.services.assistant.chat, await info.context.trips.signed_in()
        try:
            return ConversationPayload(
                conversation=Conversation.of(await chat.start(caller, input.trip_id, input.language))
            )
        except Refusal as refusal:
            return ConversationPayload(errors=errors_of(refusal))

    @costs(EDIT)
    @strawberry.mutation(description="Says something, and waits for the reply. `conversationUpdated` streams it too.")
    async def send_message(
        self, info: Info, input: Annotated[SendMessageInput, strawberry.argument(description="The message.")]
    ) -> SendMessagePayload:
        chat, caller = info.context.services.assistant.chat, await info.context.trips.signed_in()
        try:
            turn = await chat.send(caller, input.conversation_id, input.text, input.idempotency_key)
        except Refusal as refusal:
            return SendMessagePayload(errors=errors_of(refusal))
        info.context.refresh()
        return SendMessagePayload(
            reply=Reply.of(turn.reply, turn.conversation_id) if turn.reply else None,
            conversation_id=turn.conversation_id,
        )

    @costs(WRITE)
    @strawberry.mutation(description="Deletes one of your conversations, with its history.")
    async def delete_conversation(
        self, info: Info, input: Annotated[DeleteConversationInput, strawberry.argument(description="Which.")]
    ) -> DeleteConversationPayload:
        try:
            await info.context.services.assistant.chat.delete(
                await info.context.trips.signed_in(), input.conversation_id
            )
        except Refusal as refusal:
            return DeleteConversationPayload(errors=errors_of(refusal))
        info.context.refresh()
        return DeleteConversationPayload(deleted_conversation_id=input.conversation_id)


@strawberry.type
class AssistantSubscription:
    @costs(READ)
    @strawberry.subscription(
        description="Each reply as it is made: status, sources, tool results, tokens, and done. It ends with an error "
        "when the conversation is no longer yours."
    )
    async def conversation_updated(
        self,
        info: Info,
        conversation_id: Annotated[strawberry.ID, strawberry.argument(description="One of your conversations.")],
        after_turn: Annotated[
            int | None,
            strawberry.argument(
                description="The last turn that you have, or 0. By default, starts with any reply that is under way."
            ),
        ] = None,
    ) -> AsyncGenerator[ConversationEvent]:
        async def identify() -> Caller:
            info.context.refresh()
            return await info.context.trips.signed_in()

        return _events(await info.context.services.assistant.live.subscribe(identify, conversation_id, after_turn))


async def _events(
    events: AsyncGenerator[tuple[model.Turn, model.Event | replies.Reply]],
) -> AsyncGenerator[ConversationEvent]:
    async with aclosing(events):
        async for turn, event in events:
            yield event_of(turn, event)


async def find_assistant_node(info: Info, id: strawberry.ID) -> Node | None:
    found = await info.context.assistant.conversation(id)
    return Conversation.of(found) if found else None
