from collections.abc import Awaitable, Callable

from db.database import Database
from lotrinh.cli.runner import run
from lotrinh.settings import Settings
from lotrinh.wiring import open_services
from resolvers.services import Services


def run_with_services(measure: Callable[[Services], Awaitable[None]]) -> None:
    """Once everything is indexed, and embedded too if the search models are there."""

    async def work(settings: Settings, database: Database) -> None:
        async with open_services(settings, database) as services:
            print(f"Search is by {'words and meaning' if await services.retriever.catch_up() else 'words alone'}.")
            await measure(services)

    run(work)
