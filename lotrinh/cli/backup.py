"""`lotrinh backup` and `lotrinh restore`. docs/operating.md describes them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lotrinh.cli.runner import run

if TYPE_CHECKING:
    from db.database import Database
    from lotrinh.settings import Settings


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it, such as lotrinh.zip.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
) -> None:
    """Write the whole database to one file. Servers may go on running."""

    async def work(settings: "Settings", database: "Database") -> int:
        from db.backup import back_up

        return await back_up(database, file.expanduser(), overwrite=overwrite)

    typer.echo(f"Backed up the database, with {_trips(run(work))}, to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `lotrinh backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Delete all that the database holds now.")] = False,
) -> None:
    """Fill an empty database from a backup. It refuses while a server is running on it."""

    async def work(settings: "Settings", database: "Database") -> int:
        from db import backup

        return await backup.restore(database, file.expanduser(), replace=replace)

    typer.echo(f"Restored the database, with {_trips(run(work))}.")


def _trips(count: int) -> str:
    return f"{count:,} {'trip' if count == 1 else 'trips'}"
