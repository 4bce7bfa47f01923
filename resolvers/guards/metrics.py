"""Counts and times operations. Labels come from the schema, never from a caller's text, so they are few."""

from collections.abc import Iterator
from time import perf_counter

from graphql import FieldNode, get_operation_ast
from prometheus_client import Counter, Gauge, Histogram
from strawberry.extensions import SchemaExtension
from strawberry.types import ExecutionContext

from resolvers.guards.work import PLANS_IN_HAND

OPERATIONS = Histogram("lotrinh_operation_seconds", "Queries and mutations, by first root field.", ["type", "field"])
ERRORS = Counter("lotrinh_errors", "GraphQL errors, by code.", ["code"])
IN_HAND = Gauge("lotrinh_operations_in_hand", "Operations that are running, and subscriptions that are open.", ["type"])
PLANS = Gauge("lotrinh_plans_in_hand", "Plans that are being made or are waiting their turn.")
PLANS.set_function(lambda: PLANS_IN_HAND.in_use)


class Measured(SchemaExtension):
    def on_operation(self) -> Iterator[None]:
        began, self._type, self._field = perf_counter(), "", "other"
        try:
            yield
        finally:
            if self._type:
                IN_HAND.labels(self._type).dec()
            if self._type != "subscription":
                OPERATIONS.labels(self._type or "refused", self._field).observe(perf_counter() - began)

    def on_execute(self) -> Iterator[None]:
        if not self._type:
            self._type, self._field = type_and_field_of(self.execution_context)
            IN_HAND.labels(self._type).inc()
        yield


def type_and_field_of(execution: ExecutionContext) -> tuple[str, str]:
    """Of an operation that is being executed. It is valid, so its first root field is one of the schema's."""
    document = execution.graphql_document
    operation = get_operation_ast(document, execution.operation_name) if document else None
    if operation is None:
        return "refused", "other"
    roots = (node.name.value for node in operation.selection_set.selections if isinstance(node, FieldNode))
    return operation.operation.value, next(roots, "other")
