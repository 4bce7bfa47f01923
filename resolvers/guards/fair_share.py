"""Shares a process's time among its callers, by what each has really used, whichever field or route used it.

Every step of a task, job in a thread and slow statement is timed, and charged to its caller's token and address. A
caller runs for a slice at a time. One that has used much lately stands back while a far lighter one is at work.
"""

import asyncio
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from functools import partial
from typing import Any, ParamSpec, TypeVar

import structlog
from cachetools import LRUCache

from domain.concurrency import JOB, Slots
from domain.rate_limits import CLIENT, Client

SLICE = 0.005  # seconds of the event loop for one token before it turns, which an ordinary read fits
MEMORY = 3.0  # seconds in which use fades to about a third. With more, a heavy newcomer long passes for the lighter
MUCH = 0.2  # seconds used, below which nobody stands back
FAR_MORE = 1.5  # times a rival's use. Callers who are nearer than this take plain turns
AT_WORK = 0.005  # for this long after a step, which bridges a round trip to the database
REST, LONGEST_REST = 4, 1.0  # times its own work, so that one who stands back still has a fifth of the time
SAVED_REST = 0.02  # all that short steps add up to, or a steady reader would wait a second for the first rival
FREE_WAIT = 0.02  # of each statement, since a busy loop is that late to hear of an ordinary one
STALL = 0.1  # a step this long is logged
THREADS = 6

log = structlog.get_logger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_step_began, _is_wait_charged = math.inf, False


def share_fairly(loop: asyncio.AbstractEventLoop) -> None:
    """From now on, for every new task and every `asyncio.to_thread`."""
    ledger = _Ledger()
    loop.set_task_factory(lambda loop, steps, **options: asyncio.Task(_Paced(steps, ledger), loop=loop, **options))
    loop.set_default_executor(_WorkQueue(ledger))


def is_slice_over() -> bool:
    """Long work on the event loop asks this, and then awaits something."""
    return time.perf_counter() - _step_began > SLICE


def charge_next_wait(*_: object) -> None:
    """This step ends by waiting for work that is done for its caller elsewhere, such as in the database."""
    global _is_wait_charged
    _is_wait_charged = True


class _Account:
    """The use of one token or one address, and the tasks that wait for its next slice."""

    def __init__(self, slice: float, rivals: deque["_Account"]) -> None:
        self.members: deque[_Account] = deque(maxlen=8)  # an address's tokens that were last at work
        self.jobs: list[float] = []  # when each of those in threads began
        self._slice, self._rivals = slice, rivals
        self._used = self._used_at = self._rested_at = self._in_this_turn = self._last_step = 0.0
        self._waiting: deque[asyncio.Future[bool]] = deque()

    def charge(self, seconds: float, now: float) -> None:
        self._used, self._used_at = self._faded(now) + seconds, now
        owed, rest = max(self._rested_at - now, 0), min(REST * seconds, LONGEST_REST)
        self._rested_at = now + max(owed, rest, min(owed + rest, SAVED_REST))
        if not self._in_this_turn:
            asyncio.get_running_loop().call_soon(setattr, self, "_in_this_turn", 0.0)
        self._in_this_turn += seconds
        self._last_step = min(seconds, STALL)
        if self not in self._rivals:
            self._rivals.append(self)

    def may_run(self, now: float) -> bool:
        return self._in_this_turn < self._slice and not self._stands_back(now)

    def next_slice(self) -> asyncio.Future[bool]:
        """True for the first in line, which goes whatever has run before it, or it might never."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._wake)
        self._waiting.append(turn := loop.create_future())
        return turn

    def _wake(self) -> None:
        loop = asyncio.get_running_loop()
        if self._stands_back(time.perf_counter()):
            loop.call_later(AT_WORK / 2, self._wake)
            return
        for place in range(min(len(self._waiting), 32)):  # those that miss this slice queue again, so not all of them
            if not (turn := self._waiting.popleft()).done():
                turn.set_result(place == 0)
        if self._waiting:
            loop.call_soon(self._wake)

    def _stands_back(self, now: float) -> bool:
        if self._used < MUCH or self._rested_at - now < SLICE:
            return False
        lately = AT_WORK + self._last_step  # nobody else could work during that step
        for rival in self._rivals:
            is_at_work = rival is not self and (rival.jobs or now - rival._used_at < lately)
            if is_at_work and FAR_MORE * rival._used_by(now) < self._used_by(now):
                return True
        return False

    def _used_by(self, now: float) -> float:
        return self._faded(now) + sum(now - began for began in self.jobs)

    def _faded(self, now: float) -> float:
        return self._used * math.exp((self._used_at - now) / MEMORY)


class _Ledger:
    """Tokens cost nothing to make up, so they vie within their address, and addresses vie with each other."""

    def __init__(self) -> None:
        self._accounts: LRUCache[object, _Account] = LRUCache(10_000)
        self._addresses: deque[_Account] = deque(maxlen=8)
        self._last: tuple[Client | None, tuple[_Account, ...]] = None, ()

    def current(self) -> tuple[_Account, ...]:
        """None for the server's own work."""
        if (client := CLIENT.get()) is not self._last[0]:
            self._last = client, self._of(client) if client else ()
        return self._last[1]

    def _of(self, client: Client) -> tuple[_Account, ...]:
        accounts, (token, network) = self._accounts, client.keys
        address = accounts.get(network) or accounts.setdefault(network, _Account(2 * SLICE, self._addresses))
        return accounts.get(token) or accounts.setdefault(token, _Account(SLICE, address.members)), address


