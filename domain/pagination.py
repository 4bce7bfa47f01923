from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from domain.errors import ErrorCode, Refusal

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class PageRequest:
    first: int
    after: str | None = None


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    cursors: list[str]
    has_next: bool
    has_previous: bool
    total: int
    scores: list[float] | None = None  # of a search, for each item


def page_of_rest(rest: Sequence[T], request: PageRequest, total: int, cursor_of: Callable[[T], str]) -> Page[T]:
    """`rest` is what follows the request's cursor: all of it, or at least one more than the page holds."""
    items = list(rest[: request.first])
    return Page(items, list(map(cursor_of, items)), len(rest) > len(items), request.after is not None, total)


def page_of_numbers(latest: int, request: PageRequest) -> Page[int]:
    """Of things that are numbered from 1 with no gaps, newest first. It needs no query: a number is its own cursor."""
    newest = latest
    if request.after is not None:
        if not (request.after.isascii() and request.after.isdigit() and len(request.after) < 10):
            raise bad_cursor()
        newest = min(latest, int(request.after) - 1)
    return page_of_rest(range(newest, 0, -1), request, latest, str)


def bad_cursor() -> Refusal:
    return Refusal(ErrorCode.INVALID, "bad_cursor", "after")
