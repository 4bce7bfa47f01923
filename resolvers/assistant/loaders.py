"""One caller's conversations, batched and cached for one result."""

from strawberry.dataloader import DataLoader

from domain.assistant.model import Conversation, Turn
from domain.ids import is_id
from domain.pagination import Page, PageRequest, page_of_numbers
from domain.trips.model import Trip
from resolvers.assistant.services import ChatServices
from resolvers.trips.loaders import TripLoaders


class AssistantLoaders:
    def __init__(self, services: ChatServices, trips: TripLoaders) -> None:
        self.services = services
        self._trips = trips
        self._conversations = DataLoader(self._load_conversations)
        self._turns = DataLoader(self._load_turns)

    async def conversation(self, id: str) -> Conversation | None:
        return await self._conversations.load(id) if await self._trips.caller() and is_id("conversation", id) else None

    async def conversations(self, trip_id: str | None, request: PageRequest) -> Page[Conversation]:
        caller = await self._trips.signed_in()
        page = await self.services.chat.uow.page(
            caller.id, trip_id if trip_id is None or is_id("trip", trip_id) else "", request
        )
        self._conversations.prime_many({each.id: each for each in page.items})
        return page

    async def trip_of(self, conversation_id: str) -> Trip | None:
        conversation = await self.conversation(conversation_id)
        return await self._trips.trip(conversation.trip_id) if conversation and conversation.trip_id else None

    async def turns(self, conversation: Conversation, request: PageRequest) -> Page[Turn]:
        page = page_of_numbers(conversation.turn_count, request)
        found = await self._turns.load_many([(conversation.id, number) for number in page.items])
        turns = list(filter(None, found))  # none, if it was deleted since it was read
        return Page(turns, page.cursors[: len(turns)], page.has_next, page.has_previous, page.total)

    async def _load_conversations(self, ids: list[str]) -> list[Conversation | None]:
        return list(map((await self.services.chat.uow.held((await self._trips.signed_in()).id, ids)).get, ids))

    async def _load_turns(self, keys: list[tuple[str, int]]) -> list[Turn | None]:
        return list(map((await self.services.chat.uow.turns(keys)).get, keys))
