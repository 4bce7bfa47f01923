"""The search models are off in tests, unless one asks for them. A test that searches the guides can skip indexing:

@pytest.fixture
def database_url(indexed_database_url):
    return indexed_database_url
"""

from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """`make test` downloads no model, so a test that asks for them is slow."""
    for item in items:
        if "models_dir" in item.fixturenames:
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def search_models_off() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOTRINH_SEARCH_MODELS", "off")
        yield


@pytest.fixture(scope="session")
def models_dir() -> Path:
    """The cache folder that holds the models."""
    from adapters.embeddings.local import LocalModels
    from lotrinh.settings import Settings
    from tests.support.programs import missing

    folder = Settings().cache_dir
    return folder if LocalModels(folder).fetched else missing("The search models are missing: `lotrinh models fetch`")


@pytest.fixture(scope="session")
def indexed_template(postgres, template: str, run_dir: Path) -> str:
    return _built_once(postgres, run_dir, "with_passages", template, None)


@pytest.fixture(scope="session")
def embedded_template(postgres, indexed_template: str, run_dir: Path, models_dir: Path) -> str:
    return _built_once(postgres, run_dir, "with_vectors", indexed_template, models_dir)


@pytest.fixture
async def indexed_database_url(postgres, indexed_template: str) -> AsyncIterator[str]:
    async with postgres.clone(indexed_template) as url:
        yield url


@pytest.fixture
async def embedded_database_url(postgres, embedded_template: str) -> AsyncIterator[str]:
    async with postgres.clone(embedded_template) as url:
        yield url


def _built_once(postgres, run_dir: Path, name: str, template: str, models_dir: Path | None) -> str:
    from db.connection import connect
    from db.embedded.locks import locked
    from lotrinh.wiring.retrieval import open_ready_retriever
    from tests.support.postgres import run_apart

    async def build() -> None:
        await postgres.execute(f"DROP DATABASE IF EXISTS {name}", f"CREATE DATABASE {name} TEMPLATE {template}")
        async with connect(postgres.url_of(name)) as database, open_ready_retriever(database, models_dir):
            pass

    with locked(run_dir / f"{name}.lock"):
        if not (built := run_dir / f"{name}.built").exists():
            run_apart(build())
            built.touch()
    return name
