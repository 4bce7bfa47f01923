"""What visitors say of a site: one review each, which only its writer may change."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol, TypedDict

from domain.catalog.ports import Catalog
from domain.errors import ErrorCode, Refusal
from domain.ids import new_id
from domain.pagination import Page, PageRequest
from domain.text.names import optional_name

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
    review = Review(
        id=new_id("review"), site_id=site_id, user_id=user_id, created_at=datetime.now(UTC), **_checked(opinion)
    )
    site = (await catalog.sites([site_id])).get(site_id)
    if site is None or site.removed:
        raise Refusal(ErrorCode.NOT_FOUND, "The catalog lists no site with this ID.", "siteId")
    if not await reviews.add(review):
        message = "You have reviewed this site already. Find your review in `myReview`, and use `editReview`."
        raise Refusal(ErrorCode.INVALID, message, "siteId")
    return review


async def edit_review(reviews: Reviews, user_id: str, review_id: str, opinion: Opinion) -> Review:
    if not opinion:
        raise Refusal(ErrorCode.INVALID, "Give a `rating`, `text` or `authorName` to change.")
    return _yours(await reviews.change(review_id, user_id, _checked(opinion), datetime.now(UTC)))


async def delete_review(reviews: Reviews, user_id: str, review_id: str) -> Review:
    return _yours(await reviews.remove(review_id, user_id))


def _yours(review: Review | None) -> Review:
    if review is None:
        raise Refusal(ErrorCode.NOT_FOUND, "No review of yours has this ID.", "reviewId")
    return review


def _checked(opinion: Opinion) -> Opinion:
    checked = opinion.copy()
    if "rating" in opinion and opinion["rating"] not in STARS:
        raise Refusal(ErrorCode.INVALID, f"A rating is 1 to 5 stars, not {opinion['rating']}.", "rating")
    if "author_name" in opinion:
        checked["author_name"] = optional_name(opinion["author_name"], "authorName")
    if "text" in opinion:
        text = unicodedata.normalize("NFC", opinion["text"] or "").replace("\r\n", "\n").strip()
        if len(text) > LONGEST_TEXT:
            message = f"A review holds at most {LONGEST_TEXT:,} characters, not {len(text):,}."
            raise Refusal(ErrorCode.TOO_LARGE, message, "text")
        checked["text"] = text or None
    return checked
