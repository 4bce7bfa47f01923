"""Most of a reply is values that an object already holds. This reads those without the machinery of a resolver."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from graphql import (
    GraphQLBoolean,
    GraphQLID,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLOutputType,
    GraphQLString,
    Undefined,
    is_leaf_type,
)
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext
from strawberry.types.field import StrawberryField

from resolvers.guards.text import DEFINITION

LONG_LIST = 100

Reader = Callable[[Any], Any]

_AS_IT_IS = {GraphQLString: str, GraphQLID: str, GraphQLBoolean: bool}


class _NotPlain(Exception):
    pass


class QuickExecutor(StrawberryGraphQLCoreExecutionContext):
    """A schema extension's `resolve` hook would not see these fields. We have none."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._readers: dict[int, tuple[Any, Reader | None]] = {}

    def build_response(self, data: dict[str, Any] | None) -> Any:
        """What was remembered would stay until a garbage collection, and pile up with a subscription's events."""
        self._readers.clear()
        self._relevant_sub_fields.clear()
        return super().build_response(data)

    def execute_field(self, parent_type: GraphQLObjectType, source: Any, details: Any, path: Any, position: Any) -> Any:
        if (known := self._readers.get(id(details))) is None:
            # With the details, so that their ID is not given again.
            known = self._readers[id(details)] = details, self._field_reader(parent_type, details)
        if read := known[1]:
            try:
                return read(source)
            except Exception:
                pass  # it fails again below, where the error gets its path
        return super().execute_field(parent_type, source, details, path, position)

    def count_object(self) -> None:
        """Called for each object that is read this way."""

    def _field_reader(self, parent_type: GraphQLObjectType, details: Any) -> Reader | None:
        """From an object to the field's finished value. None unless the field and all below it are plain."""
        node = details[0].node
        if node.name.value == "__typename":
            return lambda _: parent_type.name
        if node.arguments or not (read := _plain_fields(parent_type).get(node.name.value)):
            return None
        complete = self._completer(parent_type.fields[node.name.value].type, details)
        return complete and (lambda source: complete(read(source)))

    def _completer(self, type_: GraphQLOutputType, details: Any) -> Reader | None:
        is_required = isinstance(type_, GraphQLNonNull)
        inner: Any = type_.of_type if isinstance(type_, GraphQLNonNull) else type_
        finish: Any
        if is_leaf_type(inner):
            finish = inner.coerce_output_value
        elif isinstance(inner, GraphQLList):
            finish = (each := self._completer(inner.of_type, details)) and _list_reader(each)
        else:
            finish = self._object_reader(inner, details) if isinstance(inner, GraphQLObjectType) else None

        as_it_is = _AS_IT_IS.get(inner)

        def complete(value: Any) -> Any:
            if type(value) is as_it_is or (value is None and not is_required):
                return value
            if value is None or (result := finish(value)) is None or result is Undefined:
                raise _NotPlain
            return result

        return complete if finish else None

    def _object_reader(self, type_: GraphQLObjectType, details: Any) -> Reader | None:
        readers = []
        for key, inner in self.collect_subfields(type_, details).grouped_field_set.items():
            if not (read := self._field_reader(type_, inner)):
                return None
            readers.append((key, read))
        count = self.count_object
        return lambda source: count() or {key: read(source) for key, read in readers}


def _list_reader(complete: Reader) -> Reader:
    def read(items: Any) -> list[Any]:
        if not isinstance(items, list | tuple) or len(items) > LONG_LIST:  # a long one is built a part at a time
            raise _NotPlain
        return [complete(item) for item in items]

    return read


@cache
def _plain_fields(type_: GraphQLObjectType) -> dict[str, Reader]:
    definitions = {name: field.extensions.get(DEFINITION) for name, field in type_.fields.items()}
    return {name: read for name, field in definitions.items() if field and (read := _reader_of(field))}


def _reader_of(field: StrawberryField) -> Reader | None:
    """An attribute, or a plain method that asks for nothing but its object."""
    resolver = field.base_resolver
    if field.extensions or field.is_async or (resolver and (resolver.info_parameter or not resolver.self_parameter)):
        return None
    return resolver.wrapped_func if resolver else attrgetter(field.python_name)  # type: ignore[return-value]
