"""Lets an operation run only if its cost is allowed, its caller is within the rate limits, and there is room."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from graphql import GraphQLError, OperationDefinitionNode, OperationType, get_operation_ast
from strawberry.extensions import SchemaExtension

from domain.errors import ErrorCode, LotrinhError, Refusal
from domain.rate_limits import OPERATIONS
from resolvers.guards.cost import MAX_COST, cost_of
from resolvers.guards.limits import check_variables
from resolvers.guards.work import OPERATIONS_IN_HAND, STREAMS, admit


class Admission(SchemaExtension):
    async def on_operation(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as self._held:
            self._held.callback(self.execution_context.context.end_result)
            yield

    async def on_validate(self) -> AsyncIterator[None]:
        execution = self.execution_context
        document = execution.graphql_document
        operation = get_operation_ast(document, execution.operation_name) if document else None
        try:
            if rate_limiter := execution.context.services.rate_limiter:
                rate_limiter.tally(execution.context.client, OPERATIONS)  # a query that is refused has taken work too
            if operation and not execution.pre_execution_errors:
                await self._admit(operation)
        except LotrinhError as error:
            execution.pre_execution_errors = [GraphQLError(str(error), original_error=error)]
        yield

    async def _admit(self, operation: OperationDefinitionNode) -> None:
        execution = self.execution_context
        context, variables = execution.context, execution.variables or {}
        assert execution.graphql_document
        check_variables(variables)
        cost = cost_of(execution.schema._schema, execution.graphql_document, operation, variables)
        if cost.total > MAX_COST:
            raise Refusal(ErrorCode.TOO_LARGE, "query_too_costly", most=MAX_COST, cost=cost.total)
        capacity = STREAMS if operation.operation is OperationType.SUBSCRIPTION else OPERATIONS_IN_HAND
        self._held.enter_context(capacity.held(context.client))
        await self._held.enter_async_context(admit(cost.work, context.client, context.services.rate_limiter))
