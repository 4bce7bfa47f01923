"""What visitors say of a site: one review each, which only its writer may change."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol, TypedDict

from domain.catalog.ports import Catalog
from domain.errors import ErrorCode, Refusal, Refusals
from domain.ids import new_id
from domain.pagination import Page, PageRequest
from domain.text.names import check_length, optional_name

STARS = range(1, 6)
LONGEST_TEXT = 4000


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    id: str
    site_id: str
    user_id: str
    rating: int
    text: str | None = None
    author_name: str | None = None
    created_at: datetime
    edited_at: datetime | None = None


class Opinion(TypedDict, total=False):
    """The parts of a review that its writer gives. An edit leaves out those that stay."""

    rating: int
    text: str | None
    author_name: str | None


@dataclass(frozen=True, slots=True)
class Rating:
    """How many gave each number of stars."""

    counts: Mapping[int, int]

    @property
    def count(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float | None:
        return round(sum(stars * n for stars, n in self.counts.items()) / self.count, 2) if self.count else None


class Reviews(Protocol):
    async def add(self, review: Review) -> bool:
        """False if its writer has reviewed the site already."""

    async def change(self, id: str, user_id: str, opinion: Opinion, at: datetime) -> Review | None: ...

    async def remove(self, id: str, user_id: str) -> Review | None: ...

    async def by_id(self, ids: Collection[str]) -> Mapping[str, Review]: ...

    async def written_by(self, user_id: str, site_ids: Collection[str]) -> Mapping[str, Review]:
        """By site."""

    async def ratings(self, site_ids: Collection[str]) -> Mapping[str, Rating]: ...

    async def pages(self, site_ids: Collection[str], request: PageRequest) -> Mapping[str, Page[Review]]:
        """The same page of each site's reviews, newest first."""


async def write_review(reviews: Reviews, catalog: Catalog, user_id: str, site_id: str, opinion: Opinion) -> Review:
    site = (await catalog.sites([site_id])).get(site_id)
    with Refusals() as found:
        if site is None or site.removed:
            found.add(Refusal(ErrorCode.NOT_FOUND, "site_not_found", "siteId"))
        opinion = _checked(opinion)
    review = Review(id=new_id("review"), site_id=site_id, user_id=user_id, created_at=datetime.now(UTC), **opinion)
    if not await reviews.add(review):
        raise Refusal(ErrorCode.INVALID, "already_reviewed", "siteId")
    return review


async def edit_review(reviews: Reviews, user_id: str, review_id: str, opinion: Opinion) -> Review:
    if not opinion:
        raise Refusal(ErrorCode.INVALID, "nothing_to_change")
    return _yours(await reviews.change(review_id, user_id, _checked(opinion), datetime.now(UTC)))


async def delete_review(reviews: Reviews, user_id: str, review_id: str) -> Review:
    return _yours(await reviews.remove(review_id, user_id))


def _yours(review: Review | None) -> Review:
    if review is None:
        raise Refusal(ErrorCode.NOT_FOUND, "review_not_found", "reviewId")
    return review


def _checked(opinion: Opinion) -> Opinion:
    checked = opinion.copy()
    with Refusals() as found:
        if "rating" in opinion and opinion["rating"] not in STARS:
            found.add(Refusal(ErrorCode.INVALID, "bad_rating", "rating", value=opinion["rating"]))
        if "text" in opinion:
            text = unicodedata.normalize("NFC", opinion["text"] or "").replace("\r\n", "\n").strip()
            found.check(check_length, text, LONGEST_TEXT, "text")
            checked["text"] = text or None
        if "author_name" in opinion:
            checked["author_name"] = optional_name(opinion["author_name"], "authorName")
    return checked
