"""What every command does around its own work. Heavy imports wait until a command runs, so that `--help` is quick."""

import os
import signal
import sys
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
    import asyncio

    from lotrinh.wiring.database import open_database

    task = asyncio.current_task()
    assert task
    received: list[int] = []

    def cancel_once(number: int) -> None:
        if not received:  # a second cancellation would cut the cleaning up short
            task.cancel()
        received.append(number)

    for number in (signal.SIGINT, signal.SIGTERM):
        task.get_loop().add_signal_handler(number, cancel_once, number)
    try:
        async with open_database(settings) as database:
            return await work(settings, database)
    except asyncio.CancelledError:
        # All is closed by now. An ordinary exit would wait for threads, and one may be compiling the solver.
        sys.stdout.flush()
        os._exit(128 + received[0])
