"""Work that would hold the GIL or leave memory behind, done in a process that ends with it."""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress

from domain.errors import LotrinhError

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


async def run_module(module: str, *arguments: str) -> bytes:
    """Its output. A failure is told by the last line of its standard error, and cancelling kills it."""
    command = (sys.executable, "-P", "-m", module, *arguments)
    try:
        child = await asyncio.create_subprocess_exec(
            *command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, env=os.environ | ONE_THREAD
        )
    except OSError as error:
        raise LotrinhError(f"Cannot start {module}: {error.strerror}.") from error
    try:
        output, complaints = await child.communicate()
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()
    if child.returncode:
        last_line = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        raise LotrinhError(last_line if child.returncode > 0 else f"{module} was killed by signal {-child.returncode}.")
    return output