class _Paced(Coroutine[Any, Any, T]):
    """A task's coroutine, which takes its next step only when its caller may."""

    def __init__(self, steps: Any, ledger: _Ledger) -> None:
        self._steps, self._ledger = steps, ledger
        self._turn: tuple[_Account, asyncio.Future[bool]] | None = None
        self._charged_from = math.inf

    def send(self, value: object) -> Any:
        now, turn, self._turn = time.perf_counter(), self._turn, None
        accounts, waited, self._charged_from = self._ledger.current(), now - self._charged_from, math.inf
        for account in accounts if waited > 0 else ():
            account.charge(waited, now)
        for account in accounts:
            if not account.may_run(now) and not (turn and turn[0] is account and turn[1].result()):
                self._turn = account, account.next_slice()
                return next(self._turn[1].__await__())
        return self._step(self._steps.send, value)

    def throw(self, error: Any, *_: object) -> Any:
        self._turn = None
        return self._step(self._steps.throw, error)

    def _step(self, resume: Callable[[Any], Any], value: object) -> Any:
        global _step_began, _is_wait_charged
        began = _step_began = time.perf_counter()
        _is_wait_charged = False
        try:
            return resume(value)
        finally:
            now, _step_began = time.perf_counter(), math.inf
            self._charged_from = now + FREE_WAIT if _is_wait_charged else math.inf
            for account in self._ledger.current():
                account.charge(now - began, now)
            if now - began > STALL:
                log.warning("The event loop stalled", ms=round((now - began) * 1000), task=self._steps.__qualname__)

    def close(self) -> None:
        self._steps.close()

    def __await__(self) -> Generator[Any, None, T]:
        raise TypeError("Only its task runs it.")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._steps, name)  # asyncio and anyio look at a coroutine's state


class _WorkQueue(ThreadPoolExecutor):
    """The one queue of all work in threads: planning, edits, exports and large documents."""

    def __init__(self, ledger: _Ledger) -> None:
        super().__init__(THREADS, "work")
        self._ledger, self._slots = ledger, Slots(per_token=1, per_address=2)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if not CLIENT.get():
            return super().submit(fn, *args, **kwargs)
        return asyncio.run_coroutine_threadsafe(self._run(partial(fn, *args, **kwargs)), asyncio.get_running_loop())

    async def _run(self, job: Callable[[], T]) -> T:
        accounts, loop, seconds = self._ledger.current(), asyncio.get_running_loop(), 0.0
        release, is_abandoned = await self._slots.acquire(), threading.Event()

        def timed() -> T:
            nonlocal seconds
            began, JOB.is_abandoned = time.perf_counter(), is_abandoned
            try:
                return job()
            finally:
                seconds, JOB.is_abandoned = time.perf_counter() - began, None

        def settle() -> None:
            release()
            for account in accounts:
                account.jobs.remove(queued)
                account.charge(seconds, time.perf_counter())

        queued = time.perf_counter()
        for account in accounts:
            account.jobs.append(queued)
        # The slot is held until the thread ends, even if its caller has gone.
        running = super().submit(timed)
        running.add_done_callback(lambda _: loop.call_soon_threadsafe(settle, context=Context()))
        try:
            return await asyncio.wrap_future(running)
        finally:
            is_abandoned.set()
