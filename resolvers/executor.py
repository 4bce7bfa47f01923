"""Most of a reply is values that objects hold or get from a loader. This reads them without a resolver's machinery.

It knows nothing of paths or errors. Whatever goes wrong, the field is read again by the stock executor, which does.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, NamedTuple

from graphql import (
    GraphQLBoolean,
    GraphQLEnumType,
    GraphQLID,
    GraphQLInterfaceType,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLOutputType,
    GraphQLString,
    Undefined,
    get_nullable_type,
    is_leaf_type,
)
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from resolvers.guards.text import DEFINITION

LONG_LIST, MANY_OBJECTS = 100, 500  # more than these are built a part at a time

_AS_IT_IS = {GraphQLString: str, GraphQLID: str, GraphQLBoolean: bool}


class _NotPlain(Exception):
    pass


@dataclass(slots=True)
class _Reading:
    """One field of one object, with all that lies below it."""

    objects: int = 0
    gaps: list[tuple[dict[str, Any], str, "_Field", Any]] = field(default_factory=list)  # result, key, field, source


Completer = Callable[[Any, _Reading], Any]


class _Field(NamedTuple):
    get: Callable[[Any], Any]
    complete: Completer
    is_async: bool


class QuickExecutor(StrawberryGraphQLCoreExecutionContext):
    """A schema extension's `resolve` hook would not see these fields. We have none."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._fields: dict[int, tuple[Any, _Field | None]] = {}  # with the details, so that their ID is not given again

    def build_response(self, data: dict[str, Any] | None) -> Any:
        """What was remembered would stay until a garbage collection, and pile up with a subscription's events."""
        self._fields.clear()
        self._relevant_sub_fields.clear()
        return super().build_response(data)

    def execute_field(self, parent_type: GraphQLObjectType, source: Any, details: Any, path: Any, position: Any) -> Any:
        if (known := self._fields.get(id(details))) is None:
            is_async = _is_async(parent_type, details[0].node.name.value)  # alone, it gains nothing
            known = self._fields[id(details)] = details, None if is_async else self._compile(parent_type, details)
        if plain := known[1]:
            try:
                value = plain.complete(plain.get(source), reading := _Reading())
            except Exception:
                self._fields[id(details)] = details, None
            else:
                if reading.gaps:
                    again = partial(super().execute_field, parent_type, source, details, path, position)
                    return self._fill_gaps(value, reading, again)
                self.count_objects(reading.objects)
                return value
        return super().execute_field(parent_type, source, details, path, position)

    def count_objects(self, count: int) -> None:
        """Called for the objects that are read this way."""

    async def _fill_gaps(self, value: Any, reading: _Reading, again: Callable[[], Any]) -> Any:
        try:
            while gaps := reading.gaps:
                reading.gaps = []
                loaded = await asyncio.gather(*(gap.get(source) for _, _, gap, source in gaps), return_exceptions=True)
                for (result, key, gap, _), each in zip(gaps, loaded, strict=True):
                    if isinstance(each, BaseException):
                        raise _NotPlain
                    result[key] = gap.complete(each, reading)
        except Exception:
            return await result if self.is_awaitable(result := again()) else result
        self.count_objects(reading.objects)
        return value

    def _compile(self, parent_type: GraphQLObjectType, details: Any) -> _Field | None:
        """None unless the field and all below it are plain."""
        name = details[0].node.name.value
        if name == "__typename":
            return _Field(lambda _: parent_type.name, lambda value, _: value, is_async=False)
        if details[0].node.arguments or not (get := _getters(parent_type).get(name)):
            return None
        if is_async := _is_async(parent_type, name):
            get = partial(get, info=SimpleNamespace(context=self.context_value))
        complete = self._completer(parent_type.fields[name].type, details)
        return _Field(get, complete, is_async) if complete else None

    def _completer(self, type_: GraphQLOutputType, details: Any) -> Completer | None:
        inner: Any = get_nullable_type(type_)
        finish: Completer | None
        if isinstance(inner, GraphQLList):
            finish = (each := self._completer(inner.of_type, details)) and partial(_complete_list, each)
        elif isinstance(inner, GraphQLObjectType):
            finish = self._object_completer(inner, details)
        elif isinstance(inner, GraphQLInterfaceType):
            finish = self._interface_completer(details)
        else:
            return _leaf_completer(type_) if is_leaf_type(inner) else None
        return _checked(finish, type_) if finish else None

    def _object_completer(self, type_: GraphQLObjectType, details: Any) -> Completer | None:
        fields = []
        for key, inner in self.collect_subfields(type_, details).grouped_field_set.items():
            if not (plain := self._compile(type_, inner)):
                return None
            fields.append((key, plain, *plain))

        def complete(source: Any, reading: _Reading) -> dict[str, Any]:
            reading.objects += 1
            if reading.objects > MANY_OBJECTS:
                raise _NotPlain
            result: dict[str, Any] = {}
            for key, plain, get, complete, is_async in fields:
                result[key] = None if is_async else complete(get(source), reading)
                if is_async:
                    reading.gaps.append((result, key, plain, source))
            return result

        return complete

    def _interface_completer(self, details: Any) -> Completer:
        @cache
        def completer_of(kind: Any) -> Completer:
            type_: Any = self.schema.get_type(kind.__strawberry_definition__.name)
            if not (complete := self._object_completer(type_, details)):
                raise _NotPlain
            return complete

        return lambda source, reading: completer_of(source.__class__)(source, reading)


def _complete_list(complete: Completer, items: Any, reading: _Reading) -> list[Any]:
    if not isinstance(items, list | tuple) or len(items) > LONG_LIST:
        raise _NotPlain
    return [complete(item, reading) for item in items]


@cache
def _leaf_completer(type_: Any) -> Completer:
    leaf = get_nullable_type(type_)
    coerce = cache(leaf.coerce_output_value) if isinstance(leaf, GraphQLEnumType) else leaf.coerce_output_value
    return _checked(lambda value, _: coerce(value), type_)


def _checked(finish: Completer, type_: Any) -> Completer:
    is_required, as_it_is = isinstance(type_, GraphQLNonNull), _AS_IT_IS.get(get_nullable_type(type_))

    def complete(value: Any, reading: _Reading) -> Any:
        if type(value) is as_it_is or (value is None and not is_required):
            return value
        if value is None or (result := finish(value, reading)) is None or result is Undefined:
            raise _NotPlain
        return result

    return complete


@cache
def _is_async(type_: GraphQLObjectType, name: str) -> bool:
    return name in _getters(type_) and type_.fields[name].extensions[DEFINITION].is_async


@cache
def _getters(type_: GraphQLObjectType) -> dict[str, Callable[..., Any]]:
    """Attributes, methods that ask for nothing but their object, and those that load one object from the context."""
    getters: dict[str, Callable[..., Any]] = {}
    for name, each in type_.fields.items():
        if not (definition := each.extensions.get(DEFINITION)) or definition.extensions:
            continue
        if not (resolver := definition.base_resolver):
            getters[name] = attrgetter(definition.python_name)
        elif resolver.self_parameter:
            loads_one = resolver.info_parameter and isinstance(get_nullable_type(each.type), GraphQLObjectType)
            if loads_one if definition.is_async else not resolver.info_parameter:
                getters[name] = resolver.wrapped_func
    return getters
