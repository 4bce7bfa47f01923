"""The kinds of work. Every root field and every route declares its own, and `admit` lets it in."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

from graphql import GraphQLField
from strawberry.types.field import StrawberryField

from domain import rate_limits
from domain.concurrency import Capacity, Slots
from domain.rate_limits import Client, RateLimit, RateLimiter
from resolvers.guards.text import DEFINITION

Field = TypeVar("Field")

OPERATIONS_IN_HAND = Capacity("operations in hand", per_token=200, per_address=1000, in_all=5000)
STREAMS = Capacity("open subscriptions", per_token=500, per_address=2000, in_all=20_000)
PLANS_IN_HAND = Capacity("plans and edits in hand", per_token=48, per_address=96, in_all=192)
PLANNING = Slots(per_token=4, per_address=16)  # the rest wait before they load anything


@dataclass(frozen=True)
class Work:
    cost: int = 0  # beside that of the objects in its result
    rate_limit: RateLimit | None = None
    is_planning: bool = False
    makes_a_guest: bool = False  # when it comes without a token


FREE = Work()  # for what is answered from memory, and for `/graphql`, whose operations pay for themselves
READ = Work(1)
WRITE = Work(100)
SEARCH = Work(500)
SIGN_UP = Work(100, rate_limits.GUESTS)
UPLOAD = Work(2000, rate_limits.UPLOADS)
DOWNLOAD = Work(2000, rate_limits.DOWNLOADS)
EDIT = Work(2000, rate_limits.EDITS, is_planning=True)
PLAN = Work(10_000, rate_limits.PLANS, is_planning=True)
FIRST_PLAN = Work(10_000, rate_limits.PLANS, is_planning=True, makes_a_guest=True)


def costs(work: Work) -> Callable[[Field], Field]:
    """Goes above `@strawberry.field`."""

    def declare(field: Field) -> Field:
        assert isinstance(field, StrawberryField)
        field.metadata = {Work: work}  # type: ignore[assignment]
        return field

    return declare


def work_of(root_field: GraphQLField | None) -> Work:
    """None is a field of introspection."""
    return root_field.extensions[DEFINITION].metadata[Work] if root_field else READ


@asynccontextmanager
async def admit(work: Mapping[Work, int], client: Client, rate_limiter: RateLimiter | None) -> AsyncIterator[None]:
    """Waits for the planning work's turn, or raises `TryLater`."""
    plans = sum(count for kind, count in work.items() if kind.is_planning)
    async with AsyncExitStack() as held:
        if plans:
            held.enter_context(PLANS_IN_HAND.held(client, plans))
        if rate_limiter:
            for rate_limit, amount in _amounts(work, client).items():
                await rate_limiter.spend(client, rate_limit, amount)
        if plans:
            await held.enter_async_context(PLANNING.held())
        yield


def _amounts(work: Mapping[Work, int], client: Client) -> Counter[RateLimit]:
    amounts: Counter[RateLimit] = Counter()
    for kind, count in work.items():
        if kind.rate_limit:
            amounts[kind.rate_limit] += count
        if kind.makes_a_guest and not client.token:
            amounts[rate_limits.GUESTS] += count
    return amounts
