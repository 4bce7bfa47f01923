"""Parses, measures and validates a query once, however often it is sent, and off the event loop."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple

from cachetools import LRUCache
from graphql import (
    DocumentNode,
    GraphQLError,
    GraphQLSchema,
    NameNode,
    OperationDefinitionNode,
    OperationType,
    SelectionSetNode,
    parse,
    specified_rules,
)
from strawberry.extensions import SchemaExtension
from strawberry.schema.schema import validate_document

from domain.errors import ErrorCode, Refusal
from resolvers.guards.limits import MAX_DEPTH, MAX_TOKENS, check_size

LONGEST_CACHED = 10_000  # characters; with the count below, this bounds the cache's memory
CACHED_QUERIES = 256


class Checked(NamedTuple):
    document: DocumentNode | None  # None if it cannot be parsed
    errors: list[GraphQLError]


_cache: LRUCache[tuple[GraphQLSchema, str], Checked] = LRUCache(CACHED_QUERIES)
_lock = threading.Lock()
_lookups: Counter[bool] = Counter()


class CheckedDocuments(SchemaExtension):
    """Strawberry's own caches keep queries of any size, and raise a syntax error where a stream cannot report it."""

    async def on_parse(self) -> AsyncIterator[None]:
        context = self.execution_context
        document, self._errors = await checked(context.schema._schema, context.query or "")
        context.graphql_document = document or _empty(context.operation_name)  # or Strawberry would parse it again
        yield

    def on_validate(self) -> Iterator[None]:
        self.execution_context.pre_execution_errors = list(self._errors)
        yield


async def checked(schema: GraphQLSchema, query: str) -> Checked:
    found = _recall(schema, query)
    _lookups[bool(found)] += 1
    # Many can ask at once, as when a page opens its subscriptions, so each looks again when its turn has come.
    return found or await asyncio.to_thread(lambda: _recall(schema, query) or _remember(schema, query))


def _recall(schema: GraphQLSchema, query: str) -> Checked | None:
    with _lock:
        return _cache.get((schema, query))


def _remember(schema: GraphQLSchema, query: str) -> Checked:
    found = _check(schema, query)
    if len(query) <= LONGEST_CACHED:
        with _lock:
            _cache[schema, query] = found
    return found


def cache_counts() -> tuple[int, int]:
    """Hits and misses."""
    return _lookups[True], _lookups[False]


def _check(schema: GraphQLSchema, query: str) -> Checked:
    document = None
    try:
        document = parse(query, max_tokens=MAX_TOKENS)
        check_size(document)
        return Checked(document, validate_document(schema, document, tuple(specified_rules)))
    except GraphQLError as error:
        return Checked(None, [error.with_traceback(None)])
    except RecursionError:
        refusal = Refusal(ErrorCode.TOO_LARGE, "query_too_deep", most=MAX_DEPTH)
    except Refusal as past_a_limit:
        refusal = past_a_limit
    return Checked(document, [GraphQLError(refusal.message, original_error=refusal)])


def _empty(name: str | None) -> DocumentNode:
    operation = OperationDefinitionNode(
        operation=OperationType.QUERY,
        name=None if name is None else NameNode(value=name),
        selection_set=SelectionSetNode(selections=()),
    )
    return DocumentNode(definitions=(operation,))
