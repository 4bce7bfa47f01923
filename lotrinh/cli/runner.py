"""What every command does around its own work. Heavy imports wait until a command runs, so that `--help` is quick."""

import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import typer

from domain.errors import LotrinhError

if TYPE_CHECKING:
    from db.database import Database
    from lotrinh.settings import Settings

T = TypeVar("T")


def run(work: Callable[["Settings", "Database"], Awaitable[T]]) -> T:
    """Calls `work` with the settings and a migrated database. Ctrl-C and SIGTERM cancel it."""
    import uvloop

    from lotrinh.logs import configure_logs
    from lotrinh.settings import read_settings

    with one_line_errors():
        settings = read_settings()
        configure_logs(settings)
        os.environ.setdefault("NUMBA_CACHE_DIR", str(settings.cache_dir / "numba"))  # read when numba is imported
        return uvloop.run(_with_database(settings, work))


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except LotrinhError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None


async def _with_database(settings: "Settings", work: Callable[["Settings", "Database"], Awaitable[T]]) -> T:
    from lotrinh.cli.signals import stopped_by_signals

    with stopped_by_signals():
        from lotrinh.wiring.database import open_database

        async with open_database(settings) as database:
            return await work(settings, database)
