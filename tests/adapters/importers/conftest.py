import pytest

from db.catalog.repository import PostgresCatalog
from tests.support.api import changed


@pytest.fixture
def catalog(database):
    return PostgresCatalog(database)


@pytest.fixture
def importers(settings, database):
    """`importers(overpass_base_url=...)`: as the command joins them, but with no progress bar."""
    from lotrinh.wiring.imports import Importers

    def with_settings(keep=True, **overrides):
        return Importers(changed(settings, **overrides), database, lambda items, _: items, keep=keep)

    return with_settings
