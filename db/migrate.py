from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.script.revision import ResolutionError
from alembic.util import CommandError
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from db.database import Database
from domain.errors import LotrinhError


async def migrate(database: Database) -> None:
    """Brings the tables up to date, in one transaction."""
    try:
        async with database.unhurried.begin() as connection:
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise LotrinhError(f"Cannot migrate the database: {cause}.") from error
    except CommandError as error:
        if not isinstance(error.__cause__, ResolutionError):
            raise
        raise LotrinhError(
            f"The database is at migration {error.__cause__.argument}, which this version of Lotrinh does not know. "
            "Upgrade Lotrinh, or use another database."
        ) from error


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config
