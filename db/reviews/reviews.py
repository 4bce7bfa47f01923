from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import ARRAY, Executable, Text, delete, func, literal, select, true, tuple_, update
from sqlalchemy.dialects.postgresql import insert

from db.database import Database
from db.reviews.tables import reviews
from db.trips.arrays import one_of
from domain.catalog.reviews import Opinion, Rating, Review
from domain.pagination import Page, PageRequest
from domain.trips.cursors import page_from, position_of


class SqlReviews:
    def __init__(self, database: Database) -> None:
        self._engine = database.engine
        self._autocommit = database.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def add(self, review: Review) -> bool:
        return bool(await self._run(insert(reviews).values(asdict(review)).on_conflict_do_nothing().returning(reviews)))

    async def change(self, id: str, user_id: str, opinion: Opinion, at: datetime) -> Review | None:
        theirs = update(reviews).where(reviews.c.id == id, reviews.c.user_id == user_id)
        return next(iter(await self._run(theirs.values(edited_at=at, **opinion).returning(reviews))), None)

    async def remove(self, id: str, user_id: str) -> Review | None:
        theirs = delete(reviews).where(reviews.c.id == id, reviews.c.user_id == user_id)
        return next(iter(await self._run(theirs.returning(reviews))), None)

    async def by_id(self, ids: Collection[str]) -> Mapping[str, Review]:
        return {review.id: review for review in await self._run(select(reviews).where(one_of(reviews.c.id, ids)))}

    async def written_by(self, user_id: str, site_ids: Collection[str]) -> Mapping[str, Review]:
        theirs = select(reviews).where(reviews.c.user_id == user_id, one_of(reviews.c.site_id, site_ids))
        return {review.site_id: review for review in await self._run(theirs)}

    async def ratings(self, site_ids: Collection[str]) -> Mapping[str, Rating]:
        groups = (reviews.c.site_id, reviews.c.rating)
        counted = select(*groups, func.count()).where(one_of(reviews.c.site_id, site_ids)).group_by(*groups)
        counts: dict[str, dict[int, int]] = defaultdict(dict)
        async with self._autocommit.connect() as connection:
            for site_id, stars, count in await connection.execute(counted):
                counts[site_id][stars] = count
        return {id: Rating(counts[id]) for id in site_ids}

    async def pages(self, site_ids: Collection[str], request: PageRequest) -> Mapping[str, Page[Review]]:
        wanted = func.unnest(literal(list(site_ids), ARRAY(Text))).table_valued("id").render_derived("wanted")
        rest = select(reviews).where(reviews.c.site_id == wanted.c.id)
        if request.after is not None:
            rest = rest.where(tuple_(reviews.c.created_at, reviews.c.id) < position_of(request.after, "review"))
        page = rest.order_by(reviews.c.created_at.desc(), reviews.c.id.desc()).limit(request.first + 1).lateral()
        all_pages = select(page).select_from(wanted.join(page, true()))
        found: dict[str, list[Review]] = defaultdict(list)
        for review in await self._run(all_pages.order_by(page.c.created_at.desc(), page.c.id.desc())):
            found[review.site_id].append(review)
        ratings = await self.ratings(site_ids)
        return {id: page_from(found[id], request, ratings[id].count) for id in site_ids}

    async def _run(self, statement: Executable) -> list[Review]:
        async with self._autocommit.connect() as connection:
            return [Review(**row) for row in (await connection.execute(statement)).mappings()]
