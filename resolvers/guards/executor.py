"""Builds a result of any size a slice at a time, and gives it up once it has cost too much."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from graphql import ExecutionResult, GraphQLError
from graphql.pyutils import Path

from resolvers.executor import LONG_LIST, QuickExecutor
from resolvers.guards.fair_share import is_slice_over
from resolvers.guards.meter import Meter, refusal


class MeteredExecutor(QuickExecutor):
    def count_objects(self, count: int) -> None:
        self.context_value.meter.cost += count

    def execute_fields(self, *arguments: Any) -> Any:
        self.count_objects(1)
        meter: Meter = self.context_value.meter
        if meter.is_spent:
            return {}
        if meter.needs_room or is_slice_over():
            return self._after_a_pause(partial(super().execute_fields, *arguments))
        return super().execute_fields(*arguments)

    def execute_field(self, parent_type: Any, source: Any, details: Any, path: Path, position: Any) -> Any:
        if details[0].node.arguments and is_slice_over():  # a large variable is coerced anew for each alias
            return self._after_a_pause(partial(super().execute_field, parent_type, source, details, path, position))
        return super().execute_field(parent_type, source, details, path, position)

    def complete_iterable_value(self, type_: Any, details: Any, info: Any, path: Path, items: Any, at: Any) -> Any:
        complete = partial(super().complete_iterable_value, type_, details, info)
        if not isinstance(items, list) or len(items) <= LONG_LIST:
            return complete(path, items, at)

        async def in_parts() -> list[Any]:
            done: list[Any] = []
            for start in range(0, len(items), LONG_LIST):
                part: Any = _Part(path, start, path.key)
                done += await self._after_a_pause(partial(complete, part, items[start : start + LONG_LIST], at))
            return done

        return in_parts()

    def build_response(self, data: dict[str, Any] | None) -> Any:
        is_spent = self.context_value.meter.is_spent
        self.context_value.end_result()
        response: Any = super().build_response(data)
        if not is_spent:
            return response
        # With a path, since a request without one never ran, and a mutation has by now.
        root, cause = next(iter(data or response.errors[0].path)), refusal()
        return ExecutionResult(None, [GraphQLError(cause.message, path=[root], original_error=cause)])

    async def _after_a_pause(self, complete: Callable[[], Any]) -> Any:
        if self.context_value.meter.needs_room:
            await self.context_value.meter.find_room()
        if is_slice_over():
            await asyncio.sleep(0)
        result = complete()
        return await result if self.is_awaitable(result) else result


class _Part(NamedTuple):
    """Stands for a list's path, so that the items of one part get their indices in the whole."""

    whole: Path
    start: int
    key: str | int

    def add_key(self, index: int, typename: str | None) -> Path:
        return self.whole.add_key(self.start + index, typename)
