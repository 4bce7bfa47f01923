import asyncio
import socket

import pytest

from tests.resolvers.trips.calls import guest, saved_trip
from tests.support.servers import PromptServer


@pytest.fixture
async def owner(api):
    return await guest(api)


@pytest.fixture
async def trip(api, owner):
    return await saved_trip(api, owner)


@pytest.fixture
async def url(api):
    """The `api` app on a loopback port, for real streams without the cost of a process."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = PromptServer(api.app)
        serving = asyncio.create_task(server.serve([listener]))
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        await serving
