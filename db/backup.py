"""A backup is a zip of every table in COPY's text format, so it moves between servers of any Postgres version."""

import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import asyncpg
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import Table, exists, func, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from db.database import Database, metadata
from db.migrate import alembic_config
from db.presence import alone
from db.trips.tables import trips
from domain.errors import LotrinhError

MANIFEST = "lotrinh.json"
BATCH_BYTES = 8 << 20
FILLED_BY_MIGRATIONS = {"catalog_state"}
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError)


async def back_up(database: Database, file: Path, *, overwrite: bool = False) -> int:
    """Writes one moment of the database, while it goes on serving. Returns the number of trips."""
    try:
        with _whole_or_absent(file, overwrite) as output, ZipFile(output, "w", ZIP_DEFLATED) as archive:
            return await _dump(database, archive)
    except (OSError, asyncpg.PostgresError, DBAPIError) as error:
        raise LotrinhError(f"Cannot write {file}: {_cause(error)}.") from error


async def restore(database: Database, file: Path, *, replace: bool = False) -> int:
    """All or nothing, in one transaction, and never under a running server. Returns the number of trips."""
    try:
        with ZipFile(file) as archive:
            if archive.testzip():
                raise BadZipFile
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["migration"] not in _migrations():
                raise LotrinhError(f"{file} was made by a newer Lotrinh. Upgrade this one.")
            async with database.unhurried.begin() as connection, alone(connection):
                await _empty(connection, replace)
                # An older backup goes into the tables of its day, and is migrated like any other database.
                await connection.run_sync(lambda sync: command.downgrade(alembic_config(sync), manifest["migration"]))
                await _load(connection, archive, manifest["tables"])
                await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))
                await _advance_sequences(connection)
                return await _count_trips(connection)
    except DAMAGE as error:
        raise LotrinhError(f"{file} is damaged, or is not a backup of Lotrinh's. Nothing was changed.") from error
    except (OSError, asyncpg.PostgresError, DBAPIError) as error:
        raise LotrinhError(f"Cannot restore {file}: {_cause(error)}.") from error


def all_tables() -> list[Table]:
    """Ours alone, each after those that it refers to."""
    for module in Path(__file__).parent.glob("*/tables.py"):
        import_module(f"db.{module.parent.name}.tables")
    return metadata.sorted_tables


@contextmanager
def _whole_or_absent(file: Path, overwrite: bool) -> Iterator[IO[bytes]]:
    """Under another name until it is whole, and for its owner alone: it holds people's documents."""
    if file.exists() and not file.is_file():
        raise LotrinhError(f"{file} is a folder or a device. Name a file, such as lotrinh.zip.")
    if os.path.lexists(file) and not overwrite:
        raise LotrinhError(f"{file} exists. Choose another name, or pass --overwrite.")
    with tempfile.TemporaryDirectory(prefix=".lotrinh-", dir=file.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)
        with draft.open("wb") as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)


async def _dump(database: Database, archive: ZipFile) -> int:
    tables = {table.name: [column.name for column in table.c if not column.computed] for table in all_tables()}
    async with database.unhurried.execution_options(isolation_level="REPEATABLE READ").begin() as connection:
        migration = await connection.scalar(text("SELECT version_num FROM alembic_version"))
        archive.writestr(MANIFEST, json.dumps({"migration": migration, "tables": tables}, indent=2))
        for name, columns in tables.items():
            with archive.open(f"{name}.tsv", "w", force_zip64=True) as rows:
                await (await _driver(connection)).copy_from_table(name, columns=columns, output=rows)
        return await _count_trips(connection)


async def _empty(connection: AsyncConnection, replace: bool) -> None:
    tables = all_tables()
    names = ", ".join(f'"{table.name}"' for table in tables)
    await connection.execute(text(f"LOCK TABLE {names}"))  # before looking, so that nothing is saved in between
    for table in tables if not replace else ():
        if table.name not in FILLED_BY_MIGRATIONS and await connection.scalar(select(exists().select_from(table))):
            held = f"The database is not empty (trips: {await _count_trips(connection):,})."
            raise LotrinhError(f"{held} Pass --replace to put the backup in place of all that it holds.")
    await connection.execute(text(f"TRUNCATE {names}"))


async def _load(connection: AsyncConnection, archive: ZipFile, tables: dict[str, list[str]]) -> None:
    for name in tables:
        with archive.open(f"{name}.tsv") as rows:
            # In batches, since asyncpg can hang when a stream fails, or is refused, halfway.
            while batch := b"".join(rows.readlines(BATCH_BYTES)):
                await (await _driver(connection)).copy_to_table(name, columns=tables[name], source=memoryview(batch))


async def _advance_sequences(connection: AsyncConnection) -> None:
    """Never backwards, since a rollback would not undo it."""
    for table in all_tables():
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            await connection.execute(
                select(func.setval(sequence, func.greatest(func.max(column), func.nextval(sequence))))
            )


async def _count_trips(connection: AsyncConnection) -> int:
    return await connection.scalar(select(func.count()).select_from(trips)) or 0


async def _driver(connection: AsyncConnection) -> Any:
    return (await connection.get_raw_connection()).driver_connection


def _migrations() -> set[str]:
    return {script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()}


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
