from datetime import datetime
from typing import Self

import strawberry

from domain.assistant import model
from schema.assistant.reply import Reply
from schema.assistant.state import ConversationState
from schema.basics import Language, Node, UserError
from schema.context import Info
from schema.pagination import After, Connection, First, connection, page_request
from schema.trips.trip import Trip


@strawberry.type(description="One message and its reply.")
class Turn:
    number: int = strawberry.field(description="Counts from 1. Pass it as `afterTurn`.")
    text: str = strawberry.field(description="What the traveller said.")
    reply: Reply | None = strawberry.field(description="Null while it is being made.")
    created_at: datetime = strawberry.field(description="When the message came, in UTC.")

    @classmethod
    def of(cls, turn: model.Turn) -> Self:
        reply = Reply.of(turn.reply, turn.conversation_id) if turn.reply else None
        return cls(number=turn.number, text=turn.text, reply=reply, created_at=turn.created_at)


@strawberry.type(description="A chat with the assistant. Only whoever started it can see it.")
class Conversation(Node):
    title: str | None = strawberry.field(description="The start of its first message.")
    language: Language = strawberry.field(description="That of the latest reply.")
    state: ConversationState = strawberry.field(description="What it has learnt so far.")
    created_at: datetime = strawberry.field(description="When it was started, in UTC.")
    held: strawberry.Private[model.Conversation]

    @classmethod
    def of(cls, conversation: model.Conversation) -> Self:
        return cls(
            id=strawberry.ID(conversation.id),
            title=conversation.title,
            language=conversation.state.language,
            state=ConversationState.of(conversation.state),
            created_at=conversation.created_at,
            held=conversation,
        )

    @strawberry.field(description="The trip that it is about, if any.")
    async def trip(self, info: Info) -> Trip | None:
        found = await info.context.assistant.trip_of(self.held.id) if self.held.trip_id else None
        return Trip.of(found) if found else None

    @strawberry.field(description="Its history, newest first.")
    async def turns(self, info: Info, first: First = None, after: After = None) -> Connection[Turn]:
        return connection(await info.context.assistant.turns(self.held, page_request(first, after)), Turn.of)


@strawberry.input(description="A new conversation.")
class StartConversationInput:
    trip_id: strawberry.ID | None = strawberry.field(
        default=None, description="A trip to ask about. A share needs one."
    )
    language: Language | None = strawberry.field(
        default=None, description="Of the replies. By default, each message's."
    )


@strawberry.type(description="A new conversation, or why there is none.")
class ConversationPayload:
    conversation: Conversation | None = strawberry.field(default=None, description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.input(description="A message to the assistant.")
class SendMessageInput:
    conversation_id: strawberry.ID = strawberry.field(description="From `startConversation`.")
    text: str = strawberry.field(description="In Vietnamese or English; 4,000 characters at most.")
    idempotency_key: str | None = strawberry.field(default=None, description="A retry with it gives the first reply.")


@strawberry.type(description="The reply, or why the message was refused.")
class SendMessagePayload:
    reply: Reply | None = strawberry.field(default=None, description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")
    conversation_id: strawberry.Private[str | None] = None

    @strawberry.field(description="The conversation as it now stands. Null when there are errors.")
    async def conversation(self, info: Info) -> Conversation | None:
        found = await info.context.assistant.conversation(self.conversation_id) if self.conversation_id else None
        return Conversation.of(found) if found else None


@strawberry.input(description="A conversation to delete.")
class DeleteConversationInput:
    conversation_id: strawberry.ID = strawberry.field(description="One of your own.")


@strawberry.type(description="A conversation that was deleted, or why it was not.")
class DeleteConversationPayload:
    deleted_conversation_id: strawberry.ID | None = strawberry.field(
        default=None, description="Null when there are errors."
    )
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")
