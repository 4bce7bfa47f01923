"""From a link or a feed's token to the export that it opens, if its maker still holds the trip."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from domain.catalog.ports import Catalog
from domain.exports.links import ExportLink, dead_link
from domain.exports.model import TripExport, left_out_names
from domain.i18n import Language
from domain.itinerary.budget import with_any_budget, with_prices
from domain.money import Money
from domain.trips.access import as_viewer, find_trip, visible_to
from domain.trips.callers import Caller, digest
from domain.trips.history import visible_plan
from domain.trips.model import Trip
from domain.trips.ports import Repositories, UnitOfWork

LoadPrices = Callable[[Trip], Awaitable[Mapping[str, Money]]]  # those of its bookings that the trip's role may see


async def open_link(uow: UnitOfWork, catalog: Catalog, load_prices: LoadPrices, link: ExportLink) -> TripExport:
    async with uow.reading() as repos:
        trip = await find_trip(repos, Caller(id=link.caller_id), link.trip_id)
        if not trip or (link.device_id and not await repos.people.live_devices([link.device_id])):
            raise dead_link()
        export = await _load_export(repos, trip, link.version, link.language)
    plan = await asyncio.to_thread(with_any_budget, export.plan, await catalog.atlas())
    plan = with_prices(plan, await load_prices(trip))
    return replace(export, plan=plan, site_names=await left_out_names(catalog, plan))


async def open_feed(uow: UnitOfWork, token: str) -> TripExport:
    async with uow.reading() as repos:
        feed = await repos.feeds.with_token(digest(token))
        trip = await find_trip(repos, Caller(id=feed.holder_id), feed.trip_id) if feed else None
        if not trip:
            raise dead_link()
        return await _load_export(repos, await as_viewer(repos, trip), trip.version, None)


async def _load_export(repos: Repositories, trip: Trip, version: int, language: Language | None) -> TripExport:
    plan = await visible_plan(repos, trip, version)
    return TripExport(
        trip_id=trip.id,
        title=visible_to(trip, trip.title),
        version=version,
        changed_at=trip.updated_at,
        plan=plan,
        language=language or plan.language,
    )
