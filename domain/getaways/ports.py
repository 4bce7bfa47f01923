from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Protocol, TypeVar

from domain.catalog.destination import Town
from domain.errors import LotrinhError
from domain.geo import Coordinates
from domain.getaways.model import Listing, Preview

FRESH_FOR = timedelta(hours=24)
KEPT_FOR = timedelta(hours=48)  # so that an ID from a result that is nearly stale still lasts a day

Result = TypeVar("Result", Listing, Preview)


class ResultCache(Protocol):
    """Shared by all replicas."""

    async def fresh(self, kind: type[Result], key: str) -> Result | None: ...

    async def get(self, kind: type[Result], id: str) -> Result | None: ...

    async def put(self, result: Listing | Preview, key: str | None) -> None:
        """Without a key, it can be had by its ID alone."""


@dataclass(frozen=True, slots=True)
class WebResult:
    title: str
    url: str
    text: str


class SearchFailure(LotrinhError):
    """The search gave no answer, which is not the same as finding nothing."""


class WebSearch(Protocol):
    async def search(self, query: str) -> Sequence[WebResult]: ...


class TownFinder(Protocol):
    """The world's towns. A first call is slow, so calls are made off the event loop."""

    def named(self, name: str) -> Sequence[Town]:
        """In any language. The likeliest comes first."""

    def nearest(self, location: Coordinates) -> Town: ...
