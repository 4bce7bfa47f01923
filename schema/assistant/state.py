from datetime import date
from typing import Self

import strawberry

from domain.assistant import state as model
from domain.assistant.wording import Translator
from schema.assistant.enums import Facet, Need, Topic
from schema.assistant.reply import destinations
from schema.catalog.destination import Destination
from schema.context import Info


@strawberry.type(description="Something that the traveller wants, or wants to avoid.")
class Preference:
    kind: Facet = strawberry.field(description="What it is about.")
    value: str = strawberry.field(description="Such as `beach`, `cheap`, a country's code, or the most minutes away.")
    wanted: bool = strawberry.field(description="False for something to avoid.")
    label: str = strawberry.field(description="In words, in the conversation's language.")


@strawberry.type(description="What a conversation has learnt so far.")
class ConversationState:
    month: int | None = strawberry.field(description="When the traveller goes, from 1 to 12.")
    days: int | None = strawberry.field(description="For how long.")
    hard_preferences: list[Preference] = strawberry.field(description="A place that misses one is never suggested.")
    soft_preferences: list[Preference] = strawberry.field(description="These rank the other places.")
    missing: list[Need] = strawberry.field(description="What the traveller has yet to say.")
    topic: Topic | None = strawberry.field(description="Of the last question, which “and in July?” goes on with.")
    day: date | None = strawberry.field(description="The day under discussion.")
    held: strawberry.Private[model.DialogueState]

    @classmethod
    def of(cls, state: model.DialogueState) -> Self:
        def preferences(*, hard: bool) -> list[Preference]:
            wishes, say = (wish for wish in state.wishes if wish.hard is hard), Translator(state.language)
            return [Preference(kind=w.facet, value=w.value, wanted=w.wanted, label=say.wish(w)) for w in wishes]

        return cls(
            month=state.month,
            days=state.days,
            hard_preferences=preferences(hard=True),
            soft_preferences=preferences(hard=False),
            missing=list(state.missing),
            topic=state.topic,
            day=state.day,
            held=state,
        )

    @strawberry.field(description="Where the traveller sets out from.")
    async def origin(self, info: Info) -> Destination | None:
        return await info.context.catalog.destination(self.held.origin) if self.held.origin else None

    @strawberry.field(description="The place under discussion, which “there” means.")
    async def destination(self, info: Info) -> Destination | None:
        return await info.context.catalog.destination(self.held.place) if self.held.place else None

    @strawberry.field(description="Every place suggested so far, in order.")
    async def offered(self, info: Info) -> list[Destination]:
        return await destinations(info, self.held.offered)

    @strawberry.field(description="The places that the traveller took.")
    async def accepted(self, info: Info) -> list[Destination]:
        return await destinations(info, self.held.accepted)

    @strawberry.field(description="The places that the traveller turned down. They are not suggested again.")
    async def rejected(self, info: Info) -> list[Destination]:
        return await destinations(info, self.held.rejected)
