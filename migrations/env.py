"""Run by Alembic: on the program's connection at each start, and on one of its own from the command line."""

import asyncio
import logging
import sys
from importlib import import_module
from pathlib import Path

from alembic import context
from sqlalchemy import Connection, text

import db
from db.connection import connect
from db.database import metadata
from domain.errors import LotrinhError
from lotrinh.postgres import database_url
from lotrinh.settings import read_settings


def run_on(connection: Connection) -> None:
    # Replicas that start together take turns, and the later ones find nothing left to do.
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('lotrinh migrations'))"))
    context.configure(connection=connection, target_metadata=metadata)
    context.run_migrations()


def register_tables() -> None:
    for module in sorted(Path(db.__file__).parent.glob("*/tables.py")):
        import_module(f"db.{module.parent.name}.tables")


async def run_from_command_line() -> None:
    register_tables()
    with database_url(read_settings()) as url:
        async with connect(url) as database, database.unhurried.begin() as connection:
            await connection.run_sync(run_on)


if context.is_offline_mode():
    sys.exit("These migrations look at the server that they run on, so --sql is not offered.")
elif given := context.config.attributes.get("connection"):
    run_on(given)
else:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("alembic.runtime.migration").setLevel(logging.INFO)
    try:
        asyncio.run(run_from_command_line())
    except LotrinhError as error:
        sys.exit(str(error))
