"""Rate limits, by token and by address, that all replicas count together."""

import hashlib
import ipaddress
import math
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import aclosing
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from domain.errors import LotrinhError
from domain.language_model import LanguageModel, Message, ModelFailure, Shape


@dataclass(frozen=True)
class RateLimit:
    name: str
    seconds: int
    per_token: int
    per_address: int  # more, since many people can share one


OPERATIONS = RateLimit("operations", 60, 1200, 6000)
PLANS = RateLimit("plans", 60, 60, 240)
EDITS = RateLimit("edits", 60, 300, 1200)
DOWNLOADS = RateLimit("downloads", 60, 60, 600)
GUESTS = RateLimit("new guests", 3600, 600, 600)
UPLOADS = RateLimit("uploads", 3600, 300, 600)
MODEL_CALLS = RateLimit("model calls", 3600, 200, 600)


class TryLater(LotrinhError):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(f"{message} Try again in {seconds} s.")
        self.seconds = seconds


class RateLimited(TryLater):
    pass


class Overloaded(TryLater):
    pass


@dataclass(frozen=True)
class Client:
    address: str
    authorization: str | None = None

    @cached_property
    def network(self) -> str:
        return _network(self.address)

    @cached_property
    def token(self) -> str | None:
        """A digest of what was sent, which nobody has checked yet."""
        words = (self.authorization or "").split()
        return hashlib.sha256(words[-1].encode(errors="replace")).hexdigest()[:32] if words else None

    @cached_property
    def keys(self) -> tuple[object, object]:
        """Of the token and of the address. Those at one address who have no token count as one."""
        return (self.network, self.token), self.network


CLIENT: ContextVar[Client | None] = ContextVar("client", default=None)  # whose operation is running


class CounterKey(NamedTuple):
    until: int
    key: str


class Counters(Protocol):
    async def add(self, amounts: Mapping[CounterKey, int]) -> dict[CounterKey, int]:
        """Adds atomically, and gives the new totals."""

    async def forget(self, before: int) -> None: ...


class RateLimiter:
    def __init__(self, counters: Counters, clock: Callable[[], float] = time.time) -> None:
        self._counters, self._clock = counters, clock
        self._unsent: Counter[CounterKey] = Counter()
        self._totals: dict[CounterKey, int] = {}
        self._swept = 0

    async def spend(self, client: Client, rate_limit: RateLimit, amount: int = 1) -> None:
        """Exact: it asks the shared counters first. What is refused is not counted."""
        limits = self._limits(client, rate_limit)
        totals = await self._counters.add(dict.fromkeys(limits, amount))
        if over := next((counter for counter, limit in limits.items() if totals[counter] > limit), None):
            await self._counters.add(dict.fromkeys(limits, -amount))
            raise self._refusal(rate_limit, over, limits[over])

    def tally(self, client: Client, rate_limit: RateLimit) -> None:
        """Quick: it counts in memory, and learns of the other replicas' counts at each `flush`."""
        limits = self._limits(client, rate_limit)
        for counter, limit in limits.items():
            if self._totals.get(counter, 0) + self._unsent[counter] >= limit:
                raise self._refusal(rate_limit, counter, limit)
        self._unsent.update(limits.keys())

    async def flush(self) -> None:
        now, sent = int(self._clock()), +self._unsent
        if sent:
            self._totals |= await self._counters.add(sent)
            self._unsent -= sent
        if now // 60 > self._swept:
            self._swept = now // 60
            self._totals = {counter: total for counter, total in self._totals.items() if counter.until > now}
            await self._counters.forget(now)

    def _limits(self, client: Client, rate_limit: RateLimit) -> dict[CounterKey, int]:
        until = (int(self._clock()) // rate_limit.seconds + 1) * rate_limit.seconds
        limits = {CounterKey(until, f"{rate_limit.name} address {client.network}"): rate_limit.per_address}
        if client.token:
            limits[CounterKey(until, f"{rate_limit.name} token {client.token}")] = rate_limit.per_token
        return limits

    def _refusal(self, rate_limit: RateLimit, counter: CounterKey, limit: int) -> RateLimited:
        whose, period = counter.key.split()[-2], "a minute" if rate_limit.seconds == 60 else "an hour"
        wait = max(1, math.ceil(counter.until - self._clock()))
        return RateLimited(f"One {whose} may have {limit:,} {rate_limit.name} {period}.", wait)


@lru_cache
def _network(address: str) -> str:
    """One subscriber holds a whole IPv6 /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return "".join(address.split())[:64] or "unknown"
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


@dataclass(frozen=True)
class RateLimitedModel:
    """A client past its rate limit gets what it would get with the model down: the answer from plain code."""

    model: LanguageModel
    rate_limiter: RateLimiter

    async def fill(self, shape: type[Shape], messages: Sequence[Message]) -> Shape:
        await self._spend()
        return await self.model.fill(shape, messages)

    async def stream(self, messages: Sequence[Message]) -> AsyncGenerator[str, None]:
        await self._spend()
        async with aclosing(self.model.stream(messages)) as pieces:
            async for piece in pieces:
                yield piece

    async def _spend(self) -> None:
        if client := CLIENT.get():
            try:
                await self.rate_limiter.spend(client, MODEL_CALLS)
            except RateLimited as over:
                raise ModelFailure(str(over)) from None
