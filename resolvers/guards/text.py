"""JSON can carry a NUL or half of a surrogate pair, and Postgres can store neither. No resolver is handed one."""

import dataclasses
from collections.abc import Callable
from typing import Any

from graphql import GraphQLField, GraphQLObjectType, GraphQLSchema, get_nullable_type, is_list_type, is_non_null_type

from domain.errors import Refusal, Refusals
from domain.text.names import UNSTORABLE, check_characters
from schema.basics import UserError

DEFINITION = "strawberry-definition"

Resolver = Callable[..., Any]


def guard_text(schema: GraphQLSchema) -> None:
    """Wraps only the fields that take arguments, so that the others cost nothing more."""
    for type_ in schema.type_map.values():
        if isinstance(type_, GraphQLObjectType) and not type_.name.startswith("__"):
            for field in type_.fields.values():
                if field.args and field.subscribe:
                    field.subscribe = _guarded(field, field.subscribe)
                elif field.args and field.resolve:
                    field.resolve = _guarded(field, field.resolve)


def _guarded(field: GraphQLField, resolve: Resolver) -> Resolver:
    returned = get_nullable_type(field.type)
    payload = returned if isinstance(returned, GraphQLObjectType) and "errors" in returned.fields else None

    def guarded(source: Any, info: Any, /, **arguments: Any) -> Any:
        try:
            with Refusals() as found:
                _check(found, arguments)
        except Refusal as refusal:
            if payload is None:
                raise
            return _refused(payload, refusal)
        return resolve(source, info, **arguments)

    return guarded


def _check(found: Refusals, value: object, *path: str | int) -> None:
    if isinstance(value, str) and UNSTORABLE.search(value):
        found.check(check_characters, value, UNSTORABLE, *path)
    if isinstance(value, dict):
        for name, item in value.items():
            _check(found, name, *path)
            _check(found, item, *path, name)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check(found, item, *path, index)


def _refused(payload: GraphQLObjectType, refusal: Refusal) -> object:
    """The payload with those errors, and every other field null or empty."""
    payload_class = payload.extensions[DEFINITION].origin
    lists = {
        field.extensions[DEFINITION].python_name
        for field in payload.fields.values()
        if is_non_null_type(field.type) and is_list_type(field.type.of_type)
    }
    names = [field.name for field in dataclasses.fields(payload_class) if field.init]
    empty: dict[str, object] = {name: [] if name in lists else None for name in names}
    return payload_class(**empty | {"errors": UserError.all_of(refusal)})
