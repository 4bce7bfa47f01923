from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from db.connection import connect
from db.database import Database
from db.migrate import migrate
from lotrinh.postgres import database_url
from lotrinh.settings import Settings


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    with database_url(settings) as url:
        async with connect(url) as database:
            await migrate(database)
            yield database
