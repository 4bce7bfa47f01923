from collections.abc import Callable
from typing import Annotated, Generic, TypeVar

import strawberry

from domain.errors import ErrorCode, Refusal
from domain.pagination import Page, PageRequest

DEFAULT_PAGE = 20
LARGEST_PAGE = 100

T = TypeVar("T")
Item = TypeVar("Item")

First = Annotated[int | None, strawberry.argument(description="How many to return: 20 by default, 100 at most.")]
After = Annotated[str | None, strawberry.argument(description="The `endCursor` of the page before.")]


def page_request(first: int | None, after: str | None) -> PageRequest:
    if first is not None and not 0 <= first <= LARGEST_PAGE:
        code = ErrorCode.TOO_LARGE if first > 0 else ErrorCode.INVALID
        raise Refusal(code, "out_of_range", "first", least=0, most=LARGEST_PAGE, value=first)
    return PageRequest(DEFAULT_PAGE if first is None else first, after)


@strawberry.type(description="Where a page lies in its list.")
class PageInfo:
    has_next_page: bool = strawberry.field(description="Whether more follow.")
    has_previous_page: bool = strawberry.field(description="Whether this page began after a cursor.")
    start_cursor: str | None = strawberry.field(description="The first node's cursor.")
    end_cursor: str | None = strawberry.field(description="Pass it as `after` for the next page.")


@strawberry.type(description="A node with its place in the list.")
class Edge(Generic[T]):
    node: T = strawberry.field(description="The node.")
    cursor: str = strawberry.field(description="Pass it as `after` to go on from here.")
    score: float | None = strawberry.field(
        description="How well the node matches the filter's `search`, from 0 to 1. Null in a list that is not searched."
    )


@strawberry.type(description="One page of a list.")
class Connection(Generic[T]):
    nodes: list[T] = strawberry.field(description="This page's nodes.")
    edges: list[Edge[T]] = strawberry.field(description="The same nodes, each with its cursor.")
    page_info: PageInfo = strawberry.field(description="Where this page lies.")
    total_count: int = strawberry.field(description="How many nodes the whole list holds.")


def connection(page: Page[Item], node_of: Callable[[Item], T]) -> Connection[T]:
    nodes = [node_of(item) for item in page.items]
    scores: list[float | None] = [*page.scores] if page.scores else [None] * len(nodes)
    return Connection(
        nodes=nodes,
        edges=[
            Edge(node=node, cursor=at, score=score) for node, at, score in zip(nodes, page.cursors, scores, strict=True)
        ],
        page_info=PageInfo(
            has_next_page=page.has_next,
            has_previous_page=page.has_previous,
            start_cursor=page.cursors[0] if page.cursors else None,
            end_cursor=page.cursors[-1] if page.cursors else None,
        ),
        total_count=page.total,
    )
