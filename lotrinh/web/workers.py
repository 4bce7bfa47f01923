"""More processes on the same port. Each lives as long as its standard input, so none outlives its parent."""

import asyncio
import os
import signal
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import structlog

from lotrinh.web.mailboxes import Mailbox

STOP_SECONDS = 16  # its requests' grace and its replies', and one more

log = structlog.get_logger(__name__)


@asynccontextmanager
async def extra_workers(mailboxes: list[Mailbox], listener: socket.socket) -> AsyncIterator[Callable[[], None]]:
    """Yields a function that tells them to stop, so that all finish their work together and the port closes at once."""
    shared = listener.dup()
    keepers = [asyncio.create_task(_keep_one([shared.fileno(), *each.descriptors])) for each in mailboxes]

    def dismiss() -> None:
        shared.close()
        for keeper in keepers:
            if not keeper.cancelling():
                keeper.cancel()

    try:
        yield dismiss
    finally:
        dismiss()
        await asyncio.gather(*keepers, return_exceptions=True)


def stop_with_parent() -> None:
    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


async def _keep_one(descriptors: list[int]) -> None:
    command = [sys.executable, "-P", "-m", "lotrinh", "serve", *(f"--worker-of={each}" for each in descriptors)]
    while True:
        worker = await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.PIPE, pass_fds=descriptors)
        try:
            log.warning("A worker ended, and is being replaced", pid=worker.pid, exit_code=await worker.wait())
        finally:
            if worker.returncode is None:
                await _stop(worker)
        await asyncio.sleep(1)


async def _stop(worker: asyncio.subprocess.Process) -> None:
    worker.terminate()
    try:
        await asyncio.wait_for(worker.wait(), STOP_SECONDS)
    except TimeoutError:
        log.warning(f"A worker had not stopped after {STOP_SECONDS} seconds, and was killed", pid=worker.pid)
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.wait()
