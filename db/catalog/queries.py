"""The catalog's lists: filtered, ordered and cut into pages by Postgres."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Integer,
    Row,
    Table,
    any_,
    case,
    cast,
    false,
    func,
    literal,
    null,
    or_,
    select,
    tuple_,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from db.catalog import tables
from db.catalog.conditions import LOOSE, STRICT, inside, irrelevance, matches, metres_from
from db.catalog.cursors import cursor_of, position_of
from db.catalog.rows import PlaceTable
from db.catalog.snapshot import Snapshot
from domain.catalog import hours
from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.catalog.entry import Place
from domain.catalog.filters import DestinationFilter, PlaceFilter
from domain.catalog.matching import GOOD_MATCH, match_score
from domain.catalog.names import without_title
from domain.pagination import Page, PageRequest
from domain.text.normalize import fold

MOST_JUDGED = (
    200  # of a search's nearest names. One that more names hold nearly in full, such as "chùa", keeps them all
)


@dataclass
class _Query:
    table: Table
    conditions: list[ColumnElement[bool]]
    order: str
    key: ColumnElement[int]
    score_of: Callable[[Row[Any]], float] | None = None

    @classmethod
    def of(cls, table: Table) -> "_Query":
        return cls(table, [~table.c.removed], "prominence", table.c.rank)

    @property
    def _named(self) -> list[ColumnElement[Any]]:
        """What `score_of` reads."""
        return [self.table.c.id, self.table.c.names, self.table.c.get("town_id", null()).label("town_id")]

    async def search(self, connection: AsyncConnection, folded: str, atlas: Atlas) -> None:
        """Trigrams find the names that are like the search, and `match_score` keeps those that are good."""

        def score_of(row: Row[Any]) -> float:
            return match_score(folded, row.names, atlas.names_around.get(row.town_id, ()))

        def good_among(rows: Sequence[Row[Any]]) -> dict[str, int]:
            scores = {row.id: score_of(row) for row in rows[:MOST_JUDGED]}
            return {id: round(1000 * score) for id, score in scores.items() if score >= GOOD_MATCH}

        id = self.table.c.id
        self.order, self.key, self.score_of = "relevance", irrelevance(self.table, folded), score_of
        # Ranking is slow, and only the loose search must choose which of its many matches to judge.
        for threshold, order in ((STRICT, [id]), (LOOSE, [self.key, id])):
            is_similar = await matches(connection, self.table, folded, threshold)
            nearest = select(*self._named).where(*self.conditions, is_similar).order_by(*order)
            rows = (await connection.execute(nearest.limit(MOST_JUDGED + 1))).all()
            if not (good := await asyncio.to_thread(good_among, rows)):
                continue
            if threshold == STRICT and len(rows) > MOST_JUDGED:
                self.conditions.append(is_similar)
            else:
                self.conditions.append(id.in_(good))
                self.key -= case(good, value=id)
            return
        self.conditions.append(false())

    async def ids(self, connection: AsyncConnection, page: PageRequest) -> Page[str]:
        order = f"{self.table.name} by {self.order}"
        # A search must rank every match, so it counts them on the way rather than find them twice.
        counted = func.count().over() if self.score_of else null()
        columns = self._named if self.score_of else [self.table.c.id]
        listed = select(self.key.label("key"), *columns, counted.label("total")).where(*self.conditions).subquery()
        query = select(listed).order_by(listed.c.key, listed.c.id).limit(page.first + 1)
        if page.after:
            key, last = position_of(page.after, order)
            query = query.where(tuple_(listed.c.key, listed.c.id) > tuple_(literal(key, Integer), literal(last)))
        rows = (await connection.execute(query)).all()
        total = rows[0].total if rows else None if page.after else 0
        if total is None:
            total = await connection.scalar(select(func.count()).select_from(self.table).where(*self.conditions))
        shown = rows[: page.first]
        cursors = [cursor_of(order, row.key, row.id) for row in shown]
        scores = await asyncio.to_thread(list, map(self.score_of, shown)) if self.score_of else None
        return Page([row.id for row in shown], cursors, len(rows) > page.first, bool(page.after), total or 0, scores)


async def destination_ids(
    connection: AsyncConnection, atlas: Atlas, wanted: DestinationFilter, page: PageRequest
) -> Page[str]:
    query = _Query.of(tables.destinations)
    if wanted.country:
        query.conditions.append(query.table.c.country == wanted.country)
    if wanted.kind:
        query.conditions.append(query.table.c.kind == wanted.kind)
    if wanted.search:
        await query.search(connection, without_title(wanted.search), atlas)
    return await query.ids(connection, page)


async def places(
    connection: AsyncConnection,
    place_table: PlaceTable[Place],
    snapshot: Snapshot,
    wanted: PlaceFilter,
    page: PageRequest,
) -> Page[Place]:
    table = place_table.table
    query: _Query = _Query.of(table)
    if wanted.destinations:
        query.conditions.append(table.c.town_id.in_(wanted.town_ids(snapshot.atlas)))
    if province := wanted.province_since_2025(snapshot.atlas):
        query.conditions.append(table.c.current_province == province)
    if wanted.categories:
        query.conditions.append(table.c.categories.overlap(list(wanted.categories)))
    if wanted.within:
        query.conditions.append(inside(table, wanted.within))
    if wanted.near:
        metres = metres_from(table, wanted.near.centre)
        query.conditions += [inside(table, wanted.near.bounds), metres <= wanted.near.radius_km * 1000]
        query.order, query.key = "distance", cast(metres, Integer)
    if wanted.search:
        await query.search(connection, fold(wanted.search), snapshot.atlas)
    if wanted.open_at:
        query.conditions.append(await _open_at(connection, place_table, query, snapshot.towns, wanted.open_at))
    found: Page[Any] = await query.ids(connection, page)
    rows = await connection.execute(place_table.select().where(table.c.id.in_(found.items)))
    by_id = {place.id: place for place in place_table.places(rows)}
    return replace(found, items=[by_id[id] for id in found.items])


async def _open_at(
    connection: AsyncConnection,
    place_table: PlaceTable[Place],
    query: _Query,
    towns: Mapping[str, Town],
    moment: datetime,
) -> ColumnElement[bool]:
    """Hours are rules that SQL cannot read, so one place is asked on behalf of all that share its schedule."""
    place = place_table.table.c
    groups = select(func.min(place.id).label("id"), func.array_agg(place.town_id.distinct()).label("town_ids"))
    asked = groups.where(*query.conditions, place.schedule.is_not(None)).group_by(place.schedule).subquery()
    speakers = place_table.select().add_columns(place.schedule, asked.c.town_ids).join(asked, asked.c.id == place.id)
    rows = await connection.execute(speakers)
    locale_of = {id: (town.time_zone, town.country) for id, town in towns.items()}

    def open_schedules() -> dict[tuple[str, str], list[int]]:
        found = defaultdict(list)
        for row in rows:
            for zone, country in {locale_of[id] for id in row.town_ids if id in locale_of}:
                local = moment.astimezone(ZoneInfo(zone)) if moment.tzinfo else moment
                if hours.is_open_at(place_table.entry(row).place, local, country):
                    found[zone, country].append(row.schedule)
        return found

    by_locale = (
        place.town_id.in_([id for id in locale_of if locale_of[id] == locale])
        & (place.schedule == any_(literal(schedules, ARRAY(BigInteger))))
        for locale, schedules in (await asyncio.to_thread(open_schedules)).items()
    )
    return or_(false(), *by_locale)
