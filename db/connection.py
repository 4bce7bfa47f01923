import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

import asyncpg
from sqlalchemy import NullPool, QueuePool, event
from sqlalchemy.engine import Dialect, ExceptionContext
from sqlalchemy.exc import DisconnectionError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from db.address import connect_args_of, place_of
from db.database import LOCK_SECONDS, Database
from db.pool import POOL_SECONDS, DatabaseBusy, FairPool
from domain.errors import LotrinhError

OLDEST_POSTGRES = 15
STATEMENT_SECONDS = 10  # kept by the driver, so it holds behind a pooler and for a server that has gone silent
LOCK_NOT_AVAILABLE = "55P03"
GOING_AWAY = ("08", "57P")  # the SQLSTATEs of a broken connection, and of a server that is shutting down


class DatabaseLost(LotrinhError, ConnectionError):
    """What the pool raises, whichever way a connection broke or could not be made."""

    def __init__(self) -> None:
        super().__init__("The database does not answer. Try again in a moment.")


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Database]:
    """A pool on a server that answers and is new enough."""
    connect_args = connect_args_of(url)
    await _check_server(connect_args)
    hurried = connect_args | {"command_timeout": STATEMENT_SECONDS}
    database = Database(
        _engine(hurried, poolclass=FairPool, pool_size=10, max_overflow=5, pool_timeout=POOL_SECONDS),
        _engine(connect_args, poolclass=NullPool),
        connect_args,
    )
    try:
        yield database
    finally:
        await database.engine.dispose()


def _engine(connect_args: dict[str, Any], **pool: Any) -> AsyncEngine:
    engine = create_async_engine("postgresql+asyncpg://", connect_args=connect_args, hide_parameters=True, **pool)
    event.listen(engine.sync_engine, "checkout", _replace_if_closed)
    event.listen(engine.sync_engine, "do_connect", _connect_or_lost)
    event.listen(engine.sync_engine, "handle_error", _translate)
    return engine


async def is_reachable(database: Database) -> bool:
    try:
        async with asyncio.timeout(2), database.engine.connect() as connection:
            await connection.exec_driver_sql("SELECT 1")
    except (OSError, SQLAlchemyError, asyncpg.PostgresError, asyncpg.InterfaceError):
        return False
    return True


def connections_in_use(database: Database) -> int:
    return cast(QueuePool, database.engine.pool).checkedout()


async def _check_server(connect_args: dict[str, Any]) -> None:
    place = place_of(connect_args)
    try:
        connection = await asyncpg.connect(**connect_args)
    except (OSError, OverflowError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise LotrinhError(f"Cannot connect to the database at {place}: {_cause(error)}.") from error
    version = connection.get_server_version().major
    await connection.close()
    if version < OLDEST_POSTGRES:
        raise LotrinhError(f"The database at {place} runs Postgres {version}; {OLDEST_POSTGRES} or later is needed.")


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    return str(error).partition("\n")[0].rstrip(".")


def _replace_if_closed(connection: Any, *_: object) -> None:
    # asyncpg sees a socket close by itself, so this outlives a restart of Postgres without a ping on each checkout.
    if connection.driver_connection.is_closed():
        raise DisconnectionError


def _connect_or_lost(dialect: Dialect, _record: object, arguments: list[Any], options: dict[str, Any]) -> object:
    try:
        return dialect.connect(*arguments, **options)
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, dialect.loaded_dbapi.Error) as error:
        raise DatabaseLost from error


def _translate(context: ExceptionContext) -> None:
    error = context.original_exception
    if not isinstance(error, Exception) or isinstance(error, DatabaseLost | DatabaseBusy):
        return  # a cancellation counts as a disconnection too, and must stay what it is
    if isinstance(error, TimeoutError):
        raise DatabaseBusy(f"The database did not answer within {STATEMENT_SECONDS} s.")
    state = getattr(error, "sqlstate", None) or ""
    if state == LOCK_NOT_AVAILABLE:
        raise DatabaseBusy(f"Another change held this for more than {LOCK_SECONDS} s, so nothing was saved.")
    # A server's farewell to an idle connection leaves asyncpg in a state that it reports as its own error.
    is_broken = isinstance(error.__cause__ or error, ConnectionError | asyncpg.InternalClientError)
    if context.is_disconnect or is_broken or state.startswith(GOING_AWAY):
        context.is_disconnect = True
        raise DatabaseLost
