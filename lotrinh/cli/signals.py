"""Ctrl-C and SIGTERM end every command, within a bound."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

CLEANUP_SECONDS = 17  # longer than a server waits for its requests, its replies and its workers
LAST_SECONDS = 30  # longer than that and the embedded Postgres's stop together

log = logging.getLogger(__name__)


@contextmanager
def stopped_by_signals() -> Iterator[None]:
    """A signal cancels the current task, and the process exits once that has left the block."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task
    received: list[int] = []

    def on_signal(number: int, _frame: object) -> None:
        if not received:  # a second cancellation would cut the cleaning up short
            received.append(number)
            signal.alarm(LAST_SECONDS)  # the kernel ends the process, even if its loop is blocked
            loop.call_soon_threadsafe(task.cancel)
            loop.call_soon_threadsafe(loop.call_later, CLEANUP_SECONDS, _give_up, task)

    # Not the loop's own handlers, which run only while it is free.
    earlier = {number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    except asyncio.CancelledError:
        _exit(128 + (received[0] if received else signal.SIGINT))  # asyncio's own handler had an early Ctrl-C
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
    if received:
        _exit(0)


def _give_up(task: asyncio.Task[object]) -> None:
    log.warning("Not stopped after %d seconds, so nothing more is waited for. Is the database away?", CLEANUP_SECONDS)
    logging.disable(logging.ERROR)  # each connection that is dropped would report it, with a traceback
    _keep_cancelling(task)


def _keep_cancelling(task: asyncio.Task[object]) -> None:
    """Every step of the cleaning up still runs, but none can wait for long."""
    task.cancel()
    task.get_loop().call_later(0.1, _keep_cancelling, task)


def _exit(code: int) -> NoReturn:
    """An ordinary exit would wait for tasks and threads, and one may be compiling the solver."""
    sys.stdout.flush()
    os._exit(code)
