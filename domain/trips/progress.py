"""The steps of a long call, written down as they finish, so that any replica can tell them from the first one on."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Protocol

from domain.errors import ErrorCode, Refusal
from domain.i18n import Language, Messages
from domain.text.names import checked_text
from domain.trips.callers import Caller

_MESSAGES = Messages("progress")
QUICKEST_LOOK, SLOWEST_LOOK = 0.05, 0.5  # seconds between a subscriber's reads, which slow down while nothing happens
IDLE_TIMEOUT_SECONDS = 300


class Report(Protocol):
    def __call__(self, step: str, language: Language, wording: str = "", **values: object) -> None:
        """The traveller is told the vocabulary's `wording`, which by default has the step's name."""


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    message: str
    done: bool = False


@dataclass(frozen=True, slots=True)
class Call:
    caller_id: str
    key: str


class StepLog(Protocol):
    async def add(self, call: Call, steps: Sequence[Step]) -> None:
        """Replaces the steps of an earlier call with this key, if that one is done. It never fails the call."""

    async def after(self, call: Call, position: int) -> Sequence[tuple[int, Step]]:
        """In order, each with its position."""


def unheard(step: str, language: Language, wording: str = "", **values: object) -> None:
    """The `Report` of a call that nobody can follow."""


@dataclass(frozen=True)
class Progress:
    log: StepLog
    idle_timeout_seconds: float = IDLE_TIMEOUT_SECONDS

    @asynccontextmanager
    async def reporting(
        self, caller: Caller | None, key: str | None, language: Language | None = None
    ) -> AsyncIterator[Report]:
        """However the block ends, the last step says so, in the language last used. Reporting never waits."""
        if not caller or key is None:
            yield unheard
            return
        waiting: asyncio.Queue[Step] = asyncio.Queue()
        writer = asyncio.create_task(self._write(_call(caller, key), waiting))
        spoken, ending, cause = language or Language.VI, "failed", ""

        def report(step: str, language: Language, wording: str = "", **values: object) -> None:
            nonlocal spoken
            spoken = language
            waiting.put_nowait(Step(step, _MESSAGES.say(wording or step, language, **values)))

        try:
            yield report
            ending = "done"
        except Refusal as refusal:
            ending, cause = "refused", refusal.worded(spoken)
            raise
        finally:
            waiting.put_nowait(Step(ending, cause or _MESSAGES.say(ending, spoken), done=True))
            await asyncio.shield(writer)

    def follow(self, caller: Caller, key: str) -> AsyncGenerator[Step, None]:
        """Every step from the first to the one that is done, whether the call has yet to start or is over."""
        return self._read(_call(caller, key))

    async def _write(self, call: Call, waiting: asyncio.Queue[Step]) -> None:
        while True:
            steps = [await waiting.get()]
            steps += [waiting.get_nowait() for _ in range(waiting.qsize())]
            await self.log.add(call, steps)
            if any(step.done for step in steps):
                return

    async def _read(self, call: Call) -> AsyncGenerator[Step, None]:
        seen, heard_at = 0, time.monotonic()
        while (silence := time.monotonic() - heard_at) < self.idle_timeout_seconds:
            for position, step in await self.log.after(call, seen):
                yield step
                if step.done:
                    return
                seen, heard_at, silence = position, time.monotonic(), 0
            await asyncio.sleep(min(SLOWEST_LOOK, QUICKEST_LOOK + silence / 10))
        raise Refusal(ErrorCode.NOT_FOUND, "no_progress", "idempotencyKey", seconds=self.idle_timeout_seconds)


def _call(caller: Caller, key: str) -> Call:
    if not checked_text(key, "idempotencyKey").strip():
        raise Refusal(ErrorCode.INVALID, "blank", "idempotencyKey")
    return Call(caller.id, key)
