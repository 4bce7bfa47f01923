"""What a result really costs, counted as it is built: only then is it known how large its trips are."""

import asyncio
from collections.abc import Callable

from domain.concurrency import Slots
from domain.errors import ErrorCode, Refusal
from resolvers.guards.cost import MAX_COST

BYTES_A_POINT = 200  # of a saved plan
LARGE = 10_000
LARGE_RESULTS = Slots(per_token=1, per_address=2)  # so that one caller's many do not fill the memory together
EVENTS = Slots(per_token=4, per_address=32)  # hundreds that are half built make each garbage collection long


class Meter:
    def __init__(self) -> None:
        self.cost = 0
        self._release: Callable[[], None] | None = None
        self._end_event: Callable[[], None] = lambda: None
        self._asking = asyncio.Lock()

    @property
    def is_spent(self) -> bool:
        return self.cost > MAX_COST

    @property
    def needs_room(self) -> bool:
        return self.cost > LARGE and not self._release

    async def begin_event(self) -> None:
        """Waits for the turn of a subscription's next result."""
        self._end_event()
        self._end_event = await EVENTS.acquire()

    async def find_room(self) -> None:
        async with self._asking:
            if self.needs_room:
                self._release = await LARGE_RESULTS.acquire()
        if self.cost <= LARGE:  # the result ended meanwhile, and left this task behind
            self._free()

    async def charge(self, size: int) -> None:
        """Before reading that many bytes."""
        self.cost += size // BYTES_A_POINT
        if self.is_spent:
            raise refusal()
        if self.needs_room:
            await self.find_room()

    def reset(self) -> None:
        self.cost = 0
        self._free()
        self._end_event()

    def _free(self) -> None:
        if self._release:
            self._release()
            self._release = None


def refusal() -> Refusal:
    return Refusal(ErrorCode.TOO_LARGE, "result_too_costly", most=MAX_COST)
