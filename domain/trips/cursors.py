"""Pages of things that are listed newest first. A cursor is a place in time, so it outlives its node."""

import base64
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Protocol, TypeVar

from domain.ids import is_id
from domain.pagination import Page, PageRequest, bad_cursor, page_of_rest


class Listed(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def created_at(self) -> datetime: ...


T = TypeVar("T", bound=Listed)


def position_of(cursor: str, kind: str) -> tuple[datetime, str]:
    try:
        moment, id = base64.urlsafe_b64decode(cursor).decode().split()
        if is_id(kind, id):
            return datetime.fromisoformat(moment).astimezone(UTC), id
    except (ValueError, OverflowError):
        pass
    raise bad_cursor()


def page_from(rest: Sequence[T], request: PageRequest, total: int) -> Page[T]:
    return page_of_rest(rest, request, total, _cursor)


def page_among(everything: Iterable[T], request: PageRequest, kind: str) -> Page[T]:
    items = sorted(everything, key=lambda item: (item.created_at, item.id), reverse=True)
    after = position_of(request.after, kind) if request.after is not None else None
    return page_from([item for item in items if not after or (item.created_at, item.id) < after], request, len(items))


def _cursor(item: Listed) -> str:
    return base64.urlsafe_b64encode(f"{item.created_at.isoformat()} {item.id}".encode()).decode()
