"""A cursor holds its list's order, and the sort key and ID of the last node seen."""

import base64
import re

from domain.errors import ErrorCode, Refusal

_SHAPE = re.compile(r"([a-z ]+):(-?[0-9]{1,9}):([a-z0-9_-]+)")


def cursor_of(order: str, key: int, id: str) -> str:
    return base64.urlsafe_b64encode(f"{order}:{key}:{id}".encode()).decode().rstrip("=")


def position_of(cursor: str, order: str) -> tuple[int, str]:
    try:
        parts = _SHAPE.fullmatch(base64.urlsafe_b64decode(cursor + "==").decode())
    except ValueError:
        parts = None
    if parts is None or cursor != cursor_of(parts[1], int(parts[2]), parts[3]):
        raise Refusal(ErrorCode.INVALID, "bad_cursor", "after")
    if parts[1] != order:
        raise Refusal(ErrorCode.INVALID, "cursor_of_another_list", "after")
    return int(parts[2]), parts[3]
