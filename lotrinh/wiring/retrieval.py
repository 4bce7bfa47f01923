import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import structlog

from adapters.embeddings.local import LocalModels
from db.database import Database
from db.retrieval.documents import PostgresDocuments
from db.retrieval.passages import PostgresPassages
from domain.catalog.ports import Catalog
from domain.errors import LotrinhError
from domain.retrieval.retriever import Retriever
from lotrinh.settings import Settings
from lotrinh.wiring.catalog import open_catalog

log = structlog.get_logger()

FIRST_LOOK_SECONDS = 2  # so that the start has the machine to itself
LOOK_SECONDS = 15  # for new passages, and for models that `lotrinh models fetch` has brought
FETCH_AGAIN_SECONDS = 1800


def retriever_of(database: Database, catalog: Catalog, models: LocalModels | None) -> Retriever:
    return Retriever(catalog, PostgresPassages(database), PostgresDocuments(database), models)


@asynccontextmanager
async def open_retriever(settings: Settings, database: Database, catalog: Catalog) -> AsyncIterator[Retriever]:
    """Opening costs nothing. With the models off, the first search builds the index of words if it is missing."""
    if not settings.search_models:
        yield retriever_of(database, catalog, None)
        return
    models = LocalModels(settings.cache_dir)
    retriever = retriever_of(database, catalog, models)
    upkeep = asyncio.create_task(_keep_up(retriever, models, may_fetch=settings.public_services))
    try:
        yield retriever
    finally:
        upkeep.cancel()
        await asyncio.wait([upkeep])
        await models.close()


@asynccontextmanager
async def open_ready_retriever(database: Database, cache_dir: Path | None) -> AsyncIterator[Retriever]:
    """For a command: it waits until all is indexed, and embedded too if the folder holds the models."""
    models = LocalModels(cache_dir) if cache_dir else None
    try:
        retriever = retriever_of(database, await open_catalog(database), models)
        await retriever.catch_up()
        yield retriever
    finally:
        if models:
            await models.close()


async def _keep_up(retriever: Retriever, models: LocalModels, *, may_fetch: bool) -> None:
    await asyncio.sleep(FIRST_LOOK_SECONDS)
    next_fetch, was_ready = 0.0, False
    while True:
        try:
            if await retriever.catch_up() and not was_ready:
                was_ready = True
                log.info("search models are ready")
            if may_fetch and not models.fetched and time.monotonic() >= next_fetch:
                next_fetch = time.monotonic() + FETCH_AGAIN_SECONDS
                log.info("fetching the search models")
                await models.fetch()
                continue
        except LotrinhError as error:
            log.warning("search stays by words", cause=str(error))
        except Exception as error:  # such as a database that is restarting
            log.warning("search index cannot be updated", cause=type(error).__name__)
        models.end_bulk_work()
        await asyncio.sleep(LOOK_SECONDS)
