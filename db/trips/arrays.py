"""Lists as array parameters, so that a statement is the same, and prepared once, however long they are."""

from collections.abc import Collection

from sqlalchemy import ARRAY, ColumnElement, Integer, Text, any_, bindparam, func, literal

_PAIRS = func.unnest(bindparam("trip_ids", type_=ARRAY(Text)), bindparam("numbers", type_=ARRAY(Integer)))
WANTED = _PAIRS.table_valued("trip_id", "number").render_derived("wanted")


def one_of(column: ColumnElement[str], ids: Collection[str]) -> ColumnElement[bool]:
    return column == any_(literal(list(ids), ARRAY(Text)))


def one_of_given(column: ColumnElement[str], parameter: str) -> ColumnElement[bool]:
    """For a statement that is built once, since building one takes longer than running it."""
    return column == any_(bindparam(parameter, type_=ARRAY(Text)))


def version_parameters(pairs: Collection[tuple[str, int]]) -> dict[str, object]:
    """The parameters that fill `WANTED`."""
    return {"trip_ids": [id for id, _ in pairs], "numbers": [number for _, number in pairs]}
