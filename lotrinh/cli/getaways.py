"""`lotrinh getaways`. docs/getaways.md describes it."""

from typing import TYPE_CHECKING

import typer

from lotrinh.cli.runner import run

if TYPE_CHECKING:
    from db.database import Database
    from lotrinh.settings import Settings

commands = typer.Typer(help="Look after weekend getaways.", no_args_is_help=True)


@commands.command()
def clear_cache() -> None:
    """Forget the cached lists and plans, on every replica. Saved trips stay as they are."""

    async def clear(settings: "Settings", database: "Database") -> int:
        from db.getaways.results import StoredResults

        return await StoredResults(database).clear()

    count = run(clear)
    typer.echo(f"Cleared {count} cached {'result' if count == 1 else 'results'}.")
