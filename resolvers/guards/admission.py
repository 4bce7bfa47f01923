"""Lets an operation run only if its cost is allowed, its caller is within the rate limits, and there is room."""

from collections.abc import AsyncIterator
from typing import ClassVar

from graphql import GraphQLError, get_operation_ast
from strawberry.extensions import SchemaExtension

from domain.errors import ErrorCode, LotrinhError, Refusal
from domain.rate_limits import CLIENT, GUESTS, OPERATIONS, PLANS, UPLOADS, Client, Overloaded, RateLimiter
from resolvers.guards.cost import MAX_COST, PLAN_COST, Cost, cost_of

MOST_PLANS_WAITING = 48  # in one process: a few seconds' work


class Admission(SchemaExtension):
    plans_in_hand: ClassVar[int] = 0

    async def on_operation(self) -> AsyncIterator[None]:
        self._plans = 0
        try:
            yield
        finally:
            Admission.plans_in_hand -= self._plans

    async def on_validate(self) -> AsyncIterator[None]:
        execution = self.execution_context
        document = execution.graphql_document
        operation = get_operation_ast(document, execution.operation_name) if document else None
        rate_limiter = execution.context.services.rate_limiter
        client = Client(execution.context.address, execution.context.authorization)
        try:
            if rate_limiter:
                rate_limiter.tally(client, OPERATIONS)  # a query that is refused has taken work too
            if document and operation and not execution.pre_execution_errors:
                cost = cost_of(execution.schema._schema, document, operation, execution.variables or {})
                await self._admit(cost, rate_limiter, client)
        except LotrinhError as error:
            execution.pre_execution_errors = [GraphQLError(str(error), original_error=error)]
        yield

    async def _admit(self, cost: Cost, rate_limiter: RateLimiter | None, client: Client) -> None:
        if cost.total > MAX_COST:
            message = f"A query may cost {MAX_COST:,} at most, not {cost.total:,}. Each object that it could return"
            message += f" costs 1, and each plan {PLAN_COST:,}. Ask for smaller pages, or split it."
            raise Refusal(ErrorCode.TOO_LARGE, message)
        if Admission.plans_in_hand + cost.plans > MOST_PLANS_WAITING:
            raise Overloaded("The planner's queue is full.", 1)
        self._plans = cost.plans
        Admission.plans_in_hand += cost.plans
        if rate_limiter:
            CLIENT.set(client)
            await _spend(rate_limiter, client, cost)


async def _spend(rate_limiter: RateLimiter, client: Client, cost: Cost) -> None:
    guests = cost.roots["createGuest"] + (
        0 if client.authorization else cost.roots["recommendTrip"] + cost.roots["planGetaway"]
    )
    for rate_limit, amount in ((PLANS, cost.plans), (GUESTS, guests), (UPLOADS, cost.roots["uploadDocument"])):
        if amount:
            await rate_limiter.spend(client, rate_limit, amount)
