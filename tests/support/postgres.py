"""One Postgres for a whole run. Each test gets a clone of a template database that holds the catalog."""

import asyncio
import os
import shutil
import tempfile
import uuid
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import asyncpg
import pytest

from db.connection import connect
from db.database import Database
from db.embedded.locks import locked
from db.embedded.server import embedded_postgres
from db.migrate import migrate
from lotrinh.settings import Settings

RUN_DIR = "LOTRINH_TEST_RUN_DIR"


def pytest_configure(config: pytest.Config) -> None:
    # Not pytest's own temporary folder, which is closed to the user that Postgres runs as under root.
    if not hasattr(config, "workerinput"):
        folder = os.environ[RUN_DIR] = tempfile.mkdtemp(prefix="lotrinh-tests-", dir="/tmp")
        Path(folder).chmod(0o711)
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@dataclass(frozen=True)
class Postgres:
    url: str

    def url_of(self, name: str) -> str:
        return self.url.replace("/postgres?", f"/{name}?", 1)

    async def execute(self, *statements: str) -> None:
        connection = await asyncpg.connect(self.url)
        try:
            for statement in statements:
                await connection.execute(statement)
        finally:
            await connection.close()

    @asynccontextmanager
    async def clone(self, template: str) -> AsyncIterator[str]:
        name = f"test_{uuid.uuid4().hex}"
        await self.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        try:
            yield self.url_of(name)
        finally:
            await self.execute(f"DROP DATABASE {name} WITH (FORCE)")


def run_apart(coroutine):
    """On a loop of its own, since a session fixture may first be asked for while a test's loop is current."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@pytest.fixture(scope="session")
def run_dir() -> Path:
    return Path(os.environ[RUN_DIR])


@pytest.fixture
def data_dir(run_dir: Path) -> Path:
    """An empty folder that an embedded Postgres can reach."""
    return Path(tempfile.mkdtemp(dir=run_dir))


@pytest.fixture(scope="session")
def postgres(run_dir: Path) -> Iterator[Postgres]:
    with embedded_postgres(run_dir, Settings().cache_dir) as url:
        server = Postgres(url)
        run_apart(server.execute("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()"))
        yield server


@pytest.fixture(scope="session")
def template(postgres: Postgres, run_dir: Path) -> str:
    built = run_dir / "template.built"
    with locked(run_dir / "template.lock"):
        if not built.exists():
            run_apart(_build_template(postgres, "with_catalog"))
            built.touch()
    return "with_catalog"


async def _build_template(postgres: Postgres, name: str) -> None:
    from lotrinh.wiring.catalog import open_catalog

    await postgres.execute(f"DROP DATABASE IF EXISTS {name}", f"CREATE DATABASE {name}")
    async with connect(postgres.url_of(name)) as database:
        await migrate(database)
        await open_catalog(database)


@pytest.fixture
async def database_url(postgres: Postgres, template: str) -> AsyncIterator[str]:
    async with postgres.clone(template) as url:
        yield url


@pytest.fixture
async def empty_database_url(postgres: Postgres) -> AsyncIterator[str]:
    async with postgres.clone("template0") as url:
        yield url


@pytest.fixture
async def database(database_url: str) -> AsyncIterator[Database]:
    async with connect(database_url) as database:
        yield database


@pytest.fixture
def settings(database_url: str, data_dir: Path) -> Settings:
    return Settings(database_url=database_url, lotrinh_data_dir=data_dir)


@pytest.fixture(scope="session")
def bundled_catalog():
    """The bundled files as a `Catalog`, with no database."""
    from tests.catalog_in_memory import bundled

    return bundled()
