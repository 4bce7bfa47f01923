import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from adapters import frankfurter
from adapters.amenities import OverpassAmenities
from adapters.importers.osm import overpass
from adapters.intent_weights import CachedClassifier
from adapters.outside import Outside
from db.assistant.conversations import SqlConversations
from db.bookings.unit_of_work import SqlBookingUnitOfWork
from db.database import Database
from db.trips.listener import listen
from domain.assistant.assistant import Assistant
from domain.assistant.context import AssistantServices
from domain.assistant.conversations import Chat
from domain.assistant.live import LiveConversations
from domain.errors import LotrinhError
from domain.language_model import LanguageModel
from domain.retrieval.retriever import Retriever
from lotrinh.settings import Settings
from resolvers.assistant.services import ChatServices
from resolvers.trips.services import TripServices

log = structlog.get_logger()

LAST_WORDS_SECONDS = 5  # for replies that are under way when the server stops


@asynccontextmanager
async def open_assistant(
    settings: Settings,
    database: Database,
    outside: Outside,
    trips: TripServices,
    retriever: Retriever,
    model: LanguageModel | None,
) -> AsyncIterator[ChatServices]:
    """Opening waits for nothing: the classifier loads in the background, and listening starts with a subscriber."""
    rates_url = settings.frankfurter_base_url or (frankfurter.URL if settings.public_services else None)
    map_url = settings.overpass_base_url or (overpass.URL if settings.public_services else None)
    services = AssistantServices(
        retriever,
        trips.planner,
        SqlBookingUnitOfWork(database),
        frankfurter.Frankfurter(outside.service("Frankfurter", rates_url)) if rates_url else None,
        OverpassAmenities(outside.service("Overpass", map_url)) if map_url else None,
    )
    classifier = CachedClassifier(settings.cache_dir)
    chat = Chat(SqlConversations(database), Assistant(services, classifier, model))
    live = LiveConversations(chat)
    listening = asyncio.create_task(_listen(database, live))
    loading = asyncio.create_task(_load(classifier))
    try:
        yield ChatServices(chat, live)
    finally:
        if chat.under_way:
            await asyncio.wait(chat.under_way, timeout=LAST_WORDS_SECONDS)
        for task in (tasks := [listening, loading, *chat.under_way]):
            task.cancel()
        await asyncio.wait(tasks)


async def _load(classifier: CachedClassifier) -> None:
    try:
        await classifier()
    except LotrinhError as error:  # the first message tries again
        log.warning("intent classifier cannot be trained", cause=str(error))


async def _listen(database: Database, live: LiveConversations) -> None:
    await live.is_wanted.wait()
    await listen(database, live.wake)
