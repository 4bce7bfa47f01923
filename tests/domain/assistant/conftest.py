import asyncio

import pytest

from domain.retrieval.profiles import profiles_of


@pytest.fixture(scope="session")
def atlas(bundled_catalog):
    return asyncio.run(bundled_catalog.atlas())


@pytest.fixture(scope="session")
def profiles(bundled_catalog, atlas):
    return profiles_of(atlas, asyncio.run(bundled_catalog.sites_in(atlas.towns)))
