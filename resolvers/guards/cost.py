"""What an operation may cost, reckoned before it runs, with its fragments written out and its variables filled in."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLObjectType,
    GraphQLSchema,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
    get_named_type,
    get_nullable_type,
    is_list_type,
    value_from_ast_untyped,
)

from resolvers.guards.work import Work, work_of
from schema.pagination import DEFAULT_PAGE, LARGEST_PAGE

MAX_COST = 100_000
UNPAGED_LIST = 4  # the length that is assumed of a list that has no pages


@dataclass
class Cost:
    objects: int = 0
    work: Counter[Work] = field(default_factory=Counter)  # of the root fields

    @property
    def total(self) -> int:
        return self.objects + sum(kind.cost * count for kind, count in self.work.items())


def cost_of(
    schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode, variables: Mapping[str, Any]
) -> Cost:
    """The document must be valid."""
    defaults = {
        definition.variable.name.value: value_from_ast_untyped(definition.default_value)
        for definition in operation.variable_definitions or ()
        if definition.default_value
    }
    root = schema.get_root_type(operation.operation)
    assert root
    return _Reckoner(schema, document, root, defaults | dict(variables)).of(operation.selection_set, root)


class _Reckoner:
    def __init__(
        self, schema: GraphQLSchema, document: DocumentNode, root: GraphQLObjectType, variables: dict[str, Any]
    ) -> None:
        self._schema, self._root, self._variables = schema, root, variables
        self._fragments = {d.name.value: d for d in document.definitions if isinstance(d, FragmentDefinitionNode)}
        self._reckoned: dict[str, Cost] = {}

    def of(self, selections: SelectionSetNode, parent: Any) -> Cost:
        cost = Cost()
        for node in selections.selections:
            if isinstance(node, FieldNode):
                if node.selection_set:
                    cost.objects += self._of_field(node, node.selection_set, parent)
                if parent is self._root:
                    cost.work[work_of(parent.fields.get(node.name.value))] += 1
            else:
                assert isinstance(node, FragmentSpreadNode | InlineFragmentNode)
                inner = self._of_fragment(node, parent)
                cost.objects += inner.objects
                cost.work.update(inner.work)
        return cost

    def _of_field(self, node: FieldNode, selections: SelectionSetNode, parent: Any) -> int:
        definition = self._schema.get_field(parent, node.name.value)
        assert definition
        inner = self.of(selections, get_named_type(definition.type)).objects
        if (parent.name, node.name.value) == ("__Schema", "types"):
            return (1 + inner) * len(self._schema.type_map)
        if (parent.name, node.name.value) == ("__Type", "ofType"):
            return inner  # tools ask nine deep, and few types have any
        if "first" in definition.args:
            given = (argument.value for argument in node.arguments or () if argument.name.value == "first")
            first = next((value_from_ast_untyped(value, self._variables) for value in given), None)
            size = int(min(max(first, 0), LARGEST_PAGE)) if isinstance(first, int | float) else DEFAULT_PAGE
            return 1 + size * max(inner, 1)
        is_unpaged = is_list_type(get_nullable_type(definition.type)) and "pageInfo" not in parent.fields
        return (1 + inner) * (UNPAGED_LIST if is_unpaged else 1)

    def _of_fragment(self, node: FragmentSpreadNode | InlineFragmentNode, parent: Any) -> Cost:
        if isinstance(node, InlineFragmentNode):
            on = self._schema.get_type(node.type_condition.name.value) if node.type_condition else parent
            return self.of(node.selection_set, on)
        if (name := node.name.value) not in self._reckoned:
            fragment = self._fragments[name]
            on = self._schema.get_type(fragment.type_condition.name.value)
            self._reckoned[name] = self.of(fragment.selection_set, on)
        return self._reckoned[name]
