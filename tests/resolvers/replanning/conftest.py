import pytest

from tests.resolvers.replanning.traveller import Traveller


@pytest.fixture
async def traveller(api):
    return await Traveller.of(api)
