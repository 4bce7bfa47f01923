import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from dataclasses import asdict

from pydantic import TypeAdapter, ValidationError

from adapters.documents.gazetteer import BundledGazetteer
from domain.bookings.extraction.limits import MAX_MEMORY_BYTES, MAX_SECONDS, too_large, unreadable
from domain.bookings.extraction.ports import Extraction, TripDates
from domain.concurrency import Slots
from domain.errors import ErrorCode, Refusal

_READING = TypeAdapter(Extraction)
_INHERITED = ("PYTHONPATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX", "LD_LIBRARY_PATH")  # and so no key or password


class SandboxedReader:
    """Meets `DocumentReader`, with a process for each file. Make it once: it bounds how many run at a time."""

    def __init__(self, seconds: float = MAX_SECONDS, memory_bytes: int = MAX_MEMORY_BYTES) -> None:
        self.gazetteer = BundledGazetteer()
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        self._turns = Slots(per_token=1, per_address=2, in_all=min(4, os.cpu_count() or 1))

    async def read(self, content: bytes, trip: TripDates) -> Extraction:
        order = {"trip": asdict(trip), "seconds": self._seconds, "memory_bytes": self._memory_bytes}
        async with self._turns.held():
            reply = await self._run(json.dumps(order, default=str).encode() + b"\n" + content)
        outcome, _, body = reply.partition(b"\n")
        if outcome != b"READ":
            reason, params = json.loads(body)
            raise Refusal(ErrorCode(outcome.decode()), reason, **params)
        try:
            return await asyncio.to_thread(_READING.validate_json, body)
        except ValidationError:  # its message would quote the document
            raise unreadable("file_damaged") from None

    async def _run(self, message: bytes) -> bytes:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "adapters.documents.child"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,  # a parser's complaint may quote the document
            env={name: os.environ[name] for name in _INHERITED if name in os.environ},
        )
        try:
            reply, _ = await asyncio.wait_for(child.communicate(message), self._seconds)
        except TimeoutError:
            reply = None
        finally:
            if child.returncode is None:
                with suppress(ProcessLookupError):
                    child.kill()
                await child.communicate()
        if reply is None or child.returncode == -signal.SIGXCPU:
            raise too_large("file_too_slow", seconds=self._seconds)
        if child.returncode:
            raise unreadable("file_unreadable")
        return reply
