from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.exports.tables import calendar_feeds as feeds
from db.trips.arrays import one_of
from domain.trips.ports import Feed

_FEEDS = select(*feeds.c["id", "trip_id", "holder_id", "name", "created_at"])


@dataclass(frozen=True)
class SqlFeeds:
    connection: AsyncConnection

    async def add(self, feed: Feed, token_digest: bytes) -> None:
        await self.connection.execute(feeds.insert(), asdict(feed) | {"token_digest": token_digest})

    async def get(self, feed_id: str) -> Feed | None:
        return next(iter(await self._where(feeds.c.id == feed_id)), None)

    async def with_token(self, token_digest: bytes) -> Feed | None:
        return next(iter(await self._where(feeds.c.token_digest == token_digest)), None)

    async def of_trips(self, trip_ids: Collection[str]) -> Sequence[Feed]:
        return await self._where(one_of(feeds.c.trip_id, trip_ids))

    async def remove(self, feed: Feed) -> None:
        await self.connection.execute(delete(feeds).where(feeds.c.id == feed.id))

    async def hand_over(self, from_user_id: str, to_user_id: str) -> None:
        await self.connection.execute(update(feeds).where(feeds.c.holder_id == from_user_id), {"holder_id": to_user_id})

    async def _where(self, condition: ColumnElement[bool]) -> list[Feed]:
        return [Feed(**row) for row in (await self.connection.execute(_FEEDS.where(condition))).mappings()]
