"""The model process that workers share."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import AsyncExitStack

import pytest

from adapters.embeddings.local import LocalModels
from adapters.embeddings.process import ModelProcess
from tests.support.servers import wait_for

ENDLESS = ["a long passage " * 12] * 50_000  # minutes of work, which no test waits for
WORKER = """
import asyncio, pathlib, sys
from adapters.embeddings.local import LocalModels
models = LocalModels(pathlib.Path(sys.argv[1]))
print(len(asyncio.run(models.embed(["hue"]))), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def running(toy_models_dir):
    """The IDs of the model processes on this test's folder."""

    def find():
        listed = subprocess.run(["ps", "-Aww", "-o", "pid=,args="], capture_output=True, text=True, check=True)
        command = f"adapters.embeddings.server {toy_models_dir}"
        return [int(line.split()[0]) for line in listed.stdout.splitlines() if line.endswith(command)]

    return find


@pytest.fixture
async def workers(toy_models_dir):
    async with AsyncExitStack() as stack:
        workers = [LocalModels(toy_models_dir) for _ in range(4)]
        for models in workers:
            stack.push_async_callback(models.close)
        yield workers


async def test_workers_that_ask_at_once_start_one_process_which_ends_with_the_last(workers, running, toy_models_dir):
    assert running() == []
    vectors = await asyncio.gather(*(models.embed(["hue"]) for models in workers))
    [process] = running()
    assert len({each.tobytes() for each in vectors}) == 1

    for models in workers[1:]:
        await models.close()
    assert len(await workers[0].judge("hue", ["a", "b"])) == 2 and running() == [process]
    await workers[0].close()
    await asyncio.to_thread(wait_for, lambda: not running())
    assert not ModelProcess(toy_models_dir).address.exists()


@pytest.mark.parametrize("is_shared", [True, False])
async def test_it_outlives_a_killed_starter_only_for_another_worker(workers, running, toy_models_dir, is_shared):
    command, pipe = [sys.executable, "-c", WORKER, toy_models_dir], subprocess.PIPE
    starter = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
    assert await starter.stdout.readline() == b"1\n"
    [process] = running()
    if is_shared:
        await workers[0].embed(["hue"])
    os.killpg(starter.pid, signal.SIGKILL)
    await starter.communicate()

    if is_shared:
        assert await workers[0].embed(["hoi an"]) is not None and running() == [process]
        await workers[0].close()
    await asyncio.to_thread(wait_for, lambda: not running())


async def test_a_killed_process_is_replaced_and_no_call_is_lost(workers, running):
    before = await workers[0].embed(["hue"])
    await workers[1].embed(["hue"])
    [first] = running()
    os.kill(first, signal.SIGSTOP)
    in_hand = asyncio.create_task(workers[0].embed(["hue"]))
    await asyncio.to_thread(running)  # meanwhile, the request is sent
    os.kill(first, signal.SIGKILL)

    assert (await in_hand == before).all() and (await workers[1].embed(["hue"]) == before).all()
    [second] = running()
    assert second != first


async def test_a_hung_process_leaves_search_to_words(workers, running, monkeypatch):
    await workers[0].embed(["hue"])
    [process] = running()
    monkeypatch.setattr("adapters.embeddings.local.QUESTION_SECONDS", 0.05)
    os.kill(process, signal.SIGSTOP)
    try:
        assert await workers[0].embed_tokens("hue") is None
    finally:
        os.kill(process, signal.SIGCONT)


async def test_big_documents_hold_up_neither_a_search_nor_a_small_document(workers, running):
    uploader, other = workers[:2]
    await uploader.embed(["hue"])
    uploads = [asyncio.create_task(uploader.embed(ENDLESS)) for _ in range(3)]
    for _ in range(3):
        assert await other.embed_tokens("hue") is not None
        assert len(await other.judge("hue", ["a", "b"])) == len(await uploader.embed(["a", "b"])) == 2
    assert not any(upload.done() for upload in uploads)

    for upload in uploads:
        upload.cancel()
    await asyncio.wait(uploads)
    await asyncio.gather(uploader.close(), other.close())
    await asyncio.to_thread(wait_for, lambda: not running())


async def test_the_process_stays_after_bulk_work_only_if_someone_has_searched(workers, running):
    models = workers[0]
    assert len(await models.embed_public(["hue", "hoi an"])) == 2
    models.end_bulk_work()
    await asyncio.to_thread(wait_for, lambda: not running())

    await models.embed_tokens("hue")
    [process] = running()
    models.end_bulk_work()
    await asyncio.to_thread(running)
    assert await models.embed_tokens("hue") is not None and running() == [process]


@pytest.mark.parametrize("fault", ["open to others", "a link"])
async def test_the_socket_is_only_ever_in_a_private_folder(toy_models_dir, running, data_dir, monkeypatch, fault):
    sockets, private = data_dir / "sockets", data_dir / "private"
    private.mkdir(0o700)
    if fault == "a link":
        sockets.symlink_to(private)
    else:
        private.rename(sockets).chmod(0o755)
    monkeypatch.setattr("adapters.embeddings.process.SOCKETS", sockets)

    assert await LocalModels(toy_models_dir).embed(["hue"]) is None
    assert running() == [] and list(sockets.iterdir()) == []
