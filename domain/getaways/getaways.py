"""The use cases: a list, one entry of it, and that entry's plan. Lists and plans are cached."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from weakref import WeakValueDictionary

from domain.errors import ErrorCode, Refusal, Refusals
from domain.getaways.listing import LOOKUP_FAILED, make_listing
from domain.getaways.model import ListedGetaway, Listing, Preview
from domain.getaways.places import Places
from domain.getaways.ports import Result, ResultCache, TownFinder
from domain.getaways.preview import make_plan
from domain.getaways.web.discovery import Scout
from domain.getaways.web.reader import Web
from domain.getaways.wishes import WishFields, check, wishes_of
from domain.ids import is_id, new_id
from domain.itinerary.facts import FactStatus
from domain.planner.planner import Planner
from domain.retrieval.retriever import Retriever
from domain.text.names import required_name
from domain.trips.progress import Report, unheard


class Getaways:
    def __init__(
        self, planner: Planner, retriever: Retriever, gazetteer: TownFinder, results: ResultCache, web: Web | None
    ) -> None:
        self._planner = planner
        self._retriever = retriever
        self._gazetteer = gazetteer
        self._results = results
        self._web = web
        self._places: Places | None = None
        self._flights: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def recommend(self, fields: WishFields, *, refresh: bool = False, report: Report = unheard) -> Listing:
        with Refusals() as found:
            found.check(check, fields)
            origin, places = required_name(fields.origin, "origin"), await self._current_places()
            home = places.home_named(origin) or await asyncio.to_thread(
                places.home_elsewhere, origin, self._gazetteer, can_search=self._web is not None
            )
        wishes = wishes_of(fields, home, datetime.now(UTC))

        async def make() -> tuple[Listing, bool]:
            scout = Scout(self._web, self._gazetteer) if self._web else None
            listing = await make_listing(wishes, places, self._planner.weather, scout, report)
            return listing, all(notice.code != LOOKUP_FAILED for notice in listing.notices)

        return await self._cached(Listing, wishes, make, refresh=refresh)

    async def entry(self, id: str) -> ListedGetaway | None:
        listing_id = id.rpartition("_")[0]
        listing = await self._results.get(Listing, listing_id) if is_id("getaway", listing_id) else None
        entries = map(listing.entry, range(len(listing.getaways))) if listing else ()
        return next((entry for entry in entries if entry.id == id), None)

    async def preview(self, entry: ListedGetaway, *, refresh: bool = False, report: Report = unheard) -> Preview:
        async def make() -> tuple[Preview, bool]:
            plan = await make_plan(entry, await self._current_places(), self._planner, self._web, report)
            preview = Preview(id=new_id("preview"), made_at=datetime.now(UTC), entry_id=entry.id, plan=plan)
            return preview, all(fact.status is not FactStatus.FAILED for fact in plan.facts)

        return await self._cached(Preview, entry.id, make, refresh=refresh)

    async def previewed(self, entry: ListedGetaway, preview_id: str) -> Preview:
        preview = await self._results.get(Preview, preview_id) if is_id("preview", preview_id) else None
        if preview and preview.entry_id == entry.id:
            return preview
        raise Refusal(ErrorCode.NOT_FOUND, "preview_not_found", "previewId")

    async def _cached(
        self, kind: type[Result], request: object, make: Callable[[], Awaitable[tuple[Result, bool]]], *, refresh: bool
    ) -> Result:
        """`make` says whether its result is whole. One in which a look-up failed answers no later request."""
        key = hashlib.sha256(ascii((request, self._web is not None)).encode()).hexdigest()
        async with self._flights.setdefault(key, asyncio.Lock()):
            if not refresh and (cached := await self._results.fresh(kind, key)):
                return cached
            result, is_whole = await make()
            await self._results.put(result, key if is_whole else None)
            return result

    async def _current_places(self) -> Places:
        catalog = self._planner.catalog
        atlas = await catalog.atlas()
        if self._places is None or self._places.catalog is not atlas:
            sites = await catalog.sites_in([town.id for town in atlas.towns.values() if town.country == "VN"])
            self._places = await asyncio.to_thread(Places, atlas, await self._retriever.profiles(), sites)
        return self._places


def required(entry: ListedGetaway | None) -> ListedGetaway:
    if entry:
        return entry
    raise Refusal(ErrorCode.NOT_FOUND, "getaway_not_found", "getawayId")
