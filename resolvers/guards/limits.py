"""How large a query may be. Fragments count as if they were written out."""

from collections.abc import Mapping
from dataclasses import dataclass

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionNode,
    SelectionSetNode,
)

from domain.errors import ErrorCode, Refusal

MAX_BYTES = 1024 * 1024
MAX_TOKENS = 10_000  # a megabyte of short words would hold the event loop for seconds
MAX_DEPTH = 15
MAX_ALIASES = 30
MAX_FRAGMENT_NESTING = 50
MAX_VALUES = 2_000  # in `variables`; a hundred edits of the fullest kind are about 1,200


@dataclass(frozen=True)
class Size:
    depth: int = 0
    aliases: int = 0


def check_size(document: DocumentNode) -> None:
    ruler = _Ruler(document)
    for definition in document.definitions:
        if isinstance(definition, OperationDefinitionNode | FragmentDefinitionNode):
            size = ruler.measure(definition.selection_set)
            if size.depth > MAX_DEPTH:
                raise Refusal(ErrorCode.TOO_LARGE, "query_too_deep", most=MAX_DEPTH)
            if size.aliases > MAX_ALIASES:
                raise Refusal(ErrorCode.TOO_LARGE, "too_many_aliases", most=MAX_ALIASES, count=size.aliases)


def check_variables(variables: Mapping[str, object]) -> None:
    """Before they are coerced, which takes far longer for each value than it took to decode."""
    values = list(variables.values())
    for value in values:
        if len(values) > MAX_VALUES:
            raise Refusal(ErrorCode.TOO_LARGE, "too_many_values", most=MAX_VALUES)
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value


class _Ruler:
    def __init__(self, document: DocumentNode) -> None:
        self._fragments = {d.name.value: d for d in document.definitions if isinstance(d, FragmentDefinitionNode)}
        self._measured: dict[str, Size] = {}
        self._nesting = 0

    def measure(self, selections: SelectionSetNode | None) -> Size:
        sizes = [self._of_selection(selection) for selection in (selections.selections if selections else ())]
        return Size(max((size.depth for size in sizes), default=0), sum(size.aliases for size in sizes))

    def _of_selection(self, selection: SelectionNode) -> Size:
        if isinstance(selection, FragmentSpreadNode):
            return self._of_fragment(selection.name.value)
        assert isinstance(selection, FieldNode | InlineFragmentNode)
        inner = self.measure(selection.selection_set)
        if isinstance(selection, InlineFragmentNode):
            return inner
        # Introspection runs deep by nature, and graphql-core has a rule of its own for it.
        depth = 1 if selection.name.value.startswith("__") else 1 + inner.depth
        return Size(depth, inner.aliases + bool(selection.alias))

    def _of_fragment(self, name: str) -> Size:
        if name not in self._measured:
            self._measured[name] = Size()  # ends a cycle, which validation then reports, as it does an unknown name
            self._nesting += 1
            if self._nesting > MAX_FRAGMENT_NESTING:
                raise Refusal(ErrorCode.TOO_LARGE, "fragments_too_deep", most=MAX_FRAGMENT_NESTING)
            if fragment := self._fragments.get(name):
                self._measured[name] = self.measure(fragment.selection_set)
            self._nesting -= 1
        return self._measured[name]
