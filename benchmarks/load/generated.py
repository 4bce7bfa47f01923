"""Random valid operations over the whole schema, leaning to large pages, many aliases and long values."""

import random
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from graphql import (
    GraphQLEnumType,
    GraphQLField,
    GraphQLInputObjectType,
    GraphQLInterfaceType,
    GraphQLList,
    GraphQLObjectType,
    GraphQLUnionType,
    build_schema,
    get_named_type,
    get_nullable_type,
    is_leaf_type,
    is_non_null_type,
)

from benchmarks.load.heavy import START, Hoard
from benchmarks.load.operations import Operation

SCHEMA = build_schema((Path(__file__).parents[2] / "schema/schema.graphql").read_text())
SPARED = {"deleteTrip", "deleteConversation", "revokeDeviceToken", "uploadDocument"}  # the hoard must last
TEXTS = (
    "Huế",
    "chùa",
    "30 ngày xuyên Việt, thích biển",
    "Hà Nội, Huế và 3 ngày ở Sa Pa? " * 64,
    "a b " * 990,
    "ê" * 200_000,
)
SITES = ("site_van-mieu", "site_my-son", "site_chua-thien-mu", "site_vinh-nha-trang")


def generated(own: Hoard, versions: dict[str, int], seed: int) -> Iterator[tuple[str, Operation]]:
    """Each root field in turn, with its name. `versions` holds each trip's active one, by the trip's ID."""
    chance = random.Random(seed)
    assert SCHEMA.query_type and SCHEMA.mutation_type
    roots = [("query", name, field) for name, field in SCHEMA.query_type.fields.items()]
    roots += [root for root in roots if root[1] in ("trip", "viewer")] * 6  # most of the schema lies below these
    roots += [("mutation", name, field) for name, field in SCHEMA.mutation_type.fields.items() if name not in SPARED]
    while True:
        for kind, name, field in roots:
            writer = _Writer(chance, own, *chance.choice(list(versions.items())))
            call = writer.field(name, field, depth=0)
            aliases = " ".join(f"a{n}: {call}" for n in range(chance.choice((1, 1, 3, 9, 30))))
            declared = f"({', '.join(writer.declared)})" if writer.declared else ""
            yield name, Operation(f"{kind} {declared} {{ {aliases} }}", writer.variables, own.token)


class _Writer:
    def __init__(self, chance: random.Random, own: Hoard, trip: str, version: int) -> None:
        self.declared: list[str] = []
        self.variables: dict[str, Any] = {}
        self._chance, self._room = chance, 200  # fields, so that thirty aliases fit the limit on tokens
        self._known = {"id": trip, "tripId": trip, "conversationId": own.conversation, "baseVersion": version}

    def field(self, name: str, field: GraphQLField, depth: int) -> str:
        self._room -= 1
        arguments = []
        for argument, definition in field.args.items():
            if is_non_null_type(definition.type) or argument == "first" or self._rarely(argument):
                variable = f"v{len(self.variables)}"
                self.variables[variable] = self._value(argument, definition.type)
                self.declared.append(f"${variable}: {definition.type}")
                arguments.append(f"{argument}: ${variable}")
        call = f"{name}({', '.join(arguments)})" if arguments else name
        return call if is_leaf_type(type_ := get_named_type(field.type)) else f"{call} {self._selection(type_, depth)}"

    def _selection(self, type_: Any, depth: int) -> str:
        if isinstance(type_, GraphQLInterfaceType | GraphQLUnionType):
            type_ = max(self._chance.choices(SCHEMA.get_possible_types(type_), k=3), key=lambda each: len(each.fields))
            return f"{{ ... on {type_.name} {self._selection(type_, depth)} }}"
        assert isinstance(type_, GraphQLObjectType)
        chosen = ["__typename"]
        for name, field in self._chance.sample(list(type_.fields.items()), len(type_.fields)):
            odds = 0.5 if is_leaf_type(get_named_type(field.type)) else (0.8 - 0.08 * depth) * (name != "edges")
            if self._room > 0 and self._chance.random() < odds:
                chosen.append(self.field(name, field, depth + 1))
        return f"{{ {' '.join(chosen)} }}"

    def _value(self, name: str, type_: Any) -> Any:
        pick, type_ = self._chance.choice, get_nullable_type(type_)
        if isinstance(type_, GraphQLList):
            return [self._value(name, type_.of_type) for _ in range(pick((1, 3, 12, 100)))]
        if isinstance(type_, GraphQLEnumType):
            return pick(list(type_.values))
        if isinstance(type_, GraphQLInputObjectType):
            fields = [pick(list(type_.fields.items()))] if type_.is_one_of else type_.fields.items()
            wanted = (
                each for each in fields if type_.is_one_of or is_non_null_type(each[1].type) or self._rarely(each[0])
            )
            return {key: self._value(key, field.type) for key, field in wanted}
        day = START + timedelta(pick((0, 1, 29, 299)) * ("start" not in name))
        values: dict[str, tuple[Any, ...]] = {
            "ID": SITES,
            "Int": (1, 3, 30, 100) if name == "first" else (1, 2, 16, 30),
            "Float": (16.4, 21.0) if name in ("lat", "south", "north") else (107.6, 105.8),
            "Boolean": (True, False),
            "Date": (f"{day}",),
            "DateTime": (f"{day}T{9 + ('end' in name):02}:00:00+07:00",),
            "Time": ("09:00",),
            "Decimal": ("5000000",),
        }
        return self._known.get(name) or pick(values.get(str(type_), TEXTS[:1] if "urrency" in name else TEXTS))

    def _rarely(self, name: str) -> bool:
        odds = {"text": 0.9, "search": 0.7, "filter": 0.9, "after": 0, "idempotencyKey": 0, "currency": 0}
        return self._chance.random() < odds.get(name, 0.15)
